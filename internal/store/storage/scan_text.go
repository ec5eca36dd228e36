package storage

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"slices"

	"github.com/gulisql/gulisql/catalog"
	"github.com/gulisql/gulisql/internal/compile/plan"
	"github.com/gulisql/gulisql/internal/compile/syntax"
	"github.com/gulisql/gulisql/internal/hive/types"
	"github.com/gulisql/gulisql/internal/hive/value"
	"github.com/gulisql/gulisql/internal/hive/vector"
	"github.com/gulisql/gulisql/internal/store/serde"
)

// TextFormat is how the rows of a text table or partition lie in its files.
func TextFormat(s catalog.Storage, properties map[string]string, columns []catalog.Column) (*serde.Format, error) {
	resolved, err := Columns(columns)
	if err != nil {
		return nil, err
	}
	return serde.New(s, properties, resolved)
}

// openText reads the first files that are laid out alike, and says how many those are.
func (s Scan) openText(_ context.Context, files []dataFile) (plan.Rel, int, error) {
	first := files[0].partition
	const bytesInAField = 10 // enough for the engine to tell a small table from a large one
	count, size := 0, int64(0)
	for ; count < len(files) && sameLayout(first, files[count].partition); count++ {
		if info, err := os.Stat(files[count].path); err == nil {
			size += info.Size()
		}
	}
	stored, err := Columns(first.Columns)
	if err != nil {
		return nil, 0, err
	}
	format, err := serde.New(first.Storage, s.Table.Properties, stored)
	if err != nil {
		return nil, 0, err
	}
	if rel := s.openPlain(format, files[:count], stored, size); rel != nil {
		return rel, count, nil
	}
	converters := make([]func(any) any, min(len(stored), len(s.Table.Columns)))
	for i := range converters {
		converters[i] = textConverter(stored[i].Type, s.Cols[i].T)
	}
	newReader := func(wanted []bool) *textReader {
		r := &textReader{scan: s, format: format, files: files[:count], converters: converters, wanted: make([]bool, len(stored)), stored: make([]any, len(stored))}
		copy(r.wanted, wanted[:len(converters)])
		return r
	}
	schema := plan.Schema(s.Cols)
	open := func(wanted []bool) (vector.Rows, error) {
		r := newReader(wanted)
		return vector.Pull(schema, wanted, r.Next, r.Close), nil
	}
	s.ReadsText(func(ctx context.Context) string {
		return newReader(slices.Repeat([]bool{true}, len(schema))).encodingAdvice(ctx)
	})
	estimate := 1 + size/int64(bytesInAField*len(stored))
	return &plan.Rows{Cols: plan.NewColumns(schema), Open: open, Estimate: estimate, Strays: true}, count, nil
}

// textConverter leads from a partition's type for a column to the table's. It is nil where they are the same.
func textConverter(from, to types.Type) func(any) any {
	if from.Equal(to) {
		return nil
	} else if convert := converter(from, to, false); convert != nil {
		return convert
	} else if to.IsText() {
		return func(v any) any { return value.OrNull(value.FitText(value.Text(v, from), to), v != nil) }
	}
	return func(any) any { return nil }
}

// textReader reads one file after another.
type textReader struct {
	scan       Scan
	format     *serde.Format
	files      []dataFile
	converters []func(any) any
	wanted     []bool
	stored     []any

	current *serde.Reader
	name    any
}

func (r *textReader) Next(row []any) error {
	for len(r.files) > 0 {
		file := r.files[0]
		if r.current == nil {
			if err := r.open(file); err != nil {
				return err
			}
		}
		if err := r.current.Next(r.stored); errors.Is(err, io.EOF) {
			r.files = r.files[1:]
			_ = r.Close() // it only read
			continue
		} else if err != nil {
			return err
		}
		for i, convert := range r.converters {
			if row[i] = r.stored[i]; convert != nil {
				row[i] = convert(row[i])
			}
		}
		columns := len(r.scan.Table.Columns)
		clear(row[len(r.converters):columns])
		copy(row[columns:], file.keys)
		row[len(row)-1] = r.name
		return nil
	}
	return io.EOF
}

func (r *textReader) open(file dataFile) (err error) {
	r.name = r.scan.Display(file.path)
	if err := CheckFile(file.path, file.partition.Storage); err != nil {
		return fmt.Errorf("%s %w", r.name, err)
	}
	r.current, err = r.format.Open(file.path, r.wanted)
	return err
}

// encodingAdvice reads up to the first row with stray bytes, and says how to have them read as characters.
func (r *textReader) encodingAdvice(ctx context.Context) string {
	defer func() { _ = r.Close() }()
	for row := make([]any, len(r.scan.Cols)); !value.HasStrayBytes(row); {
		if ctx.Err() != nil || r.Next(row) != nil {
			return ""
		}
	}
	table := syntax.QuoteName(r.scan.Table.Database) + "." + syntax.QuoteName(r.scan.Table.Name)
	return fmt.Sprintf("The table %s has such bytes in %s, line %d. If its files have another encoding, name it: "+
		"ALTER TABLE %[1]s SET TBLPROPERTIES ('serialization.encoding'='GBK');", table, r.name, r.current.Line())
}

func (r *textReader) Close() error {
	current := r.current
	if r.current = nil; current == nil {
		return nil
	}
	return current.Close()
}
