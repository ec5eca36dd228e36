package etl

import (
	"archive/tar"
	"bytes"
	"encoding/hex"
	"fmt"
	"io"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/klauspost/compress/zstd"
	"github.com/ulikunitz/xz"
)

// tarred takes pairs of name and content. Content that starts with -> is a link.
func tarred(pairs ...string) string {
	var packed bytes.Buffer
	w := tar.NewWriter(&packed)
	for pair := range slices.Chunk(pairs, 2) {
		if target, isLink := strings.CutPrefix(pair[1], "->"); isLink {
			must(0, w.WriteHeader(&tar.Header{Name: pair[0], Typeflag: tar.TypeSymlink, Linkname: target}))
			continue
		}
		must(0, w.WriteHeader(&tar.Header{Name: pair[0], Size: int64(len(pair[1]))}))
		must(w.Write([]byte(pair[1])))
	}
	must(0, w.Close())
	return packed.String()
}

func packedBy[W io.WriteCloser](open func(io.Writer) (W, error), text string) string {
	var packed bytes.Buffer
	w := must(open(&packed))
	must(w.Write([]byte(text)))
	must(0, w.Close())
	return packed.String()
}

func inXZ(text string) string { return packedBy(xz.WriterConfig{DictCap: 4096}.NewWriter, text) }

func inZstd(text string) string {
	return packedBy(func(w io.Writer) (*zstd.Encoder, error) { return zstd.NewWriter(w) }, text)
}

// annInBzip2 is what bzip2 makes of "ann\t1\t2\n".
var annInBzip2 = string(must(hex.DecodeString("425a6839314159265359e6f91178000002c900003030002001200030c008634584e0b85dc914e142439be445e0")))

func cleanUsers(t *testing.T, path, stdin string) (Summary, string, error) {
	out := t.TempDir()
	s, err := Clean(t.Context(), Job{Kind: Users, Paths: []string{path}, Stdin: strings.NewReader(stdin), Dir: out})
	return s, out, err
}

func TestAnArchiveLoadsAsItsFolder(t *testing.T) {
	archive := tarred("./c/2.txt", "old\t0\t0", "._c", "x", "./c/log.txt", "x", "./c/3.csv.xz", inXZ("cy,5,6"), "./c/_x/0.txt", "no\t0\t0",
		"./c/2.txt", "bob\t3\t4\nbad", "./c/doc/readme", "words", "./c/1.bz2", annInBzip2, "./c/4.txt", "->1.bz2")
	for name, content := range map[string]string{
		"c.tar": archive, "c.tgz": gzipped(archive), "c.tar.xz": inXZ(archive), "c.tar.zst": inZstd(archive), "c": gzipped(gzipped(archive)), "-": gzipped(archive),
	} {
		writeFiles(t, name, content)
		s, out, err := cleanUsers(t, name, content)
		if err != nil {
			t.Fatal(name, err)
		}
		got := fmt.Sprint(readRows(t, out), readRows(t, filepath.Join(out, "_rejects")), s.Skipped)
		want := strings.ReplaceAll("[ann|1|2 bob|3|4 cy|5|6 ann|1|2] [@/c/2.txt|2|too few fields|bad] [@/._c @/c/_x/ @/c/doc/ @/c/log.txt]", "@", name)
		if got != want {
			t.Errorf("got  %s\nwant %s", got, want)
		}
	}
}

func TestAnArchiveCutAnywhereFails(t *testing.T) {
	const text = "ann\t1\t2\nbob\t3\t4\n"
	archive := tarred("c/1", text, "c/2", text)
	for name, content := range map[string]string{
		"c.tar": archive, "c.tgz": gzipped(archive), "c.gz": gzipped(text), "c.bz2": annInBzip2, "c.xz": inXZ(text), "c.zst": inZstd(text),
	} {
		for size := 0; size < len(content); size += 1 + 63*(len(content)/len(archive)) {
			cut := source{name: name, member: func() (io.ReadCloser, error) { return io.NopCloser(strings.NewReader(content[:size])), nil }}
			in := &inputs{ctx: t.Context(), layout: layouts[Users], sources: []source{cut}}
			if err := (&chunker{in: in}).fill(&chunk{size: 100}); err == nil {
				t.Errorf("%s loads with %d of its %d bytes", name, size, len(content))
			}
			in.close()
		}
	}
}

func TestWhatIsNoLogIsRefusedAsWhatItIs(t *testing.T) {
	const line = "ann\t1\t2\n"
	nested := line
	for range mostLayers + 1 {
		nested = tarred("x", nested)
	}
	for content, want := range map[string]string{
		"7z\xbc\xaf\x27\x1c\n" + line:         "7z archive",
		"\x89PNG\r\n\x1a\n\x00\x00":           "image/png",
		"header\x00\x00" + line + line:        "a binary file",
		tarred("a", line) + tarred("b", line): "two were joined",
		tarred("a", line, "sub/b", line):      "subfolder",
		tarred("a", "->/elsewhere"):           "a link",
		tarred("log.txt", line):               "no log to read",
		nested:                                "too many times",
	} {
		if _, _, err := cleanUsers(t, "-", content); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%v, want %s", err, want)
		}
	}
}

func TestLogsInASubfolderAreNotPassedOver(t *testing.T) {
	const line = "ann\t1\t2\n"
	writeFiles(t, "c/1", line, "c/more/2", line, "c/out/part-m-00000", line, "c/out/.gulisql-output", "")
	if _, _, err := cleanUsers(t, "c", ""); err == nil || !strings.Contains(err.Error(), "subfolder") {
		t.Errorf("error %v", err)
	}
	if s, err := Clean(t.Context(), Job{Kind: Users, Paths: []string{"c", "c/more"}, Dir: "out"}); err != nil || s.Pass != 2 {
		t.Errorf("Pass %d, %v", s.Pass, err)
	}
}
