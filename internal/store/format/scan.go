package format

import (
	"context"
	"slices"
	"strings"

	"github.com/gulisql/gulisql/internal/compile/plan"
	"github.com/gulisql/gulisql/internal/hive/types"
	"github.com/gulisql/gulisql/internal/hive/vector"
)

// Scan asks for the rows of files that share a format and a layout.
type Scan struct {
	Layout
	Engine Engine
	Files  []File
	// Table has the table's present columns. Those of the layout may be older.
	Table []*plan.Column
	// Conditions hold for every row that matters. The engine tests them again, so a format is free to ignore them.
	Conditions []plan.Expr
	// OnStrays is given a way to find the first bytes that are not UTF-8, which returns their file and line, or "".
	OnStrays func(find func(context.Context) string)
}

// File is a file to read, which is not empty.
type File struct {
	Path string
	Name string // by which the user knows it
	Size int64
}

// Rows makes a relation of the files that Go reads, in parallel. It has the columns that the splits fill,
// and then the place of the file. estimate is a guess at the number of rows.
func (s Scan) Rows(columns []types.Column, estimate int64, splitsOf func(File) ([]vector.Split, error)) *plan.Rows {
	columns = append(slices.Clip(columns), types.Column{Name: "file", Type: types.Bigint})
	open := func(wanted []bool) (vector.Rows, error) {
		var all []vector.Split
		for place, file := range s.Files {
			splits, err := splitsOf(file)
			if err != nil {
				return nil, err
			}
			for _, split := range splits {
				all = append(all, numbered(split, int64(place)))
			}
		}
		return vector.ReadSplits(columns, wanted, all), nil
	}
	return &plan.Rows{Cols: plan.NewColumns(columns), Open: open, Estimate: estimate, Strays: true}
}

// numbered fills the last column for a split.
func numbered(split vector.Split, place int64) vector.Split {
	return func(batch *vector.Batch, send func() error) error {
		fill := func() {
			for places := batch.Columns[len(batch.Columns)-1]; places != nil && places.Len() < batch.Rows; {
				places.AddInt(place)
			}
		}
		defer fill()
		return split(batch, func() error {
			fill()
			return send()
		})
	}
}

// ByName reports whether Hive finds a column in a file by its name. Else its position counts.
func (l Layout) ByName() bool {
	return l.Storage.Format == "avro" ||
		l.Storage.Format == "parquet" && !strings.EqualFold(l.Properties["parquet.column.index.access"], "true")
}

// Find returns the place of the table's column i among a file's, or -1.
func (s Scan) Find(i int, inFile []*plan.Column) int {
	if !s.ByName() {
		if i < min(len(s.Columns), len(inFile)) {
			return i
		}
		return -1
	}
	name := s.Table[i].Name
	if s.Storage.Format == "parquet" && !slices.ContainsFunc(s.Columns, func(column types.Column) bool { return column.Name == name }) {
		return -1
	}
	return slices.IndexFunc(inFile, func(column *plan.Column) bool { return strings.EqualFold(column.Name, name) })
}

// Comparison says that a column is Op to a value, which has the column's type and is not NULL.
type Comparison struct {
	Op    plan.Op // Equals, Less, LessOrEqual, Greater or GreaterOrEqual
	Value any
}

var mirrored = map[plan.Op]plan.Op{
	plan.Equals: plan.Equals, plan.Less: plan.Greater, plan.LessOrEqual: plan.GreaterOrEqual,
	plan.Greater: plan.Less, plan.GreaterOrEqual: plan.LessOrEqual,
}

// Comparisons returns the conditions on the table's column i by which a format with statistics can skip rows.
func (s Scan) Comparisons(i int) (found []Comparison) {
	column := s.Table[i]
	for _, condition := range plan.Conjuncts(plan.And(s.Conditions...)) {
		call, ok := condition.(*plan.Call)
		if !ok || mirrored[call.Op] == "" {
			continue
		}
		for side, op := range []plan.Op{call.Op, mirrored[call.Op]} {
			constant, ok := call.Args[1-side].(*plan.Const)
			if ok && call.Args[side] == plan.Expr(column) && constant.Value != nil && constant.T.Equal(column.T) {
				found = append(found, Comparison{op, constant.Value})
			}
		}
	}
	return found
}
