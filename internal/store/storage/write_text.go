package storage

import (
	"context"
	"path/filepath"
	"strconv"

	"github.com/gulisql/gulisql/internal/compile/plan"
	"github.com/gulisql/gulisql/internal/hive/vector"
	"github.com/gulisql/gulisql/internal/store/partfiles"
	"github.com/gulisql/gulisql/internal/store/serde"
)

// writeText writes the rows, whose last value is the number of their file if there is a splitter.
func (w Writer) writeText(ctx context.Context, rel plan.Rel, split *splitter) (files []File, rows int64, err error) {
	columns := plan.Schema(rel.Columns())
	set := partfiles.New(w.Dir, nil)
	if split != nil {
		columns = columns[:len(columns)-1]
	} else if err := set.Write("0", nil); err != nil {
		return nil, 0, err
	}
	format, err := serde.New(w.Storage, w.Properties, columns)
	if err != nil {
		return nil, 0, err
	}
	if err := format.CheckWritable(); err != nil {
		return nil, 0, err
	}
	cursor, err := w.Engine.Query(ctx, rel)
	if err != nil {
		return nil, 0, err
	}
	var line []byte
	err = vector.EachRow(cursor, func(row []any) (err error) {
		name := "0"
		if rows++; split != nil {
			name = strconv.FormatInt(row[len(columns)].(int64), 10)
		}
		if line, err = format.AppendRow(line[:0], row[:len(columns)]); err != nil {
			return err
		}
		return set.Write(name, line)
	})
	if err != nil {
		return nil, 0, err
	}
	if files = []File{{}}; split != nil {
		files = split.files
	}
	for number := range files {
		files[number].Path = filepath.Join(w.Dir, strconv.Itoa(number))
	}
	return files, rows, set.Flush()
}
