package etl

import (
	"bytes"
	"fmt"
	"strconv"
	"unicode/utf8"
)

// signatures are the first bytes of files that are often taken for logs.
var signatures = []struct{ prefix, what string }{
	{"PK\x03\x04", "a zip archive or a workbook: unpack it, or save it as tab-separated text"},
	{"\x1f\x8b", "a gzip archive: unpack it"},
	{"PAR1", "a Parquet file, which needs no cleaning"},
	{"\xff\xfe", "UTF-16 text: save it as UTF-8"},
	{"\xfe\xff", "UTF-16 text: save it as UTF-8"},
}

// nothingPassed says what the input, which starts with head, seems to be.
func nothingPassed(kind Kind, s Summary, head piece) error {
	if s.Fail == 0 {
		return fmt.Errorf("no line passed: %q is empty", s.Files[0])
	}
	return fmt.Errorf("no line passed (%d failed): %q seems to be %s", s.Fail, head.file, describe(kind, head.data))
}

func describe(kind Kind, head []byte) string {
	for _, s := range signatures {
		if bytes.HasPrefix(head, []byte(s.prefix)) {
			return s.what
		}
	}
	var first []byte
	var r row
	for line := range lines(head) {
		if len(first) == 0 {
			first = bytes.TrimSpace(line)
		}
		for other, l := range layouts {
			if other != kind && l.parse(line, &r) == "" {
				return fmt.Sprintf("a %s log: use `gulisql etl %s`", other, other)
			}
		}
	}
	what := "some other text"
	switch {
	case len(first) == 0:
		return "blank lines"
	case bytes.IndexByte(head, 0) >= 0:
		return "a binary file"
	case !utf8.Valid(first):
		return "text in another encoding than UTF-8: save it as UTF-8"
	case !bytes.Contains(first, []byte("\t")) && bytes.Count(first, []byte(",")) >= 2:
		what = "comma-separated text"
	}
	l := layouts[kind]
	return fmt.Sprintf("%s, starting %s (%s); a %s line holds %s", what, excerpt(first), l.parse(first, &r), kind, l.form)
}

// excerpt is the start of a line, safe to print on a terminal.
func excerpt(line []byte) string {
	const most = 80
	if utf8.RuneCount(line) <= most {
		return strconv.Quote(string(line))
	}
	return fmt.Sprintf("%.*q...", most, line)
}
