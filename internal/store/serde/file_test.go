package serde

import (
	"bytes"
	"compress/gzip"
	"compress/zlib"
	"errors"
	"io"
	"math/rand/v2"
	"regexp"
	"slices"
	"strings"
	"testing"
	"testing/iotest"
)

func packed[W io.WriteCloser](newWriter func(io.Writer) W, text string) string {
	var out bytes.Buffer
	w := newWriter(&out)
	_, _ = io.WriteString(w, text)
	_ = w.Close()
	return out.String()
}

func TestCompressedFiles(t *testing.T) {
	f := delimited("int").format(t)
	for name, data := range map[string]string{
		"a.gz":      packed(gzip.NewWriter, "1\n") + packed(gzip.NewWriter, "2\n"),
		"a.deflate": packed(zlib.NewWriter, "1\n2\n"),
		"a.bz2":     "\x42\x5a\x68\x39\x31\x41\x59\x26\x53\x59\x4b\x95\x0b\xbb\x00\x00\x01\x48\x00\x00\x10\x30\x00\x20\x00\x30\xcc\x0c\x7a\x82\x71\x77\x24\x53\x85\x09\x04\xb9\x50\xbb\xb0",
	} {
		if got, err := readAll(f, fileOf(t, name, data)); err != nil || !slices.Equal(got, rows("1", "2")) {
			t.Errorf("%s: got %q, %v", name, got, err)
		}
	}
	whole := packed(gzip.NewWriter, strings.Repeat("1\n", 9000))
	_, err := readAll(f, fileOf(t, "cut.gz", whole[:len(whole)-4]))
	wantError(t, err, "cut.gz, line 9001: unexpected EOF")
	_, err = readAll(f, fileOf(t, "plain.gz", "1\n2\n3\n4\n5\n6\n"))
	wantError(t, err, "plain.gz: the name ends in .gz")
	_, err = readAll(f, fileOf(t, "packed.txt", whole))
	wantError(t, err, "ending .gz")
	_, err = readAll(f, fileOf(t, "a.snappy", "\x00\x00\x00\x02"))
	wantError(t, err, "snappy")
}

func TestSniff(t *testing.T) {
	for data, want := range map[string]string{
		"": "text", "ORC": "text", "ORCHID,1\nORC\n": "text", "SEQ\x01a.b\n": "text", "SEQ\x06x\n": "text",
		"Obj\x01avro\n": "text", "PAR1\x01x\x01PAR1": "text", "RCF\x01\x01x\n": "text", "BZh9,1\n": "text",

		"PAR1\x15\x04":                                 "parquet",
		"ORC\x11\x22\x82\xf4\x03\x03ORC\x17":           "orc",
		"Obj\x01\x02\x16avro.schema":                   "avro",
		"SEQ\x06\x19org.apache.hadoop.io.Text\x00\x00": "sequencefile",
		"RCF\x01\x00\x00":                              "rcfile",
		"\x89LZO\x00\r\n\x1a\n":                        "lzo",
	} {
		path := fileOf(t, "data", data)
		if got, err := Sniff(path); got != want || err != nil {
			t.Errorf("%q: got %s, %v; want %s", data, got, err, want)
		}
		_, err := readAll(delimited("string").format(t), path)
		if refused := err != nil && strings.Contains(strings.ToLower(err.Error()), "holds "+want); refused == (want == "text") {
			t.Errorf("%q: reading gave %v", data, err)
		}
	}
}

func TestLineEndsAcrossBlocks(t *testing.T) {
	random, ends := rand.New(rand.NewPCG(1, 2)), regexp.MustCompile("\r\n|\r|\n")
	for range 2000 {
		text := make([]byte, random.IntN(30))
		for i := range text {
			text[i] = "ab\r\n"[random.IntN(4)]
		}
		want := ends.Split(string(text), -1)
		if want[len(want)-1] == "" {
			want = want[:len(want)-1]
		}
		var got []string
		l := newLines(iotest.DataErrReader(bytes.NewReader(text)), random.Int64N(8))
		for line, err := l.next(); err == nil; line, err = l.next() {
			got = append(got, line)
		}
		if !slices.Equal(got, want) {
			t.Fatalf("%q: got %q, want %q", text, got, want)
		}
	}
}

func TestLineLimit(t *testing.T) {
	text := strings.Repeat("a", maxLine+1) + "\r\n"
	if _, err := newLines(strings.NewReader(text), blockSize).next(); !errors.Is(err, errLongLine) {
		t.Errorf("past the limit: got %v", err)
	}
	if line, err := newLines(strings.NewReader(text[1:]), blockSize).next(); len(line) != maxLine {
		t.Errorf("at the limit: got %v", err)
	}
}

func TestAdvice(t *testing.T) {
	plain := table{"", "int string string", nil}
	for _, c := range []struct {
		table      table
		data, want string
	}{
		{plain, "1\ta, b\tc\n2\td\te\n", `ALTER TABLE <table> SET SERDEPROPERTIES ('field.delim'='\t');`},
		{plain, "1;a;b\n", `'field.delim'='\073'`},
		{plain, "1 a b\n", `'field.delim'=' '`},
		{plain, "1::a::b\n", "MultiDelimitSerDe' WITH SERDEPROPERTIES ('field.delim'='::')"},
		{plain, "1，a，b\n", "MultiDelimitSerDe"},
		{delimited("int int", "field.delim=||"), "1||2\n", "MultiDelimitSerDe"},
		{delimited("int int"), "1\x012\n", `'field.delim'='\001'`},
		{table{openCSVClass, "string string", nil}, "a\tb\n", `'separatorChar'='\t'`},
		{delimited("int string"), "1,\xd6\xd0\n", "serialization.encoding"},
		{delimited("int string"), "\xff\xfe1\x00,\x00", "UTF-16"},
		{delimited("int string", "serialization.encoding=GBK"), "1,\xd6\xd0\n", ""},
		{delimited("int string string"), "1,a\tb\tc\n", ""},
		{delimited("int string string", "field.delim=|"), "1||c\n", ""},
		{delimited("string"), "a\tb\n", ""},
		{plain, "just some words of prose\n", ""},
		{plain, "", ""},
	} {
		got := c.table.format(t).Advice(fileOf(t, "data", c.data))
		if !strings.Contains(got, c.want) || c.want == "" && got != "" {
			t.Errorf("%q: got %q, want %q", c.data, got, c.want)
		}
	}
}
