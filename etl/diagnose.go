package etl

import (
	"bytes"
	"fmt"
	"net/http"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/gulisql/gulisql/internal/guli/logrule"
)

// signatures are the first bytes of files that are often taken for logs.
var signatures = []struct{ prefix, what string }{
	{"PK\x03\x04", "a zip archive, which must be a file of its own whose name ends in .zip, or " + workbookAdvice},
	{"\xd0\xcf\x11\xe0", workbookAdvice},
	{"Rar!", "a RAR archive: unpack it"},
	{"7z\xbc\xaf", "a 7z archive: unpack it"},
	{"!<arch>\n", "an ar archive: unpack it"},
	{"\x04\x22\x4d\x18", "packed by lz4: unpack it"},
	{"\x1f\x9d", "packed by compress: unpack it"},
	{"\x89LZO", "packed by lzop: unpack it"},
	{"LZIP\x01", "packed by lzip: unpack it"},
	{"PAR1\x15", "a Parquet file, which needs no cleaning"},
	{"SEQ\x06", "a SequenceFile, not a text log"},
	{"Obj\x01", "an Avro file, not a text log"},
	{"SQLite format 3\x00", "an SQLite database, not a text log"},
	{"%PDF-", "a PDF document, not a text log"},
}

// binaryKind says what a file is by its first bytes, raw and decoded, or gives "" for text. A log may have stray zeros after its first line.
func binaryKind(l *layout, delimiter, raw, text []byte) string {
	for _, s := range signatures {
		if bytes.HasPrefix(raw, []byte(s.prefix)) {
			return s.what
		}
	}
	first, _, _ := cut(text, '\n')
	if !hasZero(text) || !hasZero(first) && l.passesAny(text, delimiter) {
		return ""
	}
	if kind := http.DetectContentType(raw); kind != "application/octet-stream" && !strings.HasPrefix(kind, "text/") {
		return "a binary file (" + kind + "), not a text log"
	} else if bytes.HasPrefix(raw, []byte("ORC")) {
		return "an ORC file, which needs no cleaning"
	} else if bytes.Contains(raw, []byte("\n\x00")) || bytes.Contains(raw, []byte("\x00\n")) {
		return "a binary file, or UTF-16 without a byte order mark, for which there is --encoding utf-16le"
	}
	return "a binary file, not a text log: it has zero bytes"
}

// passesAny reports whether some line of a text is a row, with tabs, commas or the given delimiter.
func (l *layout) passesAny(text, delimiter []byte) bool {
	var r row
	for line := range lines(bytes.TrimPrefix(text, byteOrderMark)) {
		for _, d := range [][]byte{tab, comma, delimiter} {
			if len(d) > 0 && l.parseSaved(line, d, &r) == "" {
				return true
			}
		}
	}
	return false
}

// nothingPassed says what the input, which starts with head, seems to be.
func nothingPassed(kind Kind, s Summary, head piece) error {
	if s.Fail == 0 {
		return fmt.Errorf("no line passed: %q is empty, or has only a header", s.Files[0])
	}
	return fmt.Errorf("no line passed (%d failed): %q seems to be %s", s.Fail, head.file, describe(kind, head.data))
}

func hasZero(head []byte) bool { return bytes.IndexByte(head, 0) >= 0 }

func describe(kind Kind, head []byte) string {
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
