package output

import (
	"bufio"
	"io"

	"github.com/gulisql/gulisql/internal/types"
	"github.com/gulisql/gulisql/internal/value"
)

const bufferSize = 64 << 10

// Lines encodes one result in a format whose rows do not depend on each other.
type Lines struct {
	// Header, with its line end, comes before the rows. It may be empty.
	Header []byte
	// Append appends a row without its line end.
	Append func(out []byte, row []any) []byte
}

// lineWriter streams any format that is made of Lines.
type lineWriter struct {
	*bufio.Writer
	encode func([]types.Column) Lines
	lines  Lines
}

func newLines(w io.Writer, encode func([]types.Column) Lines) *lineWriter {
	return &lineWriter{Writer: bufio.NewWriterSize(w, bufferSize), encode: encode}
}

func (w *lineWriter) Begin(columns []types.Column) error {
	w.lines = w.encode(columns)
	_, err := w.Write(w.lines.Header)
	return err
}

func (w *lineWriter) Row(row []any) error {
	_, err := w.Write(append(w.lines.Append(w.AvailableBuffer(), row), '\n'))
	return err
}

func (w *lineWriter) End() error { return w.Flush() }

type appendField func(out []byte, v any, t types.Type) []byte

// delimited encodes rows as fields between separators.
func delimited(columns []types.Column, separator byte, field appendField) Lines {
	return Lines{Append: func(out []byte, row []any) []byte {
		for i, v := range row {
			if i > 0 {
				out = append(out, separator)
			}
			out = field(out, v, columns[i].Type)
		}
		return out
	}}
}

// hiveLines is what `hive -S` prints.
func hiveLines(columns []types.Column) Lines {
	return delimited(columns, '\t', value.AppendText)
}
