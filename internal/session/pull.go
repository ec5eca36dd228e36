package session

import (
	"cmp"
	"context"
	"io"
	"slices"

	"github.com/gulisql/gulisql/internal/hive/types"
	"github.com/gulisql/gulisql/internal/hive/value"
	"github.com/gulisql/gulisql/internal/hive/vector"
)

// pullFromServer makes a cursor of the rows that a server pushes.
func (s *Session) pullFromServer(ctx context.Context, text string) (vector.Rows, error) {
	ctx, stop := context.WithCancel(ctx)
	f := &feed{ctx: ctx, columns: make(chan []types.Column, 1), rows: make(chan []any, 1024)}
	var failure error
	go func() {
		failure = s.server.Execute(ctx, text, f)
		close(f.columns)
		close(f.rows)
	}()
	columns, begun := <-f.columns
	if !begun {
		stop()
		return nil, failure
	}
	return vector.Pull(columns, nil, func(row []any) error {
		next, more := <-f.rows
		if copy(row, next); !more {
			return cmp.Or(failure, io.EOF)
		}
		return nil
	}, func() error {
		stop()
		for range f.rows {
		}
		return nil
	}), nil
}

type feed struct {
	value.Discard
	ctx     context.Context
	columns chan []types.Column
	rows    chan []any
}

func (f *feed) Begin(columns []types.Column) error {
	f.columns <- columns
	return nil
}

func (f *feed) Row(row []any) error {
	select {
	case f.rows <- slices.Clone(row):
		return nil
	case <-f.ctx.Done():
		return f.ctx.Err()
	}
}
