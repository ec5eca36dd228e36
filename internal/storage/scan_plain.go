package storage

import (
	"errors"
	"runtime"

	"golang.org/x/sync/errgroup"

	"github.com/gulisql/gulisql/internal/function"
	"github.com/gulisql/gulisql/internal/plan"
	"github.com/gulisql/gulisql/internal/serde"
	"github.com/gulisql/gulisql/internal/types"
	"github.com/gulisql/gulisql/internal/value"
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
		return plan.NewSQL(t, "CASE WHEN $1 = '' THEN [] ELSE string_split($1, $2) END", text, &plan.Const{Value: item, T: types.String})
	case t.IsInteger():
		// Unlike a cast, the SerDe allows no spaces around an integer.
		exact := &plan.Go{Name: "parse_integer", Args: []plan.Expr{text}, T: t, Fn: func(args []any) (any, error) {
			return value.OrNull(value.ParseInteger(args[0].(string), t.Bits())), nil
		}}
		return plan.NewSQL(t, "CASE WHEN CAST(TRY_CAST($1 AS $T) AS VARCHAR) = $1 THEN TRY_CAST($1 AS $T) ELSE $2 END", text, exact)
	}
	return function.Convert(text, t)
}
