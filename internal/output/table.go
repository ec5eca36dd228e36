package output

import (
	"bufio"
	"io"
	"strconv"
	"strings"
	"unicode"

	"github.com/mattn/go-runewidth"

	"github.com/gulisql/gulisql/internal/types"
	"github.com/gulisql/gulisql/internal/value"
)

const (
	// measuredRows set the widths of the columns. Later rows stream, and a wider cell pushes its neighbours.
	measuredRows = 1000
	// widestColumn keeps one long value from padding every row.
	widestColumn = 60
)

// table aligns the columns, with numbers to the right.
type table struct {
	out     *bufio.Writer
	columns []types.Column
	held    [][]string // the header and the rows that wait to be measured
	widths  []int      // nil until they are measured
}

func newTable(w io.Writer) *table { return &table{out: bufio.NewWriterSize(w, bufferSize)} }

func (t *table) Begin(columns []types.Column) error {
	err := t.Flush()
	header := make([]string, len(columns))
	for i, column := range columns {
		header[i] = Printable(column.Name)
	}
	t.columns, t.held, t.widths = columns, [][]string{header}, nil
	return err
}

func (t *table) Row(row []any) error {
	cells := make([]string, len(row))
	for i, v := range row {
		cells[i] = Printable(value.Text(v, t.columns[i].Type))
	}
	if t.widths != nil {
		return t.writeLine(cells)
	}
	if t.held = append(t.held, cells); len(t.held) > measuredRows {
		return t.Flush()
	}
	return nil
}

func (t *table) End() error { return t.Flush() }

func (t *table) Flush() error {
	if t.held != nil {
		rule := t.measure()
		for _, cells := range append([][]string{t.held[0], rule}, t.held[1:]...) {
			_ = t.writeLine(cells) // the buffer keeps its first error for Flush
		}
		t.held = nil
	}
	return t.out.Flush()
}

// measure sets the widths, and returns the rule that goes under the header.
func (t *table) measure() []string {
	t.widths = make([]int, len(t.columns))
	rule := make([]string, len(t.columns))
	for i := range t.columns {
		for _, cells := range t.held {
			t.widths[i] = max(t.widths[i], min(runewidth.StringWidth(cells[i]), widestColumn))
		}
		rule[i] = strings.Repeat("-", t.widths[i])
	}
	return rule
}

func (t *table) writeLine(cells []string) error {
	line := t.out.AvailableBuffer()
	for i, cell := range cells {
		if i > 0 {
			line = append(line, "  "...)
		}
		if t.columns[i].Type.IsNumeric() {
			cell = runewidth.FillLeft(cell, t.widths[i])
		} else if i < len(cells)-1 {
			cell = runewidth.FillRight(cell, t.widths[i])
		}
		line = append(line, cell...)
	}
	_, err := t.out.Write(append(line, '\n'))
	return err
}

// Printable spells out, as \n or \x1b, whatever would move a terminal's cursor or reorder its text.
func Printable(text string) string {
	if !strings.ContainsFunc(text, isControl) {
		return text
	}
	var shown strings.Builder
	for _, r := range text {
		if isControl(r) {
			shown.WriteString(strings.Trim(strconv.QuoteRuneToASCII(r), "'"))
		} else {
			shown.WriteRune(r)
		}
	}
	return shown.String()
}

func isControl(r rune) bool { return unicode.IsControl(r) || unicode.Is(unicode.Bidi_Control, r) }
