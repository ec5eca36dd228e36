package duck

/*
#include <stdint.h>
#include <stdlib.h>

void gulisqlCall(void *, void *, void *);
void gulisqlBind(void *);
void gulisqlOpen(void *);
void gulisqlFill(void *, void *);
void gulisqlRelease(void *);
*/
import "C"

import (
	"errors"
	"fmt"
	"io"
	"runtime/cgo"
	"unsafe"

	"github.com/duckdb/duckdb-go/v2/mapping"

	"github.com/gulisql/gulisql/internal/plan"
	"github.com/gulisql/gulisql/internal/types"
	"github.com/gulisql/gulisql/internal/value"
)

// This file is the way from DuckDB back into Go: scalar functions, and the table function that reads a plan.Rows.
// Both take as their first argument a number, which picks the plan node from the running statement.

const rowsFunction = "go_rows"

// lend gives C a pointer that stands for v until gulisqlRelease.
func lend(v any) unsafe.Pointer {
	cell := C.malloc(C.sizeof_uintptr_t)
	*(*cgo.Handle)(cell) = cgo.NewHandle(v)
	return cell
}

func borrowed[T any](cell unsafe.Pointer) T { return (*cgo.Handle)(cell).Value().(T) }

//export gulisqlRelease
func gulisqlRelease(cell unsafe.Pointer) {
	if scan, ok := borrowed[any](cell).(*rowScan); ok {
		_ = scan.reader.Close() // it only read
	}
	(*cgo.Handle)(cell).Delete()
	C.free(cell)
}

// guard runs work for DuckDB. A panic must not cross into C, and the user should see our error, not DuckDB's wrapping of it.
func (e *Engine) guard(work func() error) (failed bool) {
	fail := func(err error) {
		failed = true
		e.failure.CompareAndSwap(nil, &err)
	}
	defer func() {
		if cause := recover(); cause != nil {
			fail(&Fault{fmt.Sprint(cause)})
		}
	}()
	if err := work(); err != nil {
		fail(err)
	}
	return failed
}

func (e *Engine) registerScalar(name string, params []types.Type, result types.Type, volatile bool) {
	function := mapping.CreateScalarFunction()
	defer mapping.DestroyScalarFunction(&function)
	mapping.ScalarFunctionSetName(function, name)
	for _, param := range append([]types.Type{types.Int}, params...) {
		withLogicalType(param, func(t mapping.LogicalType) { mapping.ScalarFunctionAddParameter(function, t) })
	}
	withLogicalType(result, func(t mapping.LogicalType) { mapping.ScalarFunctionSetReturnType(function, t) })
	mapping.ScalarFunctionSetSpecialHandling(function)
	if volatile {
		mapping.ScalarFunctionSetVolatile(function)
	}
	mapping.ScalarFunctionSetExtraInfo(function, lend(e), C.gulisqlRelease)
	mapping.ScalarFunctionSetFunction(function, C.gulisqlCall)
	mapping.RegisterScalarFunction(e.connection, function) // a failure shows when the statement is bound
}

//export gulisqlCall
func gulisqlCall(infoPtr, inputPtr, outputPtr unsafe.Pointer) {
	info := mapping.FunctionInfo{Ptr: infoPtr}
	e := borrowed[*Engine](mapping.ScalarFunctionGetExtraInfo(info))
	if e.guard(func() error { return e.call(mapping.DataChunk{Ptr: inputPtr}, mapping.Vector{Ptr: outputPtr}) }) {
		mapping.ScalarFunctionSetError(info, "a function failed")
	}
}

func (e *Engine) call(input mapping.DataChunk, output mapping.Vector) error {
	results := make([]any, mapping.DataChunkGetSize(input))
	if len(results) == 0 {
		return nil
	}
	call := e.calls[reader(mapping.DataChunkGetVector(input, 0), types.Int)(0).(int64)]
	readers := make([]func(int) any, len(call.Args))
	var column mapping.IdxT
	for i, arg := range call.Args {
		if constant, ok := arg.(*plan.Const); ok {
			readers[i] = func(int) any { return constant.Value }
			continue
		}
		column++
		readers[i] = reader(mapping.DataChunkGetVector(input, column), arg.Type())
		if arg.Type().Kind == types.KindString {
			readers[i] = textReader(call.Name, readers[i])
		}
	}
	args := make([]any, len(readers))
	for row := range results {
		for i, read := range readers {
			args[i] = read(row)
		}
		if call.Name == namesPartition && value.HasStrayBytes(args) {
			return errStrayInPartition
		}
		var err error
		if results[row], err = call.Call(args); err != nil {
			return err
		}
	}
	// DuckDB may hand over a vector that still holds the last call's NULLs.
	if validity := mapping.VectorGetValidity(output); validity != nil {
		for word := range (len(results) + 63) / 64 {
			*at[uint64](validity, word) = ^uint64(0)
		}
	}
	fill(output, call.T, results)
	return nil
}

func (e *Engine) registerRows() {
	function := mapping.CreateTableFunction()
	defer mapping.DestroyTableFunction(&function)
	mapping.TableFunctionSetName(function, rowsFunction)
	withLogicalType(types.Int, func(t mapping.LogicalType) { mapping.TableFunctionAddParameter(function, t) })
	mapping.TableFunctionSupportsProjectionPushdown(function, true)
	mapping.TableFunctionSetExtraInfo(function, lend(e), C.gulisqlRelease)
	mapping.TableFunctionSetBind(function, C.gulisqlBind)
	mapping.TableFunctionSetInit(function, C.gulisqlOpen)
	mapping.TableFunctionSetFunction(function, C.gulisqlFill)
	mapping.RegisterTableFunction(e.connection, function)
}

//export gulisqlBind
func gulisqlBind(infoPtr unsafe.Pointer) {
	info := mapping.BindInfo{Ptr: infoPtr}
	number := mapping.BindGetParameter(info, 0)
	defer mapping.DestroyValue(&number)
	source := borrowed[*Engine](mapping.BindGetExtraInfo(info)).sources[mapping.GetInt64(number)]
	for i, column := range source.Cols {
		withLogicalType(column.T, func(t mapping.LogicalType) { mapping.BindAddResultColumn(info, fmt.Sprint("c", i), t) })
	}
	mapping.BindSetCardinality(info, mapping.IdxT(source.Estimate), false)
	mapping.BindSetBindData(info, lend(source), C.gulisqlRelease)
}

// rowScan is one pass over a plan.Rows. DuckDB runs it on one thread, which keeps the rows' order.
type rowScan struct {
	source  *plan.Rows
	reader  plan.RowReader
	picked  []int // the source's column for each of DuckDB's
	columns [][]any
	done    bool
}

//export gulisqlOpen
func gulisqlOpen(infoPtr unsafe.Pointer) {
	info := mapping.InitInfo{Ptr: infoPtr}
	scan := &rowScan{source: borrowed[*plan.Rows](mapping.InitGetBindData(info))}
	failed := borrowed[*Engine](mapping.InitGetExtraInfo(info)).guard(func() (err error) {
		wanted := make([]bool, len(scan.source.Cols))
		for i := range mapping.InitGetColumnCount(info) {
			column := int(mapping.InitGetColumnIndex(info, i))
			scan.picked, wanted[column] = append(scan.picked, column), true
		}
		scan.columns = make([][]any, len(scan.picked))
		scan.reader, err = scan.source.Open(wanted)
		return err
	})
	if failed {
		mapping.InitSetError(info, "a table could not be opened")
		return
	}
	mapping.InitSetInitData(info, lend(scan), C.gulisqlRelease)
}

//export gulisqlFill
func gulisqlFill(infoPtr, outputPtr unsafe.Pointer) {
	info := mapping.FunctionInfo{Ptr: infoPtr}
	scan := borrowed[*rowScan](mapping.FunctionGetInitData(info))
	if borrowed[*Engine](mapping.FunctionGetExtraInfo(info)).guard(func() error { return scan.next(mapping.DataChunk{Ptr: outputPtr}) }) {
		mapping.FunctionSetError(info, "a table could not be read")
	}
}

func (s *rowScan) next(output mapping.DataChunk) error {
	row, count := make([]any, len(s.source.Cols)), 0
	for room := int(mapping.VectorSize()); count < room && !s.done; count++ {
		err := s.reader.Next(row)
		if s.done = errors.Is(err, io.EOF); s.done {
			break
		} else if err != nil {
			return err
		}
		for i, column := range s.picked {
			s.columns[i] = append(s.columns[i][:count], row[column])
		}
	}
	for i, column := range s.picked {
		fill(mapping.DataChunkGetVector(output, mapping.IdxT(i)), s.source.Cols[column].T, s.columns[i][:count])
	}
	mapping.DataChunkSetSize(output, mapping.IdxT(count))
	return nil
}
