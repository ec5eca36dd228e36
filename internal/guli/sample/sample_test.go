package sample

import (
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/gulisql/gulisql/etl"
)

func write(t *testing.T, dir string, o Options) Logs {
	t.Helper()
	logs, err := Write(t.Context(), dir, o)
	if err != nil {
		t.Fatal(err)
	}
	return logs
}

func read(t *testing.T, paths ...string) string {
	t.Helper()
	var all []byte
	for _, path := range paths {
		data, err := os.ReadFile(path)
		if err != nil {
			t.Fatal(err)
		}
		all = append(all, data...)
	}
	return string(all)
}

func readCrawl(t *testing.T, logs Logs) string {
	t.Helper()
	return read(t, filepath.Join(logs.Videos, "0.txt"), filepath.Join(logs.Videos, "1.txt"), filepath.Join(logs.Videos, "2.txt"))
}

func TestTheSeedDecidesTheBytes(t *testing.T) {
	dir := t.TempDir()
	all := func(seed uint64) string {
		logs := write(t, dir, Options{Seed: seed, Videos: 200, TVPlay: 200})
		return readCrawl(t, logs) + read(t, logs.Users, logs.TVPlay)
	}
	if first, other, again := all(1), all(2), all(1); first != again || first == other {
		t.Errorf("same seed, same bytes: %v; other seed, same bytes: %v", first == again, first == other)
	}
}

func TestVideosLookLikeACrawl(t *testing.T) {
	const count = 5000
	logs := write(t, t.TempDir(), Options{Seed: 1, Videos: count})
	crawl := readCrawl(t, logs)
	if size := len(crawl) / count; size < 255 || size > 285 {
		t.Errorf("%d bytes a line, want about 270", size)
	}
	users, ids := map[string]bool{}, map[string]bool{}
	for line := range strings.Lines(read(t, logs.Users)) {
		users[strings.Fields(line)[0]] = true
	}
	var related []string
	var views []int
	for line := range strings.Lines(crawl) {
		fields := strings.Split(strings.TrimSuffix(line, "\n"), "\t")
		ids[fields[0]] = true
		if len(fields) < 9 {
			continue
		}
		if !users[fields[1]] {
			t.Fatalf("uploader %q is no user", fields[1])
		}
		n, _ := strconv.Atoi(fields[5])
		views, related = append(views, n), append(related, fields[9:]...)
	}
	if len(ids) != count {
		t.Errorf("%d distinct ids, want %d", len(ids), count)
	}
	total := len(related)
	if missing := len(slices.DeleteFunc(related, func(id string) bool { return ids[id] })); missing == 0 || missing > total/5 {
		t.Errorf("%d of %d related ids are outside the crawl, want a few", missing, total)
	}
	slices.Sort(views)
	if median, top := views[len(views)/2], slices.Max(views); top < 100*median {
		t.Errorf("views are not skewed: median %d, top %d", median, top)
	}
}

func TestEveryLogHasAFewDirtyLines(t *testing.T) {
	logs := write(t, t.TempDir(), Options{Videos: 600, Users: 600, TVPlay: 600})
	for kind, path := range map[etl.Kind]string{etl.Videos: logs.Videos, etl.Users: logs.Users, etl.TVPlay: logs.TVPlay} {
		s, err := etl.Clean(t.Context(), etl.Job{Kind: kind, Paths: []string{path}, Dir: t.TempDir()})
		if err != nil || s.Pass+s.Fail != 600 || s.Fail == 0 || s.Fail > 12 {
			t.Errorf("%s: Pass %d, Fail %d, error %v", kind, s.Pass, s.Fail, err)
		}
	}
}

func TestTinySamples(t *testing.T) {
	for count := range 25 {
		logs := write(t, t.TempDir(), Options{Videos: count})
		if got := strings.Count(readCrawl(t, logs), "\n"); got != count {
			t.Errorf("%d lines, want %d", got, count)
		}
	}
}

func TestRealLogsAreNeverReplaced(t *testing.T) {
	dir := t.TempDir()
	if err := os.WriteFile(In(dir).Users, []byte("mine"), 0o666); err != nil {
		t.Fatal(err)
	}
	if _, err := Write(t.Context(), dir, Options{Videos: 1}); err == nil || read(t, In(dir).Users) != "mine" {
		t.Errorf("error %v, and the file holds %q", err, read(t, In(dir).Users))
	}
}
