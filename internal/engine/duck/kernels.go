package duck

import (
	"sync"

	"github.com/duckdb/duckdb-go/v2/mapping"

	"github.com/gulisql/gulisql/internal/compile/plan"
	"github.com/gulisql/gulisql/internal/hive/value"
	"github.com/gulisql/gulisql/internal/hive/vector"
)

// goCall keeps the vectors of one of a program's calls from batch to batch, a set for each thread.
type goCall struct{ frames sync.Pool }

type frame struct {
	args []*vector.Vector
	out  *vector.Vector
	rows int // that the constants among the args have
}

// call runs a kernel on a chunk, whose columns after the first two are the arguments that are no constants.
func (r *run) call(index, rows int, input mapping.DataChunk, output mapping.Vector) error {
	call := r.program.Calls[index]
	f, _ := r.calls[index].frames.Get().(*frame)
	if f == nil || f.rows < rows {
		f = newFrame(call.Go, min(2*rows, vector.BatchRows))
	}
	column := mapping.IdxT(2)
	for i, arg := range call.Args {
		if plan.Is[*plan.Const](arg) {
			continue
		}
		if strays := load(f.args[i], mapping.DataChunkGetVector(input, column), firstRows(rows)); strays && !call.SeesBytes {
			for row, text := range f.args[i].Texts {
				f.args[i].Texts[row] = value.Mend(text)
			}
		}
		column++
	}
	if err := call.Kernel(rows, f.args, f.out); err != nil {
		return err
	} else if f.out.Len() != rows {
		panic("the function " + call.Name + " did not give a value for each row")
	}
	store(output, f.out)
	for i, arg := range call.Args {
		if !plan.Is[*plan.Const](arg) {
			f.args[i].Reset()
		}
	}
	f.out.Reset()
	r.calls[index].frames.Put(f)
	return nil
}

func newFrame(call *plan.Go, rows int) *frame {
	f := &frame{args: make([]*vector.Vector, len(call.Args)), out: vector.New(call.T), rows: rows}
	for i, arg := range call.Args {
		if constant, ok := arg.(*plan.Const); ok {
			f.args[i] = vector.Repeat(constant.Value, constant.T, rows)
		} else {
			f.args[i] = vector.New(arg.Type())
		}
	}
	return f
}
