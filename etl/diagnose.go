package etl

import (
	"bytes"
	"fmt"
	"strconv"
	"unicode/utf8"

	"github.com/gulisql/gulisql/internal/logrule"
)

// signatures are the first bytes of files that are often taken for logs.
var signatures = []struct{ prefix, what string }{
	{"PK\x03\x04", "a zip archive, whose name must end in .zip, or " + workbookAdvice},
	{"\xd0\xcf\x11\xe0", workbookAdvice},
	{"Rar!", "a RAR archive: unpack it"},
	{"PAR1", "a Parquet file, which needs no cleaning"},
}

// nothingPassed says what the input, which starts with head, seems to be.
func nothingPassed(kind Kind, s Summary, head piece) error {
	if s.Fail == 0 {
		return fmt.Errorf("no line passed: %q is empty, or has only a header", s.Files[0])
	}
	return fmt.Errorf("no line passed (%d failed): %q seems to be %s", s.Fail, head.file, describe(kind, head.data))
}

func isBinary(head []byte) bool { return bytes.IndexByte(head, 0) >= 0 }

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
		for _, delimiter := range []string{",", ";", "|", " ", "\x01", "，"} {
			if layouts[kind].parseSaved(line, []byte(delimiter), &r) == "" {
				return fmt.Sprintf("separated by %q: use --delimiter %[1]q", delimiter)
			}
		}
		for other, l := range layouts {
			if other != kind && (l.parseSaved(line, tab, &r) == "" || l.parseSaved(line, comma, &r) == "") {
				return fmt.Sprintf("a %s log: use `gulisql etl %s`", other, other)
			}
		}
	}
	what := "some other text"
	switch {
	case len(first) == 0:
		return "blank lines"
	case isBinary(head):
		return "a binary file, or UTF-16 without a byte order mark, for which there is --encoding utf-16le"
	case !utf8.Valid(first):
		return "text that is " + logrule.EncodingAdvice("")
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
