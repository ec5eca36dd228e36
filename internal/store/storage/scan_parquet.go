package storage

import (
	"context"
	"fmt"
	"reflect"
	"slices"
	"strings"

	"github.com/apache/arrow-go/v18/parquet/file"

	"github.com/gulisql/gulisql/catalog"
	"github.com/gulisql/gulisql/internal/compile/plan"
	"github.com/gulisql/gulisql/internal/hive/types"
	"github.com/gulisql/gulisql/internal/hive/vector"
)

// openParquet reads the first files that are laid out alike, and says how many those are.
func (s Scan) openParquet(ctx context.Context, files []dataFile) (plan.Rel, int, error) {
	first := files[0]
	if err := CheckFile(first.path, first.partition.Storage); err != nil {
		return nil, 0, fmt.Errorf("%s %w", s.Display(first.path), err)
	}
	paths := []string{first.path}
	if len(files) > 1 {
		schema := parquetSchema(first.path)
		for _, next := range files[1:] {
			if schema == "" || !sameLayout(first.partition, next.partition) || parquetSchema(next.path) != schema {
				break
			}
			paths = append(paths, next.path)
		}
	}
	files = files[:len(paths)]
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
	if err := s.localTimes(paths, values); err != nil {
		return nil, 0, err
	}
	project := &plan.Project{Input: rel}
	for i, column := range s.Cols[:len(s.Table.Columns)] {
		var e plan.Expr = &plan.Const{T: column.T}
		if place := s.placeInFile(i, first.partition, rel.Cols); place >= 0 {
			if e = adapt(values[place], column.T, s.byName(first.partition)); e == nil {
				return nil, 0, fmt.Errorf("column %s of %s cannot be read as %s", rel.Cols[place].Name, s.Display(first.path), column.T)
			}
		}
		project.Defs = append(project.Defs, plan.Define(column.Name, e))
	}
	project.Defs = append(project.Defs, s.fileColumns(files, rel.FileIndex)...)
	return project, len(files), nil
}

// fileColumns gives the partition keys and the name of the file that a row came from.
func (s Scan) fileColumns(files []dataFile, fileIndex plan.Expr) (defs []plan.Def) {
	for k, key := range s.Keys() {
		defs = append(defs, plan.Define(key.Name, keyOfFile(files, k, key.T, fileIndex)))
	}
	return append(defs, plan.Define(FileColumn.Name, &plan.Go{
		Name: "file_name", Args: []plan.Expr{fileIndex}, T: types.String,
		Own: true, Kernel: vector.Map1(func(index int64) (string, bool) { return s.Display(files[index].path), true }),
	}))
}

func sameLayout(a, b *catalog.Partition) bool {
	return a == b || slices.Equal(a.Columns, b.Columns) && reflect.DeepEqual(a.Storage, b.Storage)
}

// parquetSchema is a text that files with the same columns share, or "" if the file has none.
func parquetSchema(path string) string {
	reader, err := file.OpenParquetFile(path, false)
	if err != nil {
		return ""
	}
	defer func() { _ = reader.Close() }()
	return reader.MetaData().Schema.String()
}

// byName reports whether Hive finds a column in a file by its name. In the other formats its position counts.
func (s Scan) byName(p *catalog.Partition) bool {
	return p.Storage.Format == "avro" ||
		p.Storage.Format == "parquet" && !strings.EqualFold(s.Table.Properties["parquet.column.index.access"], "true")
}

// placeInFile finds the table's column i among a file's, or returns -1.
func (s Scan) placeInFile(i int, p *catalog.Partition, inFile []*plan.Column) int {
	if s.byName(p) {
		name := s.Table.Columns[i].Name
		if p.Storage.Format == "parquet" && !slices.Contains(Names(p.Columns), name) {
			return -1
		}
		return slices.IndexFunc(inFile, func(column *plan.Column) bool { return strings.EqualFold(column.Name, name) })
	}
	if i < min(len(p.Columns), len(inFile)) {
		return i
	}
	return -1
}

func keyOfFile(files []dataFile, key int, t types.Type, fileIndex plan.Expr) plan.Expr {
	values, same := make([]any, len(files)), true
	for i, f := range files {
		values[i], same = f.keys[key], same && f.partition.Values[key] == files[0].partition.Values[key]
	}
	if same {
		return &plan.Const{Value: values[0], T: t}
	}
	return plan.NewCall(plan.Index, t, &plan.Const{Value: values, T: types.Array(t)}, fileIndex)
}
