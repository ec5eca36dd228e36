package test

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/gulisql/gulisql/internal/compile/syntax"
	"github.com/gulisql/gulisql/internal/store/inuse"
)

// Updated is the text of the test with new rows for some steps. A step that had its rows between tabs keeps that form,
// and so does every step if tabs is set.
func (f *File) Updated(answers map[*Step]*Answer, tabs bool) string {
	var text strings.Builder
	done := 0
	for _, s := range f.Steps {
		if answers[s] == nil {
			continue
		}
		text.WriteString(f.Text[done:s.rowsAt])
		if s.unended && strings.Contains(s.Text, "--") {
			text.WriteString("\n;")
		} else if s.unended {
			text.WriteString(";")
		}
		text.WriteString("\n" + strings.Join(s.marksFor(answers[s], tabs), "\n"))
		done = s.rowsAt
		for _, old := range s.marks {
			text.WriteString(f.Text[done:old[0]])
			done = old[1]
		}
		if !strings.HasPrefix(strings.TrimLeft(f.Text[done:], " \t"), "\n") { // another statement, or the end
			text.WriteString("\n")
		}
	}
	return text.String() + f.Text[done:]
}

func (s *Step) marksFor(got *Answer, tabs bool) []string {
	if len(got.Lines) == 0 {
		return []string{noRows}
	}
	mark := s.Mark
	if mark != orderedRow && mark != unorderedRow {
		if mark = orderedRow; len(got.Lines) > 1 && isUnordered(s.Text) {
			mark = unorderedRow
		}
	}
	rows := got.texts()
	// An editor may drop the spaces at a line's end.
	plain := !slices.ContainsFunc(rows, func(row string) bool { return strings.Contains(row, "\t") || needsQuotes(row) })
	if !tabs && !plain && !strings.Contains(strings.Join(s.Rows, ""), "\t") {
		cells := make([][]string, len(rows))
		for i, line := range got.Lines {
			cells[i] = tableCells(line)
		}
		if table := aligned(cells); (&Step{Mark: mark, Rows: table}).Matches(got) {
			rows = table
		}
	}
	for i, row := range rows {
		if rows[i] = mark + " " + row; row == "" {
			rows[i] = mark
		}
	}
	return rows
}

func isUnordered(statement string) bool {
	parsed, _ := syntax.Parse(statement, nil)
	query, ok := parsed.(*syntax.Query)
	return ok && len(query.OrderBy) == 0
}

// save writes the new text as the old one was saved, and in one step.
func (f *File) save(text string) error {
	path, err := filepath.EvalSymlinks(f.Path)
	if err != nil {
		return err
	}
	raw, err := os.ReadFile(path)
	if err != nil {
		return err
	}
	old, marked := strings.CutPrefix(string(raw), "\ufeff")
	if strings.ReplaceAll(old, "\r\n", "\n") != f.Text {
		return fmt.Errorf("%s is not updated, because it is not UTF-8, or has changed since it was read", f.Path)
	} else if strings.Contains(text, "\r") {
		return fmt.Errorf("%s is not updated, because a comment cannot hold a value with a carriage return; select hex() of it", f.Path)
	}
	if strings.Contains(old, "\r\n") {
		text = strings.ReplaceAll(text, "\n", "\r\n")
	}
	if marked {
		text = "\ufeff" + text
	}
	return inuse.Replace(path, inuse.Bytes([]byte(text)))
}
