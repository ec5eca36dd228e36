package table

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"reflect"
	"slices"
	"time"

	"github.com/gulisql/gulisql/catalog"
	"github.com/gulisql/gulisql/internal/compile/plan"
	"github.com/gulisql/gulisql/internal/hive/cores"
	"github.com/gulisql/gulisql/internal/hive/notice"
	"github.com/gulisql/gulisql/internal/hive/types"
	"github.com/gulisql/gulisql/internal/hive/value"
	"github.com/gulisql/gulisql/internal/hive/vector"
	"github.com/gulisql/gulisql/internal/store/format"
)

// Scan reads one table.
type Scan struct {
	Engine Engine
	Table  *catalog.Table
	// Cols are the table's columns, its partition keys, perhaps format.OffsetColumn, FileColumn,
	// and perhaps PlaceColumn.
	Cols []*plan.Column
	// Display gives the name by which the user knows a file.
	Display func(path string) string
	// Files lists the files of a partition, or of the table if that is nil. It gives only their Path and Acid.
	Files func(*catalog.Partition) ([]format.File, error)
	// Only, if it is not nil, has the names of the files to read.
	Only     map[string]bool
	Sample   *plan.Sample
	KeysOnly *plan.KeysOnly
	// Exact is what ExactPart returned.
	Exact plan.Expr
	// NullName is the value of the partitions that hold the rows with no key.
	NullName string
	// Zone, Notices, OnLack and OnStrays are as in format.Scan.
	Zone     *time.Location
	Habits   format.Habits
	Notices  *notice.List
	OnLack   func(format.Lack)
	OnStrays func(find func(context.Context) string)
}

// dataFile is one file of a table, with the partition that it lies in.
type dataFile struct {
	format.File
	format    *format.Format
	partition *catalog.Partition
	keys      []any
}

// Keys are the columns of the partition keys.
func (s Scan) Keys() []*plan.Column {
	return s.Cols[len(s.Table.Columns):][:len(s.Table.PartitionKeys)]
}

// ExactPart returns the part of the conditions that changes which rows the table gives, and so must be obeyed.
// It is nil if they are all only hints. A sample is taken from the partitions that meet it, and it may leave out
// a partition of NULL keys although its rows meet it.
func (s Scan) ExactPart(conditions []plan.Expr) plan.Expr {
	hasNullKey := func(p catalog.Partition) bool { return slices.Contains(p.Values, s.NullName) }
	if s.Sample == nil && !slices.ContainsFunc(s.Table.Partitions, hasNullKey) {
		return nil
	}
	return plan.Implied(plan.And(conditions...), s.Keys())
}

// Open returns the table's rows. It may leave out any for which a hint does not hold.
func (s Scan) Open(ctx context.Context, hints []plan.Expr) (plan.Rel, error) {
	if s.KeysOnly != nil {
		return s.openKeys(ctx, hints)
	}
	files, err := s.files(ctx, hints)
	if err != nil {
		return nil, err
	} else if s.Sample != nil {
		files = sampled(files, *s.Sample)
	}
	union := &plan.SetOp{Op: "UNION ALL", Cols: plan.NewColumns(plan.Schema(s.Cols))}
	for len(files) > 0 {
		rel, taken, err := s.openAlike(ctx, files, hints)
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

// openAlike reads the first files that one scan of their format can take, and says how many those are.
func (s Scan) openAlike(ctx context.Context, files []dataFile, hints []plan.Expr) (plan.Rel, int, error) {
	first, columns := files[0], len(s.Table.Columns)
	layout, err := LayoutOf(first.partition.Storage, s.Table.Properties, first.partition.Columns)
	if err != nil {
		return nil, 0, err
	}
	layout.Habits, layout.Columns = s.Habits, types.ColumnsIn(layout.Columns, s.Zone)
	scan := format.Scan{Layout: layout, Zone: s.Zone, Table: s.Cols[:columns], Hints: hints, OnStrays: s.OnStrays}
	scan.Notices, scan.OnLack, scan.TableName = s.Notices, s.OnLack, Name(s.Table)
	numbered := s.Cols[len(s.Cols)-1].Name == PlaceColumn.Name
	if numbered {
		files, scan.Hints = files[:1], nil
	}
	for _, file := range files {
		if file.format != first.format || !sameLayout(first.partition, file.partition) {
			break
		}
		scan.Files = append(scan.Files, file.File)
	}
	rel, taken, err := first.format.Scan(ctx, scan)
	if err != nil {
		return nil, 0, err
	}
	read := rel.Columns()
	project := plan.Select(rel, read[:columns])
	for k, key := range s.Keys() {
		project.Defs = append(project.Defs, plan.Define(key.Name, keyOfFile(files[:taken], k, key.T, read[columns])))
	}
	if s.Cols[len(project.Defs)].Name == format.OffsetColumn.Name {
		project.Defs = append(project.Defs, plan.Define(format.OffsetColumn.Name, offsets(read[columns:], first)))
	}
	name := vector.Map1(func(place int64) (string, bool) { return files[place].Name, true })
	project.Defs = append(project.Defs, plan.Define(FileColumn.Name, &plan.Go{Name: "file_name", Args: []plan.Expr{read[columns]}, T: types.String, Own: true, Kernel: name}))
	if numbered {
		project.Defs = append(project.Defs, plan.Define(PlaceColumn.Name, read[columns+1]))
	}
	return project, taken, nil
}

// offsets takes the virtual columns that a format gives. If it has no offsets, only their use fails.
func offsets(virtual []*plan.Column, first dataFile) plan.Expr {
	if last := virtual[len(virtual)-1]; last.Name == format.OffsetColumn.Name {
		return last
	}
	refuse := func(int, []*vector.Vector, *vector.Vector) error { return format.NoOffsets(first.Name) }
	return &plan.Go{Name: "no_offsets", Args: []plan.Expr{virtual[0]}, T: types.Bigint, Own: true, Kernel: refuse}
}

func sameLayout(a, b *catalog.Partition) bool {
	return a == b || slices.Equal(a.Columns, b.Columns) && reflect.DeepEqual(a.Storage, b.Storage)
}

// mostListedKeys is the longest list that DuckDB gets to look a file's key up in. It builds that anew for each chunk.
const mostListedKeys = 256

func keyOfFile(files []dataFile, key int, t types.Type, place plan.Expr) plan.Expr {
	values, same := make([]any, len(files)), true
	for i, f := range files {
		values[i], same = f.keys[key], same && f.partition.Values[key] == files[0].partition.Values[key]
	}
	if same {
		return &plan.Const{Value: values[0], T: t}
	}
	if len(files) <= mostListedKeys {
		return plan.NewCall(plan.Index, t, &plan.Const{Value: values, T: types.Array(t)}, place)
	}
	keys := vector.New(t)
	for _, v := range values {
		keys.Add(v)
	}
	lookUp := vector.Each1(func(out *vector.Vector, file int64) error {
		out.AddRow(keys, int(file))
		return nil
	})
	return &plan.Go{Name: "key_of_file", Kernel: lookUp, Args: []plan.Expr{place}, T: t, Own: true}
}

// files lists the files that are not empty, of the partitions that prune keeps.
// It identifies those of one partition while it lists the next.
func (s Scan) files(ctx context.Context, hints []plan.Expr) (files []dataFile, err error) {
	rows := [][]any{nil}
	if len(s.Table.PartitionKeys) > 0 {
		if rows, err = s.prune(ctx, hints); err != nil {
			return nil, err
		}
	}
	listings := make(chan []dataFile, len(rows))
	list := func() {
		defer close(listings)
		for i := 0; i < len(rows) && err == nil; i++ {
			var listed []dataFile
			listed, err = s.filesOf(rows[i])
			listings <- listed
		}
	}
	var unknown error
	cores.Together(list, func() { files, unknown = identifyAll(listings) })
	return files, cmp.Or(err, unknown)
}

func identifyAll(listings <-chan []dataFile) (files []dataFile, _ error) {
	for listed := range listings {
		for file, err := range format.Ahead(listed, dataFile.identified) {
			if err != nil {
				return nil, err
			}
			if file.format != nil {
				files = append(files, file)
			}
		}
	}
	return files, nil
}

// filesOf takes a row of prune's, or nil for a table without partitions.
func (s Scan) filesOf(row []any) (files []dataFile, err error) {
	var listed *catalog.Partition
	next := dataFile{partition: &catalog.Partition{Columns: s.Table.Columns, Storage: s.Table.Storage}}
	if row != nil {
		listed = &s.Table.Partitions[row[0].(int64)]
		next = dataFile{partition: listed, keys: row[1:]}
	}
	found, err := s.Files(listed)
	for _, next.File = range found {
		if next.Name = s.Display(next.Path); s.Only == nil || s.Only[next.Name] {
			files = append(files, next)
		}
	}
	return files, err
}

// identified has no format if the file has no rows.
func (f dataFile) identified() (_ dataFile, err error) {
	if f.format, err = identifyRows(&f.File, f.partition.Storage); err != nil {
		return f, fmt.Errorf("%s %w", f.Name, err)
	}
	return f, nil
}

// identifyRows gives a file its size, and returns its format, or nil if it has no rows.
func identifyRows(file *format.File, storage catalog.Storage) (f *format.Format, err error) {
	switch f, err = Identify(file, storage, false); {
	case err != nil || file.Size == 0:
		return nil, err
	case file.Acid == nil:
		return f, nil
	case !file.Acid.OnlyDeletes:
		file.Size = file.Acid.Size
		return f, nil
	case !f.Transactional:
		return nil, errors.New("lies in a delete_delta folder, and Hive deletes rows only from ORC tables")
	}
	return nil, nil
}

// prune returns the index and the key values of each partition that Exact allows, or else the hints.
func (s Scan) prune(ctx context.Context, hints []plan.Expr) (kept [][]any, err error) {
	keys := s.Keys()
	rows := make([][]any, len(s.Table.Partitions))
	for i, partition := range s.Table.Partitions {
		rows[i] = append(make([]any, 0, 1+len(keys)), int64(i))
		for k, text := range partition.Values {
			rows[i] = append(rows[i], PartitionValue(text, keys[k].T))
		}
	}
	condition := s.Exact
	if condition == nil {
		condition = plan.Implied(plan.And(hints...), keys)
	}
	if condition == plan.True {
		return rows, nil
	}
	if rows, err = s.dropNullPartitions(ctx, rows, condition); err != nil || len(rows) == 0 {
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
