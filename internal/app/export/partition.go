package export

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/gulisql/gulisql/internal/hive/types"
	"github.com/gulisql/gulisql/internal/hive/value"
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
	if p.keys, err = findKeys(columns, p.by); err != nil {
		return err
	}
	for i, column := range columns {
		if !slices.Contains(p.keys, i) {
			p.data, p.written = append(p.data, i), append(p.written, column)
		}
	}
	p.values, p.fields = make([]string, len(p.keys)), make([]any, len(p.data))
	return nil
}

// findKeys returns the positions of the partition columns.
func findKeys(columns []types.Column, partitionBy []string) ([]int, error) {
	names := make([]string, len(columns))
	for i, column := range columns {
		names[i] = strings.ToLower(column.Name)
	}
	var keys []int
	for _, name := range partitionBy {
		i := slices.Index(names, strings.ToLower(name))
		switch {
		case i < 0:
			return nil, fmt.Errorf("cannot partition by %q: the columns are %s", name, strings.Join(names, ", "))
		case slices.Contains(names[i+1:], names[i]):
			return nil, fmt.Errorf("cannot partition by %s: two columns have that name", name)
		case slices.Contains(keys, i):
			return nil, fmt.Errorf("cannot partition by %s twice", name)
		case !columns[i].Type.IsPrimitive() || columns[i].Type.Kind == types.KindBinary:
			return nil, fmt.Errorf("cannot partition by %s: a value of type %s cannot name a folder", name, columns[i].Type)
		}
		keys = append(keys, i)
	}
	if len(keys) == len(columns) {
		return nil, errors.New("cannot partition by every column: none would be left for the files")
	}
	return keys, nil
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
