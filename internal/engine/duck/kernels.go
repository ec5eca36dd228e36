package duck

import (
	"errors"
	"slices"
	"sync"

	"github.com/duckdb/duckdb-go/v2/mapping"

	"github.com/gulisql/gulisql/internal/compile/plan"
	"github.com/gulisql/gulisql/internal/hive/value"
	"github.com/gulisql/gulisql/internal/hive/vector"
)

// goCall keeps the vectors of one of a program's calls from batch to batch, a set for each thread.
type goCall struct{ frames sync.Pool }

type frame struct {
	args   []*vector.Vector
	passed []*vector.Vector // those that are no constants
	out    *vector.Vector
	rows   int // that the constants among the args have
}

// call runs a kernel on a chunk, whose columns after the first two are the arguments that are no constants.
func (r *run) call(index, rows int, input mapping.DataChunk, output mapping.Vector) error {
	call := r.program.Calls[index]
	if call.OnlyMends && !anyPacked.Load() {
		mapping.VectorReferenceVector(output, mapping.DataChunkGetVector(input, 2))
		return nil
	}
	f, _ := r.calls[index].frames.Get().(*frame)
	if f == nil || f.rows < rows {
		f = newFrame(call.Go, min(2*rows, vector.BatchRows))
	}
	for i, arg := range f.passed {
		column := mapping.DataChunkGetVector(input, mapping.IdxT(2+i))
		if strays := load(arg, column, firstRows(rows)); strays && !call.SeesBytes {
			for row, text := range arg.Texts {
				arg.Texts[row] = value.Mend(text)
			}
		}
	}
	var borrowed loan
	defer borrowed.repay()
	all, budget := rows, r.budget(f, &borrowed)
	if call.T.IsPrimitive() && !call.Volatile && call.Done == nil && !slices.ContainsFunc(f.passed, varies) {
		rows = 1 // as with a partition's key
	}
	err := budget.Run(call.Kernel, rows, f.args, f.out)
	if err == nil && rows < all && f.out.Size()*all > vector.BatchBytes { // the budget must see what DuckDB will copy
		f.out.Reset()
		rows = all
		err = budget.Run(call.Kernel, rows, f.args, f.out)
	}
	if errors.Is(err, vector.ErrTooLarge) {
		r.fitted.Store(int64(max(f.out.Len(), 1)))
		return outOfMemory(" for the results of %s", call.Name)
	}
	if err != nil {
		return err
	}
	if f.out.Len() != rows {
		panic("the function " + call.Name + " did not give a value for each row")
	}
	if store(output, f.out); rows < all {
		repeatFirst(output, f.out, all)
	}
	for _, arg := range f.passed {
		arg.Reset()
	}
	f.out.Reset()
	r.calls[index].frames.Put(f)
	return nil
}

// varies is false only for integers or strings that are all the same, and not NULL.
func varies(v *vector.Vector) bool {
	return !allSame(v.Ints) && !allSame(v.Texts) || vector.HasNull(v.Nulls)
}

func allSame[C comparable](cells []C) bool {
	last := len(cells) - 1
	return last > 0 && cells[0] == cells[last] && slices.Equal(cells[1:], cells[:last])
}

// budget lets a kernel's results be some times as large as its arguments, and grow by a share of the limit.
func (r *run) budget(f *frame, borrowed *loan) vector.Budget {
	budget := vector.Budget{Most: r.limit.growth(), Take: borrowed.take}
	if !canBeLarge(f.out.T) {
		return budget
	}
	for _, arg := range f.passed {
		budget.Most += 2 * arg.Size()
	}
	return budget
}

func newFrame(call *plan.Go, rows int) *frame {
	f := &frame{args: make([]*vector.Vector, len(call.Args)), out: vector.New(call.T), rows: rows}
	for i, arg := range call.Args {
		if constant, ok := arg.(*plan.Const); ok {
			f.args[i] = vector.Repeat(constant.Value, constant.T, rows)
		} else {
			f.args[i] = vector.New(arg.Type())
			f.passed = append(f.passed, f.args[i])
		}
	}
	return f
}
