package outside

import (
	"cmp"
	"errors"
	"io"
	"maps"
	"strconv"
	"strings"

	"github.com/gulisql/gulisql/catalog"
	"github.com/gulisql/gulisql/internal/compile/plan"
	"github.com/gulisql/gulisql/internal/compile/sqlerr"
	"github.com/gulisql/gulisql/internal/hive/types"
	"github.com/gulisql/gulisql/internal/hive/vector"
	"github.com/gulisql/gulisql/internal/store/format"
	"github.com/gulisql/gulisql/internal/store/format/text"
)

// lineFormat is how rows go to a script, and come back.
type lineFormat struct {
	in      *text.SerDe // nil for Hive's usual form: tabs between the fields, and nested values as JSON
	out     *text.SerDe
	escapes bool
}

func newLineFormat(s Script) (f lineFormat, err error) {
	f.escapes = s.Settings.Bool("hive.transform.escape.input")
	if s.In != nil {
		if f.in, err = serdeOf(s, s.In, plan.Schema(s.Script.Feed.Columns())); err != nil {
			return f, err
		}
	}
	out := cmp.Or(s.Out, &plan.RowFormat{Properties: map[string]string{"field.delim": string(f.delimiter())}})
	f.out, err = serdeOf(s, out, s.Columns)
	return f, err
}

func serdeOf(s Script, row *plan.RowFormat, columns []types.Column) (*text.SerDe, error) {
	properties := map[string]string{"serialization.last.column.takes.rest": strconv.FormatBool(s.RestInLast)}
	if row.SerDe != "" {
		properties["serialization.format"] = "9"
	}
	maps.Copy(properties, row.Properties)
	return text.New(format.Layout{Storage: catalog.Storage{SerDe: row.SerDe}, Properties: properties, Columns: columns})
}

// delimiter is \x01 with escapes, which then turn it into a tab.
func (f lineFormat) delimiter() byte {
	if f.escapes {
		return 1
	}
	return '\t'
}

var (
	escaper   = strings.NewReplacer(`\`, `\\`, "\n", `\n`, "\r", `\r`, "\t", `\t`, "\x01", "\t")
	unescaper = strings.NewReplacer(`\\`, `\`, `\n`, "\n", `\r`, "\r", `\t`, "\t", "\t", "\x01")
)

func (f lineFormat) appendLine(out []byte, columns []*vector.Vector, row int) (_ []byte, err error) {
	start := len(out)
	if f.in != nil {
		out, err = f.in.AppendRecord(out, columns, row)
	}
	for i := 0; i < len(columns) && f.in == nil; i++ {
		if i > 0 {
			out = append(out, f.delimiter())
		}
		if columns[i].Nulls[row] {
			out = append(out, `\N`...)
		} else {
			out = columns[i].AppendText(out, row)
		}
	}
	if f.escapes && err == nil {
		out = append(out[:start], escaper.Replace(string(out[start:]))...)
	}
	return append(out, '\n'), err
}

// write sends a batch and the rest of the rows, and closes the pipe. That the program has stopped reading is no error.
func (f lineFormat) write(pipe io.WriteCloser, batch *vector.Batch, rest vector.Rows) (err error) {
	defer sqlerr.Recover(&err)
	var lines []byte
	for ; err == nil; batch, err = rest.Next() {
		lines = lines[:0]
		for row := range batch.Rows {
			if lines, err = f.appendLine(lines, batch.Columns, row); err != nil {
				return err
			}
		}
		if _, closed := pipe.Write(lines); closed != nil {
			return nil
		}
	}
	if !errors.Is(err, io.EOF) {
		return err
	}
	_ = pipe.Close() // Stop may have come first
	return nil
}

func (f lineFormat) read(pipe io.Reader, batch *vector.Batch, send func() error) error {
	unescape := func(line string) string { return line }
	if f.escapes {
		unescape = unescaper.Replace
	}
	return f.out.ReadStream(pipe, unescape, batch, send)
}
