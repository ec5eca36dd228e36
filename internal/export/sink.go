package export

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/gulisql/gulisql/internal/output"
	"github.com/gulisql/gulisql/internal/partfiles"
	"github.com/gulisql/gulisql/internal/types"
	"github.com/gulisql/gulisql/internal/value"
)

// fileSink writes one result to the files of its partitions. Partition columns go into the names, not the rows.
type fileSink struct {
	dir         string
	format      lineFormat
	partitionBy []string

	columns    []types.Column
	keys, data []int // positions in a row
	lines      output.Lines
	files      *partfiles.Set
	rows       int64

	// The last row's partition and its file, which the next row often shares.
	values []string
	file   string

	fields []any
	line   []byte
}

func (s *fileSink) Begin(columns []types.Column) (err error) {
	if s.columns != nil {
		return errors.New("the last statement gives several results, and an export takes one")
	}
	s.columns = columns
	if s.keys, err = findKeys(columns, s.partitionBy); err != nil {
		return err
	}
	var written []types.Column
	for i, column := range columns {
		if !slices.Contains(s.keys, i) {
			s.data, written = append(s.data, i), append(written, column)
		}
	}
	if s.lines, err = s.format.lines(written); err != nil {
		return err
	}
	s.values, s.fields = make([]string, len(s.keys)), make([]any, len(s.data))
	s.files = partfiles.New(s.dir, s.lines.Header)
	if len(s.keys) == 0 {
		return s.files.Write(s.format.file(nil, nil), nil) // no rows still make a file
	}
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

func (s *fileSink) Row(row []any) error {
	s.rows++
	for i, position := range s.data {
		s.fields[i] = row[position]
	}
	s.line = s.lines.Append(s.line[:0], s.fields)
	if s.format.check != nil {
		if err := s.format.check(s.line, len(s.fields)); err != nil {
			return fmt.Errorf("row %d: %w, which this format cannot write; use parquet, csv, tsv or jsonl", s.rows, err)
		}
	}
	s.line = append(s.line, '\n')
	return s.files.Write(s.fileOf(row), s.line)
}

func (s *fileSink) fileOf(row []any) string {
	for i, position := range s.keys {
		text := "" // NULL shares the default partition with the empty string
		if v := row[position]; v != nil {
			text = value.Text(v, s.columns[position].Type)
		}
		if text != s.values[i] {
			s.values[i], s.file = text, ""
		}
	}
	if s.file == "" {
		s.file = s.format.file(s.partitionBy, s.values)
	}
	return s.file
}

func (s *fileSink) End() error { return s.files.Flush() }
