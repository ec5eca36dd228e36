package duck

/*
#include <stdlib.h>
#include "ceiling.h"
*/
import "C"

import (
	"cmp"
	"fmt"
	"runtime"
	"runtime/debug"
	"slices"
	"sync"
	"unsafe"

	"github.com/duckdb/duckdb-go/v2/mapping"

	"github.com/gulisql/gulisql/internal/compile/emit"
	"github.com/gulisql/gulisql/internal/compile/sqlerr"
	"github.com/gulisql/gulisql/internal/hive/types"
	"github.com/gulisql/gulisql/internal/hive/vector"
)

// memoryLimit is a database's, in bytes. DuckDB spills its buffers to stay below it.
type memoryLimit int

// ceiling leaves room for the chunks that are on their way. No allocation of DuckDB's or of a kernel's may pass it.
// The databases of one process share the sum of theirs.
func (l memoryLimit) ceiling() int {
	if l == 0 {
		return 0
	}
	return int(l) + max(int(l)/16, 128<<20+runtime.NumCPU()*(8<<20))
}

// growth is how much a kernel may add to one chunk. A hopeless statement must not first take all the memory.
func (l memoryLimit) growth() int { return max(int(l)/16, min(int(l)/4, 512<<20), 32<<20) }

// leastStreamBuffer holds one chunk. With none at all DuckDB would wait for ever.
const leastStreamBuffer = 16

// streamBuffer is how far DuckDB's threads may run ahead of a reader, in DuckDB's count, which leaves out the strings.
func (l memoryLimit) streamBuffer(program *emit.Program) int {
	const usual, mostStrings, wideRow, cell = 8 << 20, 16 << 20, 64 << 10, 16
	if !slices.ContainsFunc(program.Columns, func(column types.Column) bool { return canBeLarge(column.Type) }) {
		return usual
	}
	rows := 64 << 10
	if program.InTurn || len(program.Sources) > 0 {
		rows = 4 * vector.BatchRows // one thread reads those in order
	}
	rows = min(rows, int(l)/wideRow, mostStrings/max(program.RowBytes, 1))
	return min(usual, max(rows*cell*len(program.Columns), leastStreamBuffer))
}

// fetchedAhead is how many bytes of chunks may wait for a reader, beyond the streamBuffer.
func (l memoryLimit) fetchedAhead() int { return min(16<<20, int(l)/64) }

func canBeLarge(t types.Type) bool {
	return t.IsText() || t.Kind == types.KindBinary || !t.IsPrimitive()
}

// metering guards what the databases of a process share.
var metering sync.Mutex

var firstGoLimit = debug.SetMemoryLimit(-1)

// setLimit moves the ceiling with the limit. Go collects its garbage sooner as it nears half of that.
func (d *Database) setLimit(limit memoryLimit) {
	metering.Lock()
	defer metering.Unlock()
	ceiling := int64(C.gulisqlAllow(C.int64_t(limit.ceiling() - d.bytes.ceiling())))
	d.bytes = limit
	debug.SetMemoryLimit(min(cmp.Or(ceiling/2, firstGoLimit), firstGoLimit))
}

// meterAllocators holds a connection's database to the ceiling.
func meterAllocators(connection mapping.Connection) error {
	var client mapping.ClientContext
	mapping.ConnectionGetClientContext(connection, &client)
	defer mapping.DestroyClientContext(&client)
	metering.Lock()
	defer metering.Unlock()
	if !C.gulisqlMeter(client.Ptr) {
		return sqlerr.Fault("DuckDB's allocators are not as ceiling.c expects")
	}
	return nil
}

// limitOf asks DuckDB, which knows the memory of the machine or of its container.
func limitOf(connection mapping.Connection) memoryLimit {
	var client mapping.ClientContext
	mapping.ConnectionGetClientContext(connection, &client)
	defer mapping.DestroyClientContext(&client)
	name := C.CString("memory_limit")
	defer C.free(unsafe.Pointer(name))
	setting := mapping.Value{Ptr: C.duckdb_client_context_get_config_option(client.Ptr, name, nil)}
	defer mapping.DestroyValue(&setting)
	var number float64
	var unit string
	_, _ = fmt.Sscan(mapping.GetVarchar(setting), &number, &unit) // a test holds DuckDB to this form
	power := 1 + slices.Index([]string{"KiB", "MiB", "GiB", "TiB", "PiB"}, unit)
	return memoryLimit(number * float64(int(1)<<(10*power)))
}

func outOfMemory(format string, args ...any) *sqlerr.Error {
	return sqlerr.New(sqlerr.OutOfMemory, "the query ran out of memory"+format, args...).
		WithHint("see the setting gulisql.memory.limit")
}

// mustFit stops a callback that is about to give DuckDB more than the ceiling allows.
func mustFit(bytes int) {
	if bytes > vector.BatchBytes/2 && !C.gulisqlFits(C.int64_t(bytes)) {
		panic(vector.ErrTooLarge)
	}
}

// loan is what a kernel has taken below the ceiling.
type loan struct{ bytes int }

func (l *loan) take(bytes int) bool {
	bytes *= 2 // Go frees memory late
	if !C.gulisqlTake(C.int64_t(bytes)) {
		return false
	}
	l.bytes += bytes
	return true
}

func (l *loan) repay() {
	if l.bytes > 0 {
		C.gulisqlTake(C.int64_t(-l.bytes))
	}
}
