package table

import (
	"cmp"
	"context"
	"fmt"

	"github.com/gulisql/gulisql/catalog"
	"github.com/gulisql/gulisql/internal/compile/function"
	"github.com/gulisql/gulisql/internal/compile/plan"
	"github.com/gulisql/gulisql/internal/hive/hivepath"
	"github.com/gulisql/gulisql/internal/hive/types"
	"github.com/gulisql/gulisql/internal/store/format"
)

// Writer turns the rows of a relation into files, one for each partition and bucket that has rows.
type Writer struct {
	Engine format.Engine
	// Dir is an empty folder for the files.
	Dir        string
	Storage    catalog.Storage
	Properties map[string]string
	// Keys is how many columns at the end of the relation are no data, but say which partition a row goes to.
	Keys int
	// NullName stands for a key that is NULL or empty, if that is not hivepath.DefaultPartition.
	NullName string
	// Ending is added to the names of text files.
	Ending string
	// Admit is told of each new partition, with their number so far, and may refuse it. It may be nil.
	Admit func(count int) error
}

// File is a written file.
type File struct {
	Arrival            // under the name that Hive would give it
	Partition []string // the values of the Writer's Keys
	Bucket    int
}

// Write writes the rows, and returns the files in the order of their first rows, and the number of rows.
func (w Writer) Write(ctx context.Context, rel plan.Rel) ([]File, int64, error) {
	columns := rel.Columns()
	data, keys := columns[:len(columns)-w.Keys], columns[len(columns)-w.Keys:]
	named := func(name string) plan.Expr {
		for _, column := range data {
			if column.Name == name {
				return column
			}
		}
		return &plan.Const{T: types.Void}
	}
	if sorted := w.Storage.SortColumns; len(sorted) > 0 {
		sort := &plan.Sort{Input: rel}
		for _, key := range sorted {
			sort.Keys = append(sort.Keys, plan.SortKey{Expr: named(key.Name), Desc: key.Descending, NullsFirst: !key.Descending})
		}
		rel = sort
	}
	project := &plan.Project{Input: rel}
	for _, column := range data {
		project.Defs = append(project.Defs, plan.Define(column.Name, column))
	}
	var bucket plan.Expr = &plan.Const{Value: int64(0), T: types.Int}
	if w.Storage.BucketCount > 1 {
		var by []plan.Expr
		for _, name := range w.Storage.BucketColumns {
			by = append(by, named(name))
		}
		bucket = function.Bucket(by, w.Storage.BucketCount)
	}
	job := format.Job{
		Layout: format.Layout{Storage: w.Storage, Properties: w.Properties, Columns: plan.Schema(data)},
		Engine: w.Engine, Rows: project, Dir: w.Dir, Split: w.Keys > 0 || w.Storage.BucketCount > 1,
	}
	split := newSplitter(cmp.Or(w.NullName, hivepath.DefaultPartition), w.Admit)
	if job.Split {
		project.Defs = append(project.Defs, plan.Define("file", split.number(bucket, keys)))
	}
	f := FormatOf(w.Storage)
	written, rows, err := f.Write(ctx, job)
	if err != nil {
		return nil, 0, err
	}
	files := make([]File, len(written))
	for i, file := range written {
		if job.Split {
			files[i] = split.files[file.Number]
		}
		files[i].Arrival = Arrival{file.Path, fmt.Sprintf("%06d_0%s", files[i].Bucket, cmp.Or(f.Ending, w.Ending))}
	}
	return files, rows, nil
}
