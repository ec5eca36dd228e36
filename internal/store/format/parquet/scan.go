package parquet

import (
	"context"
	"fmt"

	"github.com/apache/arrow-go/v18/parquet/file"

	"github.com/gulisql/gulisql/internal/compile/plan"
	"github.com/gulisql/gulisql/internal/store/format"
)

// scan reads the first files that have the same columns.
func scan(ctx context.Context, s format.Scan) (plan.Rel, int, error) {
	first := s.Files[0]
	paths := []string{first.Path}
	if len(s.Files) > 1 {
		schema := schemaOf(first.Path)
		for _, next := range s.Files[1:] {
			if schema == "" || schemaOf(next.Path) != schema {
				break
			}
			paths = append(paths, next.Path)
		}
	}
	rel, err := s.Engine.OpenParquet(ctx, paths)
	if err != nil {
		return nil, 0, err
	}
	values := make([]plan.Expr, len(rel.Cols))
	for i, column := range rel.Cols {
		if !rel.Stored[i].Unknown {
			values[i] = column
		}
	}
	if err := localTimes(s.Files[:len(paths)], values); err != nil {
		return nil, 0, err
	}
	project := &plan.Project{Input: rel}
	for i, column := range s.Table {
		var e plan.Expr = &plan.Const{T: column.T}
		if place := s.Find(i, rel.Cols); place >= 0 {
			if e = format.Adapt(values[place], column.T, s.ByName()); e == nil {
				return nil, 0, fmt.Errorf("column %s of %s cannot be read as %s", rel.Cols[place].Name, first.Name, column.T)
			}
		}
		project.Defs = append(project.Defs, plan.Define(column.Name, e))
	}
	project.Defs = append(project.Defs, plan.Define(rel.FileIndex.Name, rel.FileIndex))
	return project, len(paths), nil
}

// schemaOf is a text that files with the same columns share, or "" if the file has none.
func schemaOf(path string) string {
	reader, err := file.OpenParquetFile(path, false)
	if err != nil {
		return ""
	}
	defer func() { _ = reader.Close() }()
	return reader.MetaData().Schema.String()
}
