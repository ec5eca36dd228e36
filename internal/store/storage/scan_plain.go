package storage

import (
	"errors"
	"runtime"

	"golang.org/x/sync/errgroup"

	"github.com/gulisql/gulisql/internal/compile/function"
	"github.com/gulisql/gulisql/internal/compile/plan"
	"github.com/gulisql/gulisql/internal/hive/types"
	"github.com/gulisql/gulisql/internal/hive/value"
	"github.com/gulisql/gulisql/internal/hive/vector"
	"github.com/gulisql/gulisql/internal/store/serde"
)

// leastPlainSize is where DuckDB's reader, which works on all cores, repays the check of the files.
var leastPlainSize int64 = 8 << 20

// openPlain lets DuckDB cut the lines of large and regular text files. It returns nil for any others.
func (s Scan) openPlain(format *serde.Format, files []dataFile, stored []types.Column, size int64) plan.Rel {
	plain, ok := format.Plain()
	if !ok || size < leastPlainSize || len(stored) != len(s.Table.Columns) || !allPlain(files) {
		return nil
	}
	rel := &plan.Files{Delimiter: plain.Field, FileIndex: &plan.Column{Name: "file", T: types.Bigint}}
	for _, file := range files {
		rel.Paths = append(rel.Paths, file.path)
	}
	project := &plan.Project{Input: rel}
	for i, column := range stored {
		if !column.Type.Equal(s.Cols[i].T) {
			return nil
		}
		rel.Cols = append(rel.Cols, &plan.Column{Name: column.Name, T: types.String})
		project.Defs = append(project.Defs, plan.Define(column.Name, parseField(rel.Cols[i], column.Type, plain.Item)))
	}
	project.Defs = append(project.Defs, s.fileColumns(files, rel.FileIndex)...)
	return project
}

func allPlain(files []dataFile) bool {
	var checks errgroup.Group
	checks.SetLimit(runtime.GOMAXPROCS(0))
	for _, file := range files {
		checks.Go(func() error {
			if CheckFile(file.path, file.partition.Storage) != nil || !serde.IsPlain(file.path) {
				return errors.ErrUnsupported
			}
			return nil
		})
	}
	return checks.Wait() == nil
}

func parseField(text plan.Expr, t types.Type, item string) plan.Expr {
	switch {
	case t.Kind == types.KindArray:
		empty := plan.Test(plan.Equals, text, &plan.Const{Value: "", T: types.String})
		items := plan.NewCall(plan.SplitAt, t, text, &plan.Const{Value: item, T: types.String})
		return plan.NewCall(plan.Case, t, empty, &plan.Const{Value: []any{}, T: t}, items)
	case t.IsInteger():
		// Unlike a cast, the SerDe allows no spaces around an integer.
		parse := vector.Map1(func(text string) (int64, bool) { return value.ParseInteger(text, t.Bits()) })
		return &plan.Go{Name: "parse_integer", Kernel: parse, Args: []plan.Expr{text}, T: t}
	}
	return function.Convert(text, t)
}
