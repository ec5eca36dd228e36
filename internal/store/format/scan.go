package format

import (
	"context"
	"fmt"
	"slices"
	"time"

	"github.com/gulisql/gulisql/internal/compile/plan"
	"github.com/gulisql/gulisql/internal/hive/notice"
	"github.com/gulisql/gulisql/internal/hive/types"
	"github.com/gulisql/gulisql/internal/hive/vector"
	"github.com/gulisql/gulisql/internal/store/format/acid"
)

// Scan asks for the rows of files that share a format and a layout.
type Scan struct {
	Layout
	Files []File
	// Table has the table's present columns. Those of the layout may be older.
	Table []*plan.Column
	// Hints hold for every row that matters. The engine tests them again, so a format is free to ignore them.
	Hints []plan.Expr
	// Zone is the session's, in which an instant is shown.
	Zone *time.Location
	// Notices takes word of what is read as NULL for a reason that the user may not know. It may be nil.
	Notices   *notice.List
	TableName string
	// OnLack, if set, is given a way to ask which columns the files lack.
	OnLack func(Lack)
	// OnStrays is given a way to find the first bytes that are not UTF-8, which returns their file and line, or "".
	OnStrays func(find func(context.Context) string)
}

// OffsetColumn is the virtual column that says at which byte of its file a row begins.
var OffsetColumn = types.Column{Name: "block__offset__inside__file", Type: types.Bigint}

// NoOffsets is the error for a file that cannot give it.
func NoOffsets(file string) error {
	return fmt.Errorf("%s is supported only for uncompressed lines of UTF-8, which %s does not hold; "+
		"to number its rows, use row_number()", OffsetColumn.Name, file)
}

// File is a file to read, which is not empty.
type File struct {
	Path string
	Name string // by which the user knows it
	Size int64
	// Stop, if it is not 0, leaves out the lines of plain text that start after this byte.
	Stop int64
	// Acid is set for a file that counts among Hive's base and delta folders.
	Acid *acid.File
	// Glanced is what its format's Glance gave to Identify.
	Glanced any
	// AsWritten has the file read as its writer meant it, where Hive would give NULL or a bare number.
	// Format.Columns then keeps the capitals of the names.
	AsWritten bool
}

// Rows makes a relation of the files that Go reads, in parallel. It has the columns that the splits fill,
// and then the place of the row and that of the file. estimate is a guess at the number of rows.
func (s Scan) Rows(columns []types.Column, estimate int64, splitsOf func(File) ([]vector.Split, error)) *plan.Rows {
	columns = append(slices.Clip(columns), types.Column{Name: "place", Type: types.Bigint}, types.Column{Name: "file", Type: types.Bigint})
	open := func(wanted []bool) (vector.Rows, error) {
		var all []vector.Split
		for place, file := range s.Files {
			splits, err := splitsOf(file)
			if err != nil {
				return nil, err
			}
			for _, split := range splits {
				all = append(all, numbered(split, int64(len(all))<<36, int64(place)))
			}
		}
		return vector.ReadSplits(columns, wanted, all), nil
	}
	all := plan.NewColumns(columns)
	return &plan.Rows{Cols: all, Open: open, Estimate: estimate, Place: all[len(all)-2], Strays: true}
}

// numbered fills the last two columns for a split.
func numbered(split vector.Split, row, place int64) vector.Split {
	return func(batch *vector.Batch, send func() error) error {
		fill := func() {
			row = countUp(batch.Columns[len(batch.Columns)-2], batch.Rows, row, 1)
			countUp(batch.Columns[len(batch.Columns)-1], batch.Rows, place, 0)
		}
		defer fill()
		return split(batch, func() error {
			fill()
			return send()
		})
	}
}

// countUp fills a column, if that is wanted, up to so many rows. It returns the next number.
func countUp(column *vector.Vector, rows int, number, step int64) int64 {
	if column == nil {
		return number
	}
	numbers := vector.AddCells[int64](column, max(rows-column.Len(), 0))
	for i := range numbers {
		numbers[i], number = number, number+step
	}
	return number
}

// GuessRows is enough for the engine to tell a small table from a large one.
func (s Scan) GuessRows() int64 {
	const bytesInAField = 10
	var size int64
	for _, file := range s.Files {
		size += file.Size
	}
	return 1 + size/int64(bytesInAField*len(s.Columns))
}

// Places returns, for each of the table's columns, its place among those of a file, or -1.
func (s Scan) Places(inFile []string, byName bool) []int {
	places := slices.Repeat([]int{-1}, len(s.Table))
	for i, column := range s.Table {
		switch {
		case !byName && i < min(len(s.Columns), len(inFile)):
			places[i] = i
		case byName && (!s.Declared.ByName || s.Declared.OwnSchema || slices.ContainsFunc(s.Columns, func(c types.Column) bool { return c.Name == column.Name })):
			if places[i] = i; i >= len(inFile) || inFile[i] != column.Name { // two may differ only in their case
				places[i] = slices.Index(inFile, column.Name)
			}
		}
	}
	return places
}
