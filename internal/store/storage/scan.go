package storage

import (
	"context"
	"os"
	"slices"

	"github.com/gulisql/gulisql/catalog"
	"github.com/gulisql/gulisql/internal/compile/plan"
	"github.com/gulisql/gulisql/internal/engine/duck"
	"github.com/gulisql/gulisql/internal/hive/types"
	"github.com/gulisql/gulisql/internal/hive/value"
	"github.com/gulisql/gulisql/internal/hive/vector"
)

// Scan reads one table.
type Scan struct {
	Engine *duck.Client
	Table  *catalog.Table
	// Cols are the table's columns, its partition keys, and FileColumn.
	Cols []*plan.Column
	// Display gives the name by which the user knows a file.
	Display func(path string) string
	// Files lists the files of a partition, or of the table if that is nil.
	Files func(*catalog.Partition) ([]string, error)
	// NullName is the value of the partitions that hold the rows with no key.
	NullName string
	// ReadsText is given a way to find the table's first bytes that are not UTF-8, which returns advice on them or "".
	ReadsText func(advise func(context.Context) string)
}

// dataFile is one file of a table, with the partition that it lies in.
type dataFile struct {
	path      string
	partition *catalog.Partition
	keys      []any
}

// Keys are the columns of the partition keys.
func (s Scan) Keys() []*plan.Column { return s.Cols[len(s.Table.Columns) : len(s.Cols)-1] }

// Open returns the rows of the partitions in which the conditions can hold.
func (s Scan) Open(ctx context.Context, conditions []plan.Expr) (plan.Rel, error) {
	files, err := s.files(ctx, conditions)
	if err != nil {
		return nil, err
	}
	files = slices.DeleteFunc(files, isEmpty)
	union := &plan.SetOp{Op: "UNION ALL", Cols: plan.NewColumns(plan.Schema(s.Cols))}
	for len(files) > 0 {
		open := s.openParquet
		if IsText(files[0].partition.Storage) {
			open = s.openText
		}
		rel, taken, err := open(ctx, files)
		if err != nil {
			return nil, err
		}
		union.Inputs, files = append(union.Inputs, rel), files[taken:]
	}
	switch len(union.Inputs) {
	case 0:
		return plan.Values(union.Cols, nil), nil
	case 1:
		return union.Inputs[0], nil
	}
	return union, nil
}

// isEmpty finds the files without a byte that Hadoop leaves in tables of any format.
func isEmpty(file dataFile) bool {
	info, err := os.Stat(file.path)
	return err == nil && info.Size() == 0
}

func (s Scan) files(ctx context.Context, conditions []plan.Expr) (files []dataFile, err error) {
	t := s.Table
	if len(t.PartitionKeys) == 0 {
		paths, err := s.Files(nil)
		whole := &catalog.Partition{Columns: t.Columns, Storage: t.Storage}
		for _, path := range paths {
			files = append(files, dataFile{path: path, partition: whole})
		}
		return files, err
	}
	rows, err := s.prune(ctx, conditions)
	for _, row := range rows {
		partition := &t.Partitions[row[0].(int64)]
		paths, err := s.Files(partition)
		if err != nil {
			return nil, err
		}
		for _, path := range paths {
			files = append(files, dataFile{path, partition, row[1:]})
		}
	}
	return files, err
}

// prune returns the index and the key values of each partition that the conditions allow.
func (s Scan) prune(ctx context.Context, conditions []plan.Expr) (kept [][]any, err error) {
	keys := s.Keys()
	rows := make([][]any, len(s.Table.Partitions))
	for i, partition := range s.Table.Partitions {
		rows[i] = append(make([]any, 0, 1+len(keys)), int64(i))
		for k, text := range partition.Values {
			rows[i] = append(rows[i], PartitionValue(text, keys[k].T))
		}
	}
	condition := plan.Implied(plan.And(conditions...), keys)
	if condition == plan.True {
		return rows, nil
	}
	if rows, err = s.dropNullPartitions(ctx, rows, condition); err != nil || len(rows) < 2 {
		return rows, err
	}
	kept, err = s.partitionsWhere(ctx, rows, condition)
	slices.SortFunc(kept, func(a, b []any) int { return int(a[0].(int64) - b[0].(int64)) })
	return kept, err
}

// dropNullPartitions follows Hive's pruner, which takes NullName for NULL, although a row shows it as a value.
// So IS NOT NULL leaves such a partition out, and IS NULL does not find it.
func (s Scan) dropNullPartitions(ctx context.Context, rows [][]any, condition plan.Expr) ([][]any, error) {
	var nulled [][]any
	for i, row := range rows {
		if values := s.Table.Partitions[i].Values; slices.Contains(values, s.NullName) {
			row = slices.Clone(row)
			for k, text := range values {
				row[1+k] = value.OrNull(row[1+k], text != s.NullName)
			}
			nulled = append(nulled, row)
		}
	}
	if nulled == nil {
		return rows, nil
	}
	dropped, err := s.partitionsWhere(ctx, nulled, plan.Test(plan.Not, condition))
	for _, row := range dropped {
		rows[row[0].(int64)] = nil
	}
	return slices.DeleteFunc(rows, func(row []any) bool { return row == nil }), err
}

func (s Scan) partitionsWhere(ctx context.Context, rows [][]any, condition plan.Expr) (found [][]any, err error) {
	columns := append([]*plan.Column{{Name: "partition", T: types.Bigint}}, s.Keys()...)
	cursor, err := s.Engine.Query(ctx, &plan.Filter{Input: plan.Values(columns, rows), Cond: condition})
	if err != nil {
		return nil, err
	}
	err = vector.EachRow(cursor, func(row []any) error {
		found = append(found, slices.Clone(row))
		return nil
	})
	return found, err
}
