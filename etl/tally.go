package etl

import (
	"bytes"
	"fmt"
	"slices"
	"unicode/utf8"
)

// A tally is what became of one file's lines.
type tally struct {
	passed, failed int64
	header         int64 // its line, or 0
	empty          int64
	firstFailed    []byte
	// Lines that are not in the file's encoding, and rows whose related ids a spreadsheet has damaged.
	garbled, damaged occurrences
	joined           occurrences // rows with another row among their related ids
}

type occurrences struct{ count, firstLine int64 }

func (o *occurrences) add(more occurrences) {
	if o.count == 0 || more.count > 0 && more.firstLine < o.firstLine {
		o.firstLine = more.firstLine
	}
	o.count += more.count
}

func (t *tally) add(more *tally) {
	t.passed, t.failed, t.header, t.empty = t.passed+more.passed, t.failed+more.failed, t.header+more.header, t.empty+more.empty
	t.garbled.add(more.garbled)
	t.damaged.add(more.damaged)
	t.joined.add(more.joined)
	if t.firstFailed == nil {
		t.firstFailed = more.firstFailed
	}
}

// checkRelated looks closer only at a list that is not as the crawls have them: at most 20 ids of 11 characters.
func (t *tally) checkRelated(related []byte, line int64, anyHash bool) {
	const idAndTab, most = idLength + 1, 20
	if len(related) == 0 || !anyHash && (len(related)+1)%idAndTab == 0 && len(related) < most*idAndTab {
		return
	}
	ids := bytes.FieldsFunc(related, func(r rune) bool { return r == '\t' || r == '&' })
	if slices.ContainsFunc(ids, isDamaged) {
		t.damaged.add(occurrences{1, line})
	}
	numbers := slices.DeleteFunc(ids, func(id []byte) bool { _, isNumber := shortDigits(id); return !isNumber })
	if inARow := 5; len(numbers) >= inARow {
		t.joined.add(occurrences{1, line})
	}
}

var replacementCharacter = []byte("\uFFFD")

// isText is false for bytes that are not UTF-8, and for the mark that a decoder leaves where it could not read.
func isText(data []byte) bool { return utf8.Valid(data) && !bytes.Contains(data, replacementCharacter) }

func encodingAdvice(encoding string) string {
	if encoding == "" {
		return "not UTF-8; if the file is from a Chinese Windows, use --encoding gbk, or else name its encoding"
	}
	return "not " + encoding + "; name the file's own encoding with --encoding, such as --encoding gbk, or leave it out for UTF-8"
}

// checkEncoding tells a file in another encoding from a good one with a few damaged lines.
func (t *tally) checkEncoding(file, encoding string) error {
	const fewLines = 5
	lines := t.passed + t.failed
	if bad := t.garbled.count; bad > fewLines && 100*bad >= lines || bad > 0 && t.passed == 0 {
		return fmt.Errorf("%q, line %d: this is the first of %d line(s) that are %s", file, t.garbled.firstLine, bad, encodingAdvice(encoding))
	}
	return nil
}

// notes say what a user should know beyond the counts.
func (t *tally) notes(file string, job Job) (notes []string) {
	note := func(format string, args ...any) {
		notes = append(notes, fmt.Sprintf("%q", file)+fmt.Sprintf(format, args...))
	}
	if t.header == 1 {
		note(": skipped the header in line 1")
	} else if t.header > 1 {
		note(": skipped the header in line %d, and the title above it", t.header)
	}
	if t.empty > 0 {
		note(": skipped %d empty line(s)", t.empty)
	}
	if t.garbled.count > 0 {
		note(", line %d: failed, as it is %s", t.garbled.firstLine, encodingAdvice(job.Encoding))
	}
	if t.damaged.count > 0 {
		note(", line %d: warning: this row and %d more have a related id that a spreadsheet turned into an error such as #NAME?; they are loaded as they are",
			t.damaged.firstLine, t.damaged.count-1)
	}
	if t.joined.count > 0 {
		note(", line %d: warning: this row and %d more have numbers among their related ids, as if two lines had run together; they are loaded as they are",
			t.joined.firstLine, t.joined.count-1)
	}
	if t.passed == 0 && t.failed > 0 {
		note(": warning: no line passed; it seems to be %s", describe(job.Kind, t.firstFailed))
	}
	return notes
}
