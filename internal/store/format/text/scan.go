package text

import (
	"context"
	"fmt"
	"slices"

	"github.com/gulisql/gulisql/internal/compile/plan"
	"github.com/gulisql/gulisql/internal/hive/types"
	"github.com/gulisql/gulisql/internal/hive/value"
	"github.com/gulisql/gulisql/internal/hive/vector"
	"github.com/gulisql/gulisql/internal/store/format"
)

func scan(_ context.Context, s format.Scan) (plan.Rel, int, error) {
	serde, err := New(s.Layout)
	if err != nil {
		return nil, 0, err
	}
	const bytesInAField = 10 // enough for the engine to tell a small table from a large one
	var size int64
	for _, file := range s.Files {
		size += file.Size
	}
	rows := s.Rows(s.Columns, 1+size/int64(bytesInAField*len(s.Columns)), serde.splits)
	project := &plan.Project{Input: rows}
	for i, column := range s.Table {
		var e plan.Expr = &plan.Const{T: column.T}
		if i < len(s.Columns) {
			e = convert(rows.Cols[i], column.T)
		}
		project.Defs = append(project.Defs, plan.Define(column.Name, e))
	}
	project.Defs = append(project.Defs, plan.Define("file", rows.Cols[len(s.Columns)]))
	s.OnStrays(func(ctx context.Context) string {
		for _, file := range s.Files {
			if line := serde.firstStray(ctx, file.Path, s.Table); line > 0 {
				return fmt.Sprintf("%s, line %d", file.Name, line)
			}
		}
		return ""
	})
	return project, len(s.Files), nil
}

// convert leads from a partition's type for a column to the table's.
func convert(column *plan.Column, to types.Type) plan.Expr {
	from := column.T
	if from.Equal(to) {
		return column
	}
	change := format.Converter(from, to, false)
	if change == nil && !to.IsText() {
		return &plan.Const{T: to}
	} else if change == nil {
		change = func(v any) any { return value.FitText(value.Text(v, from), to) }
	}
	kernel := vector.OfPresentValues(func(args []any) (any, error) { return change(args[0]), nil })
	return &plan.Go{Name: "convert", Kernel: kernel, Args: []plan.Expr{column}, T: to, SeesBytes: true, Own: true}
}

// firstStray returns the number of the first line that gives the table bytes that are not UTF-8, or 0.
func (s *SerDe) firstStray(ctx context.Context, path string, table []*plan.Column) int {
	r, err := s.open(path, wholeFile)
	if err != nil {
		return 0
	}
	defer r.close()
	row := vector.NewBatch(s.columns)
	read := row.Columns[:min(len(table), len(s.columns))]
	decode, err := s.Decoder(row.Columns)
	for err == nil && ctx.Err() == nil {
		var line string
		row.Reset()
		if line, err = r.next(); err == nil && decode(line, row.Columns) == nil && slices.ContainsFunc(read, (*vector.Vector).HasStrayBytes) {
			return r.line()
		}
	}
	return 0
}
