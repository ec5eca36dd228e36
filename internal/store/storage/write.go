package storage

import (
	"cmp"
	"context"
	"fmt"
	"os"
	"path/filepath"
	"strconv"
	"sync"

	"github.com/gulisql/gulisql/catalog"
	"github.com/gulisql/gulisql/internal/compile/emit"
	"github.com/gulisql/gulisql/internal/compile/function"
	"github.com/gulisql/gulisql/internal/compile/plan"
	"github.com/gulisql/gulisql/internal/engine/duck"
	"github.com/gulisql/gulisql/internal/hive/hivepath"
	"github.com/gulisql/gulisql/internal/hive/types"
	"github.com/gulisql/gulisql/internal/hive/value"
	"github.com/gulisql/gulisql/internal/hive/vector"
)

// Writer turns the rows of a relation into files, one for each partition and bucket that has rows.
type Writer struct {
	Engine *duck.Client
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
	Path      string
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
	split := &splitter{keys: keys, nullName: cmp.Or(w.NullName, hivepath.DefaultPartition), admit: w.Admit, numbers: map[string]int64{}, partitions: map[string]bool{}}
	if w.Keys > 0 || w.Storage.BucketCount > 1 {
		project.Defs = append(project.Defs, plan.Define("file", split.number(bucket)))
	} else {
		split = nil
	}
	if IsText(w.Storage) {
		return w.writeText(ctx, project, split)
	}
	return w.writeParquet(ctx, project, split)
}

// splitter numbers the files as the engine meets their first rows.
type splitter struct {
	keys     []*plan.Column
	nullName string
	admit    func(count int) error

	mutex      sync.Mutex
	files      []File
	numbers    map[string]int64
	partitions map[string]bool
}

func (s *splitter) number(bucket plan.Expr) plan.Expr {
	args := []plan.Expr{bucket}
	for _, key := range s.keys {
		args = append(args, key)
	}
	return &plan.Go{Name: "file_number", Args: args, T: types.Int, Volatile: true, SeesBytes: true, Kernel: vector.OfValues(s.fileOf)}
}

func (s *splitter) fileOf(args []any) (any, error) {
	var room [128]byte
	id := room[:0]
	for i, key := range s.keys {
		text := cmp.Or(PartitionText(args[i+1], key.T), s.nullName)
		id = append(append(strconv.AppendInt(id, int64(len(text)), 10), ':'), text...)
	}
	partition := len(id)
	id = strconv.AppendInt(id, args[0].(int64), 10)
	s.mutex.Lock()
	defer s.mutex.Unlock()
	if number, known := s.numbers[string(id)]; known {
		return number, nil
	}
	if value.HasStrayBytes(args) {
		return nil, fmt.Errorf("a partition's value holds %w, which cannot name a folder", value.ErrStrayBytes)
	}
	if s.partitions[string(id[:partition])] = true; s.admit != nil {
		if err := s.admit(len(s.partitions)); err != nil {
			return nil, err
		}
	}
	file := File{Bucket: int(args[0].(int64))}
	for i, key := range s.keys {
		file.Partition = append(file.Partition, cmp.Or(PartitionText(args[i+1], key.T), s.nullName))
	}
	s.numbers[string(id)], s.files = int64(len(s.files)), append(s.files, file)
	return s.numbers[string(id)], nil
}

func (w Writer) writeParquet(ctx context.Context, rel plan.Rel, split *splitter) ([]File, int64, error) {
	target := emit.ParquetTarget{Path: filepath.Join(w.Dir, "rows"), Codec: w.codec(), Split: split != nil}
	rows, err := w.Engine.CopyParquet(ctx, rel, target, func() error { return os.RemoveAll(target.Path) })
	if err != nil || split == nil {
		return []File{{Path: target.Path}}, rows, err
	}
	var files []File
	for number, file := range split.files {
		// DuckDB starts another file for a partition when it has too many open.
		folder := filepath.Join(target.Path, fmt.Sprint(emit.SplitPrefix, number))
		entries, err := os.ReadDir(folder)
		if err != nil {
			return nil, 0, err
		}
		for _, entry := range entries {
			file.Path = filepath.Join(folder, entry.Name())
			files = append(files, file)
		}
	}
	return files, rows, nil
}
