package format

import (
	"context"
	"errors"
	"io"

	"github.com/gulisql/gulisql/internal/compile/plan"
	"github.com/gulisql/gulisql/internal/hive/vector"
)

// Job asks for rows to be written.
type Job struct {
	Layout
	Engine Engine
	// Rows has the layout's columns. With Split it has one more: the number of the row's file, counted from 0 without gaps.
	// Without Split there is one file, even if there are no rows.
	Rows  plan.Rel
	Split bool
	// Dir is an empty folder for the files.
	Dir string
}

// Written is a file that a job has made. Several may share a number.
type Written struct {
	Number int
	Path   string
}

// EachBatch runs the job's query, hands write the rows of one file at a time, and returns the number of rows.
func (j Job) EachBatch(ctx context.Context, write func(file int, batch *vector.Batch) error) (rows int64, err error) {
	cursor, err := j.Engine.Query(ctx, j.Rows)
	if err != nil {
		return 0, err
	}
	defer func() { err = errors.Join(err, cursor.Close()) }()
	spread := spreader{part: vector.NewBatch(j.Columns)}
	for {
		batch, err := cursor.Next()
		switch {
		case errors.Is(err, io.EOF):
			return rows, nil
		case err == nil && j.Split:
			err = spread.batch(batch, write)
		case err == nil:
			err = write(0, batch)
		}
		if err != nil {
			return 0, err
		}
		rows += int64(batch.Rows)
	}
}

// spreader sorts the rows of a batch by their files.
type spreader struct {
	part   *vector.Batch
	rowsOf [][]int
	files  []int
}

func (s *spreader) batch(batch *vector.Batch, write func(file int, batch *vector.Batch) error) error {
	s.files = s.files[:0]
	for row, file := range batch.Columns[len(s.part.Columns)].Ints {
		for int(file) >= len(s.rowsOf) {
			s.rowsOf = append(s.rowsOf, nil)
		}
		if s.rowsOf[file] = append(s.rowsOf[file], row); len(s.rowsOf[file]) == 1 {
			s.files = append(s.files, int(file))
		}
	}
	for _, file := range s.files {
		for i, column := range s.part.Columns {
			for _, row := range s.rowsOf[file] {
				column.AddRow(batch.Columns[i], row)
			}
		}
		s.part.Rows, s.rowsOf[file] = len(s.rowsOf[file]), s.rowsOf[file][:0]
		err := write(file, s.part)
		if s.part.Reset(); err != nil {
			return err
		}
	}
	return nil
}
