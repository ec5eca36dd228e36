package local

import (
	"cmp"
	"context"
	"errors"
	"io"
	"slices"

	"github.com/gulisql/gulisql/internal/compile/plan"
	"github.com/gulisql/gulisql/internal/engine/statement"
	"github.com/gulisql/gulisql/internal/hive/types"
	"github.com/gulisql/gulisql/internal/hive/value"
	"github.com/gulisql/gulisql/internal/hive/vector"
)

// WriteParquetOf is like WriteParquet, for the result that another engine gives a sink.
func (e *Engine) WriteParquetOf(ctx context.Context, produce func(context.Context, value.Sink) error, dir string, partitionBy []string) (int64, error) {
	producing, stop := context.WithCancel(ctx)
	f := &feed{ctx: producing, columns: make(chan []types.Column, 1), rows: make(chan []any, 1024)}
	go func() {
		f.err = produce(producing, f)
		close(f.columns)
		close(f.rows)
	}()
	defer func() {
		stop()
		for range f.rows { // until the producer has left its engine
		}
	}()
	return e.writeParquet(ctx, dir, partitionBy, f.relation)
}

// A feed is a Sink at one end, and a table at the other.
type feed struct {
	ctx     context.Context
	columns chan []types.Column
	rows    chan []any
	err     error // the producer's, once the channels are closed
	started bool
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

func (*feed) End() error { return nil }

func (f *feed) relation(*statement.Context) (*plan.Project, error) {
	columns, begun := <-f.columns
	if !begun {
		return nil, cmp.Or(f.err, errNoQuery)
	}
	rows := &plan.Rows{Cols: plan.NewColumns(columns), Open: func(wanted []bool) (vector.Rows, error) { return f.open(columns, wanted) }, Strays: true}
	project := &plan.Project{Input: rows}
	for _, column := range rows.Cols {
		project.Defs = append(project.Defs, plan.Define(column.Name, column))
	}
	return project, nil
}

func (f *feed) open(columns []types.Column, wanted []bool) (vector.Rows, error) {
	if f.started { // the writer has started again
		return nil, errors.New("the rows have a timestamp with digits past the microsecond, or need more than gulisql.memory.limit; export to a path of the cluster")
	}
	return vector.Pull(columns, wanted, f.Next, nil), nil
}

func (f *feed) Next(row []any) error {
	next, more := <-f.rows
	if f.started = true; !more {
		return cmp.Or(f.err, io.EOF)
	}
	copy(row, next)
	return nil
}
