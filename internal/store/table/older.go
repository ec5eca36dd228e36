package table

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"time"

	"github.com/gulisql/gulisql/catalog"
	"github.com/gulisql/gulisql/internal/compile/plan"
	"github.com/gulisql/gulisql/internal/hive/types"
	"github.com/gulisql/gulisql/internal/hive/vector"
	"github.com/gulisql/gulisql/internal/store/format"
)

// PlaceColumn tells the rows of an OlderFile apart, in the same way in every scan. No statement can name it.
var PlaceColumn = types.Column{Name: "Place", Type: types.Bigint}

// OlderFile has other columns than its table has now. So it may hold data that a scan does not give, or not exactly.
type OlderFile struct {
	file   format.File
	format *format.Format
	row    types.Type
}

// Older returns nil for a file all of whose data a scan of the table gives.
func Older(t *catalog.Table, path, name string) (*OlderFile, error) {
	file := format.File{Path: path, Name: name}
	f, err := Identify(&file, t.Storage, false)
	if err != nil {
		return nil, fmt.Errorf("%s %w", name, err)
	} else if f.Columns == nil || f.OwnSchema {
		return nil, fmt.Errorf("%s is %s, whose rows cannot be changed", name, f.Name)
	}
	older := &OlderFile{file: file, format: f}
	if older.row, err = f.Columns(older.file); err != nil {
		return nil, err
	}
	columns, err := Columns(t.Columns)
	if err != nil {
		return nil, err
	}
	present := format.RowType(columns[:min(len(columns), len(older.row.Members))])
	if f == FormatOf(t.Storage) && older.row.Equal(present) {
		return nil, nil
	}
	return older, nil
}

// CopyWithout writes a file again with its own columns, less the rows at some places. It gives no file for no rows.
func (w Writer) CopyWithout(
	ctx context.Context, f *OlderFile, places map[int64]bool, zone *time.Location,
) ([]Arrival, error) {
	columns := format.ColumnsOf(f.row)
	rel, _, err := f.format.Scan(ctx, format.Scan{
		Layout: format.Layout{Declared: f.format, Properties: w.Properties, Columns: columns},
		Files:  []format.File{f.file}, Table: plan.NewColumns(columns), Zone: zone,
	})
	if err != nil {
		return nil, err
	}
	read := rel.Columns()
	kernel := vector.Map1(func(place int64) (bool, bool) { return !places[place], true })
	stays := &plan.Go{Name: "stays", Kernel: kernel, Args: []plan.Expr{read[len(read)-1]}, T: types.Boolean, Own: true}
	storage := catalog.Storage{Format: f.format.StoredAs[0].Name}
	copier := Writer{Engine: w.Engine, Storage: storage, Properties: w.Properties}
	if copier.Dir, err = os.MkdirTemp(w.Dir, "copy"); err != nil {
		return nil, err
	}
	files, rows, err := copier.Write(ctx, plan.Select(&plan.Filter{Input: rel, Cond: stays}, read[:len(columns)]))
	if err != nil || rows == 0 {
		return nil, err
	}
	return []Arrival{{files[0].Path, filepath.Base(f.file.Path)}}, nil
}
