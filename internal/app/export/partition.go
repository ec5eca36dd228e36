package export

import (
	"errors"
	"fmt"
	"unicode/utf8"

	"github.com/gulisql/gulisql/internal/hive/types"
	"github.com/gulisql/gulisql/internal/hive/value"
	"github.com/gulisql/gulisql/internal/store/table"
)

// partitioner says which file each row of one result goes to. Partition columns go into the names, not the rows.
type partitioner struct {
	by   []string
	name func(keys, values []string) string

	columns, written []types.Column
	keys, data       []int // positions in a row
	rows             int64

	// The last row's partition and its file, which the next row often shares.
	values []string
	file   string
	fields []any
}

func (p *partitioner) begin(columns []types.Column) (err error) {
	if p.columns != nil {
		return errors.New("the last statement gives several results, and an export takes one")
	}
	p.columns = columns
	if p.data, p.keys, err = table.SplitKeys(columns, p.by); err != nil {
		return err
	}
	for _, i := range p.data {
		p.written = append(p.written, columns[i])
	}
	p.values, p.fields = make([]string, len(p.keys)), make([]any, len(p.data))
	return nil
}

// route returns a row's file and the values to write there, which last until the next call.
func (p *partitioner) route(row []any) (file string, fields []any, err error) {
	p.rows++
	for i, position := range p.data {
		p.fields[i] = row[position]
	}
	for i, position := range p.keys {
		text := "" // NULL shares the default partition with the empty string
		if v := row[position]; v != nil {
			text = value.Text(v, p.columns[position].Type)
		}
		if text != p.values[i] {
			if !utf8.ValidString(text) {
				return "", nil, fmt.Errorf("row %d: %s holds %w, which cannot name a folder", p.rows, p.by[i], value.ErrStrayBytes)
			}
			p.values[i], p.file = text, ""
		}
	}
	if p.file == "" {
		p.file = p.name(p.by, p.values)
	}
	return p.file, p.fields, nil
}
