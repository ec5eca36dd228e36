package etl

import (
	"bytes"
	"fmt"
	"slices"
	"unicode/utf8"

	"github.com/gulisql/gulisql/internal/logrule"
)

// A tally also keeps the start of what failed, to say what the file seems to be.
type tally struct {
	logrule.Tally
	firstFailed []byte
}

func (t *tally) add(more *tally) {
	t.Passed, t.Failed, t.Header, t.Empty = t.Passed+more.Passed, t.Failed+more.Failed, t.Header+more.Header, t.Empty+more.Empty
	t.Garbled.Add(more.Garbled)
	t.Damaged.Add(more.Damaged)
	t.Joined.Add(more.Joined)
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
		t.Damaged.Add(logrule.Occurrences{Count: 1, FirstLine: line})
	}
	numbers := slices.DeleteFunc(ids, func(id []byte) bool { _, isNumber := shortDigits(id); return !isNumber })
	if inARow := 5; len(numbers) >= inARow {
		t.Joined.Add(logrule.Occurrences{Count: 1, FirstLine: line})
	}
}

var replacementCharacter = []byte("\uFFFD")

// isText is false for bytes that are not UTF-8, and for the mark that a decoder leaves where it could not read.
func isText(data []byte) bool { return utf8.Valid(data) && !bytes.Contains(data, replacementCharacter) }

func (t *tally) notes(file string, job Job) []string {
	notes := t.Notes(file, job.Encoding)
	if t.Passed == 0 && t.Failed > 0 {
		notes = append(notes, fmt.Sprintf("%q: warning: no line passed; it seems to be %s", file, describe(job.Kind, t.firstFailed)))
	}
	return notes
}
