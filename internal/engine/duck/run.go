package duck

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"strings"
	"sync/atomic"
	"time"

	bindings "github.com/duckdb/duckdb-go-bindings"
	"github.com/duckdb/duckdb-go/v2/mapping"

	"github.com/gulisql/gulisql/internal/compile/emit"
	"github.com/gulisql/gulisql/internal/compile/sqlerr"
	"github.com/gulisql/gulisql/internal/hive/types"
	"github.com/gulisql/gulisql/internal/hive/vector"
)

// run is one try of a program, on a connection of its own.
type run struct {
	client  *Client
	ctx     context.Context
	program *emit.Program
	limit   memoryLimit
	thrift  thrift
	calls   []goCall
	failure atomic.Pointer[error] // the first error that came from Go
	fitted  atomic.Int64          // how many rows a kernel had room for, if one had not for all

	connection mapping.Connection
	statement  mapping.PreparedStatement
	result     mapping.Result
	executed   bool
	fetcher    *fetcher
	unread     []int // of the current chunk's rows
	batch      *vector.Batch
	// busy is closed when a call of DuckDB's returns that we no longer wait for.
	busy chan struct{}
}

// thrift is how a second try saves memory.
type thrift struct {
	noneAhead bool // DuckDB makes no rows ahead of their reader
	chunkRows int  // if not 0, the most rows that a source gives at once
}

// begin prepares a program. The caller must close a run that is not nil.
func (c *Client) begin(ctx context.Context, program *emit.Program, thrift thrift) (*run, error) {
	connection, limit, err := c.db.connect(program)
	if err != nil {
		return nil, err
	}
	ahead := leastStreamBuffer
	if !thrift.noneAhead {
		ahead = limit.streamBuffer(program)
	}
	command(connection, fmt.Sprintf("SET streaming_buffer_size = '%dB'", ahead))
	r := &run{client: c, ctx: ctx, program: program, limit: limit, thrift: thrift, connection: connection}
	r.calls = make([]goCall, len(program.Calls))
	c.db.runs.Store(program.ID, r)
	c.mutex.Lock()
	if c.latest = r; c.watched {
		command(connection, "SET enable_progress_bar = true; SET enable_progress_bar_print = false")
	}
	c.mutex.Unlock()
	return r, r.await(func() string { return r.prepare(program.SQL) })
}

func (r *run) prepare(sql string) (message string) {
	// DuckDB plans a statement that reads files both when it is prepared and when it runs, unless a parameter hides it.
	hidden := r.program.Columns != nil && strings.HasPrefix(sql, "SELECT")
	if hidden {
		sql = "FROM query($1)"
		if r.program.InTurn || r.thrift.noneAhead {
			sql += " OFFSET 0" // which one thread takes the rows through
		}
	}
	if mapping.Prepare(r.connection, sql, &r.statement) == mapping.StateError ||
		hidden && mapping.BindVarchar(r.statement, 1, r.program.SQL) == mapping.StateError {
		return mapping.PrepareError(r.statement)
	}
	return ""
}

// patience is how long a cancelled statement is waited for. DuckDB heeds no interrupt while it plans, nor in some operators.
const patience = 300 * time.Millisecond

// await makes a call of DuckDB's, which returns its message if it fails.
func (r *run) await(call func() string) error {
	if err := r.ctx.Err(); err != nil {
		return err
	}
	var message string
	done := make(chan struct{})
	go func() {
		defer close(done)
		message = call()
	}()
	select {
	case <-done:
		return r.explain(message)
	case <-r.ctx.Done():
		r.busy = done
		return r.ctx.Err()
	}
}

func (r *run) execute() error {
	err := r.await(r.workUntilReady)
	if err != nil {
		return err
	}
	// A faulty template must not make us read a vector's memory as another type.
	for i, want := range r.program.Columns {
		got := layoutOf(mapping.ColumnLogicalType(&r.result, mapping.IdxT(i)))
		if got != layoutOf(logicalType(want.Type)) && want.Type.Kind != types.KindVoid {
			return sqlerr.Fault(fmt.Sprintf("column %d did not come back as %s", i+1, want.Type))
		}
	}
	ahead := r.limit.fetchedAhead()
	if r.thrift.noneAhead {
		ahead = 0
	}
	r.batch, r.fetcher = vector.NewBatch(r.program.Columns), newFetcher(&r.result, r.program.Columns, ahead)
	r.busy = r.fetcher.done
	return nil
}

// workUntilReady takes part in the work until there are rows. Where other threads have all of it, this one sleeps;
// DuckDB's own loop would spin, and take a core from them.
func (r *run) workUntilReady() (message string) {
	const idleSpins, longestNap = 200, time.Millisecond
	var pending mapping.PendingResult
	defer mapping.DestroyPending(&pending)
	// The call is deprecated, but DuckDB 1.5 has no other that streams.
	if bindings.PendingPreparedStreaming(r.statement, &pending) == mapping.StateError {
		return mapping.PendingError(pending)
	}
	for idle := 0; ; {
		switch mapping.PendingExecuteTask(pending) {
		case mapping.PendingStateError:
			return mapping.PendingError(pending)
		case mapping.PendingStateResultReady:
			if r.executed = true; mapping.ExecutePending(pending, &r.result) == mapping.StateError {
				return mapping.ResultError(&r.result)
			}
			return ""
		case mapping.PendingStateNoTasksAvailable:
			if idle++; idle > idleSpins {
				time.Sleep(min(time.Duration(idle-idleSpins)*10*time.Microsecond, longestNap))
			}
		default:
			idle = 0
		}
	}
}

// fetch gives a chunk of large rows in parts, since its readers copy what they get.
func (r *run) fetch() (*vector.Batch, error) {
	const mostBytes = 4 * vector.BatchBytes
	if err := r.ctx.Err(); err != nil {
		return nil, err
	}
	rows := vector.BatchRows
	if len(r.unread) > 0 {
		rows = 2 * r.batch.Rows
	}
	r.batch.Reset()
	for len(r.unread) == 0 {
		if err := r.nextChunk(); err != nil {
			return nil, err
		}
	}
	r.loadBatch(min(rows, len(r.unread)))
	for r.batch.Rows > 1 && r.batch.Size() > mostBytes {
		r.loadBatch(r.batch.RowsWithin(mostBytes / 2))
	}
	r.unread = r.unread[r.batch.Rows:]
	return r.batch, nil
}

func (r *run) nextChunk() error {
	if err := r.explain(r.fetcher.advance(r.ctx)); err != nil {
		return err
	}
	if r.fetcher.current.Ptr == nil {
		return cmp.Or(r.finish(), io.EOF)
	}
	r.unread = firstRows(int(mapping.DataChunkGetSize(r.fetcher.current.DataChunk)))
	return nil
}

func (r *run) loadBatch(rows int) {
	r.batch.Reset()
	r.batch.Rows = rows
	for i, column := range r.batch.Columns {
		load(column, mapping.DataChunkGetVector(r.fetcher.current.DataChunk, mapping.IdxT(i)), r.unread[:rows])
	}
}

func (r *run) finish() error {
	for _, call := range r.program.Calls {
		if call.Done == nil {
			continue
		} else if err := call.Done(); err != nil {
			return err
		}
	}
	return nil
}

// close returns when DuckDB's threads have left the program's files, or soon after ctx has ended.
func (r *run) close() {
	r.client.mutex.Lock()
	if r.client.latest == r {
		r.client.latest = nil
	}
	r.client.mutex.Unlock()
	released := make(chan struct{})
	go func() {
		defer close(released)
		r.release()
	}()
	select {
	case <-released:
	case <-r.ctx.Done():
		select {
		case <-released:
		case <-time.After(patience):
		}
	}
}

func (r *run) release() {
	if r.fetcher != nil {
		r.fetcher.stop()
	}
	// DuckDB forgets an interrupt that comes between two of its calls.
	for mapping.Interrupt(r.connection); r.busy != nil; mapping.Interrupt(r.connection) {
		select {
		case <-r.busy:
			r.busy = nil
		case <-time.After(20 * time.Millisecond):
		}
	}
	if r.fetcher != nil {
		r.fetcher.discard()
		r.batch.Reset()
	}
	if r.executed {
		mapping.DestroyResult(&r.result)
	}
	mapping.DestroyPrepare(&r.statement)
	r.client.db.disconnect(r.connection)
	r.client.db.runs.CompareAndDelete(r.program.ID, r)
}
