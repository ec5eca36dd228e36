package etl

import (
	"bytes"
	"fmt"
	"unicode/utf8"

	"github.com/gulisql/gulisql/internal/guli/logrule"
)

// A tally also keeps the start of what failed, to say what the file seems to be.
type tally struct {
	logrule.Tally
	firstFailed []byte
	lostIDs     logrule.Occurrences // rows with a related id that is loaded as NULL
}

func (t *tally) add(more *tally) {
	t.Passed, t.Failed, t.Header, t.Empty = t.Passed+more.Passed, t.Failed+more.Failed, t.Header+more.Header, t.Empty+more.Empty
	t.Garbled.Add(more.Garbled)
	t.lostIDs.Add(more.lostIDs)
	if t.firstFailed == nil {
		t.firstFailed = more.firstFailed
	}
}

var replacementCharacter = []byte("\uFFFD")

// isText is false for bytes that are not UTF-8, and for the mark that a decoder leaves where it could not read.
func isText(data []byte) bool { return utf8.Valid(data) && !bytes.Contains(data, replacementCharacter) }

func (t *tally) notes(file string, job Job) []string {
	notes := t.Notes(file, job.Encoding)
	if lost := t.lostIDs; lost.Count > 0 {
		outcome := "such ids are NULL"
		if job.Format == Text {
			outcome = "text keeps such ids, as the mapper does"
		}
		notes = append(notes, fmt.Sprintf("%q, line %d: warning: this row and %d more have a related id that a spreadsheet turned into an error such as #NAME?; %s",
			file, lost.FirstLine, lost.Count-1, outcome))
	}
	if t.Passed == 0 && t.Failed > 0 {
		notes = append(notes, fmt.Sprintf("%q: warning: no line passed; it seems to be %s", file, describe(job.Kind, t.firstFailed)))
	}
	return notes
}
