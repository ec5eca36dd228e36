package plan

import "io"

// Values is a relation of rows that are already in memory.
func Values(columns []*Column, rows [][]any) *Rows {
	open := func([]bool) (RowReader, error) { return &valuesReader{rows}, nil }
	return &Rows{Cols: columns, Open: open, Estimate: int64(len(rows))}
}

type valuesReader struct{ rest [][]any }

func (r *valuesReader) Next(row []any) error {
	if len(r.rest) == 0 {
		return io.EOF
	}
	copy(row, r.rest[0])
	r.rest = r.rest[1:]
	return nil
}

func (*valuesReader) Close() error { return nil }
