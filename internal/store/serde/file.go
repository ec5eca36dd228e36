package serde

import (
	"bufio"
	"bytes"
	"compress/bzip2"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"regexp"

	"github.com/klauspost/compress/gzip"
	"github.com/klauspost/compress/zlib"
)

const textKind = "text"

// Hadoop chooses a codec by the ending of a file's name alone.
var (
	decompressors = map[string]func(io.Reader) (io.Reader, error){
		".gz":      func(r io.Reader) (io.Reader, error) { return gzip.NewReader(r) },
		".deflate": func(r io.Reader) (io.Reader, error) { return zlib.NewReader(r) },
		".bz2":     func(r io.Reader) (io.Reader, error) { return bzip2.NewReader(r), nil },
	}
	lackingCodecs = map[string]string{".snappy": "snappy", ".lz4": "lz4", ".lzo_deflate": "lzo", ".zst": "zstd"}
)

var signatures = []struct{ prefix, kind string }{
	{"PAR1\x15", "parquet"},
	{"RCF\x01\x00", "rcfile"},
	{"\x89LZO\x00", "lzo"},
	{"\x1f\x8b\x08", "gzip"},
	{"\x28\xb5\x2f\xfd", "zstd"},
	{"\xfd7zXZ\x00", "xz"},
	{"7z\xbc\xaf\x27\x1c", "7z"},
	{"Rar!\x1a\x07", "rar"},
	{"\xd0\xcf\x11\xe0\xa1\xb1", "xls"},
}

// These formats begin with letters and small bytes that a row could begin with, so more of the header must fit.
var headers = []struct {
	form *regexp.Regexp
	kind string
}{
	{regexp.MustCompile(`(?s)^(RCF\x01\x01.org\.apache\.|SEQ[\x04-\x06].[\w.]+\.RCFile\$)`), "rcfile"},
	{regexp.MustCompile(`(?s)^SEQ[\x04-\x06]..?(\w+\.)+[\w$]+.*\x00`), "sequencefile"},
	{regexp.MustCompile(`(?s)^Obj\x01.*(\x16avro\.schema|\x14avro\.codec)`), "avro"},
	{regexp.MustCompile(`(?s)^ORC.{0,64}\x00`), "orc"},
	{regexp.MustCompile(`(?s)^PK\x03\x04.\x00`), "zip"},
	{regexp.MustCompile(`^BZh[1-9]1AY&SY`), "bzip2"},
}

// Sniff tells what a file holds: "text" (compressed or not), "parquet", "orc", "avro", "sequencefile", "rcfile",
// or a compression that a text table cannot read, such as "lzo", "zip", or "gzip" without the ending .gz.
func Sniff(path string) (kind string, err error) {
	c, err := openContent(path)
	if err != nil {
		return "", err
	}
	return c.kind, c.file.Close()
}

// content is an open file, decompressed.
type content struct {
	*bufio.Reader
	file *os.File
	kind string
	// sizeHint saves a small file from a large buffer.
	sizeHint int64
}

func openContent(path string) (*content, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	c := &content{file: file, kind: textKind}
	if err := c.identify(filepath.Ext(path)); err != nil {
		_ = file.Close()
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	return c, nil
}

func (c *content) identify(ending string) error {
	info, err := c.file.Stat()
	if err != nil {
		return err
	}
	c.sizeHint = info.Size()
	head, err := c.readFrom(c.file)
	if err != nil || len(head) == 0 {
		return err
	}
	c.kind = kindOf(head)
	if c.kind == textKind {
		c.kind = kindByTail(head, c.file, info.Size())
	}
	if lacking := lackingCodecs[ending]; lacking != "" && c.kind == textKind {
		c.kind = lacking
	}
	if decompressors[ending] == nil || c.kind != textKind && c.kind != "gzip" && c.kind != "bzip2" {
		return nil
	}
	plain, err := decompressors[ending](c.Reader)
	if err == nil {
		head, err = c.readFrom(plain)
	}
	if err != nil {
		return fmt.Errorf("the name ends in %s, but the file does not decompress: %w", ending, err)
	}
	c.sizeHint *= 8
	if c.kind = kindOf(head); c.kind != textKind {
		c.kind = "compressed " + c.kind
	}
	return nil
}

// readFrom sets the source of the content, and previews its first bytes.
func (c *content) readFrom(source io.Reader) (head []byte, err error) {
	c.Reader = bufio.NewReader(source)
	if head, err = c.Peek(c.Size()); errors.Is(err, io.EOF) {
		err = nil
	}
	return head, err
}

func kindOf(head []byte) string {
	for _, s := range signatures {
		if bytes.HasPrefix(head, []byte(s.prefix)) {
			return s.kind
		}
	}
	for _, h := range headers {
		if h.form.Match(head) {
			return h.kind
		}
	}
	if len(head) > 262 && string(head[256:262]) == "\x00ustar" {
		return "tar"
	}
	return textKind
}

// kindByTail knows the two formats whose sure mark is at the end.
func kindByTail(head []byte, file io.ReaderAt, size int64) string {
	var tail [8]byte
	if _, err := file.ReadAt(tail[:], size-8); err != nil {
		return textKind
	}
	switch {
	case bytes.HasPrefix(head, []byte("ORC")) && string(tail[:7]) == "\x82\xf4\x03\x03ORC":
		return "orc"
	case bytes.HasPrefix(head, []byte("PAR1")) && string(tail[4:]) == "PAR1" && int64(binary.LittleEndian.Uint32(tail[:])) < size:
		return "parquet"
	}
	return textKind
}

// refusal says why a text table cannot read a file of the kind, and what to do.
func refusal(path, kind string) error {
	name, remedy := kind, "unpack it, and load the text"
	switch kind {
	case "parquet":
		name, remedy = "Parquet", "load it into a table that is STORED AS PARQUET"
	case "orc", "avro", "sequencefile", "rcfile":
		name = map[string]string{"orc": "ORC", "avro": "Avro", "sequencefile": "SequenceFile", "rcfile": "RCFile"}[kind]
		remedy = "export it as Parquet or text with Hive or Spark"
	case "lzo":
		name = "LZO"
	case "gzip":
		remedy = "give its name the ending .gz"
	case "bzip2":
		remedy = "give its name the ending .bz2"
	case "xls", "zip":
		remedy = "unpack an archive, or save a spreadsheet as CSV"
	}
	return fmt.Errorf("%s holds %s data, which a text table cannot read; %s", path, name, remedy)
}
