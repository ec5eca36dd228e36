// Package duck emits a plan as DuckDB SQL and runs it, in memory.
//
// It uses duckdb-go's low-level mapping rather than its database/sql driver, which holds a whole result in memory
// and loses the order of a struct's fields.
package duck

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"sync/atomic"
	"time"

	bindings "github.com/duckdb/duckdb-go-bindings"
	"github.com/duckdb/duckdb-go/v2/mapping"

	"github.com/gulisql/gulisql/internal/plan"
	"github.com/gulisql/gulisql/internal/scratch"
	"github.com/gulisql/gulisql/internal/types"
)

// Engine is one connection to a private DuckDB, which starts on first use. It runs one statement at a time.
type Engine struct {
	// MemoryLimit is a size such as 2GB, past which a query spills to disk. Empty is most of the machine's memory.
	MemoryLimit  string
	limitInForce string

	spill      *scratch.Dir
	database   mapping.Database
	connection mapping.Connection
	functions  map[string]string // the names of the registered Go functions, by signature

	// What the running statement calls in Go, and the first error that came from there.
	calls   []*plan.Go
	sources []*plan.Rows
	failure atomic.Pointer[error]

	running  atomic.Bool
	watched  atomic.Bool // someone has asked for the progress
	tracking bool
}

func (e *Engine) start() error {
	if e.functions != nil {
		return nil
	}
	// Without a temporary folder, a query that fits in memory still runs.
	spillPath := ""
	if e.spill == nil {
		e.spill, _ = scratch.New("spill")
	}
	if e.spill != nil {
		spillPath = e.spill.Path
	}
	var config mapping.Config
	mapping.CreateConfig(&config)
	defer mapping.DestroyConfig(&config)
	for name, setting := range map[string]string{
		"autoinstall_known_extensions": "false",
		"autoload_known_extensions":    "false",
		"enable_external_file_cache":   "false", // a commit can replace a file within one tick of its clock
		"max_expression_depth":         "100000",
		"temp_directory":               spillPath,
	} {
		if mapping.SetConfig(config, name, setting) == mapping.StateError {
			return &Fault{"DuckDB refuses the setting " + name}
		}
	}
	var message string
	if mapping.OpenExt("", &e.database, config, &message) == mapping.StateError ||
		mapping.Connect(e.database, &e.connection) == mapping.StateError {
		return fmt.Errorf("cannot start the query engine: %s", message)
	}
	e.functions = map[string]string{}
	e.registerRows()
	return nil
}

// Close stops the engine and removes what it spilled to disk.
func (e *Engine) Close() {
	if e.functions != nil {
		mapping.Disconnect(&e.connection)
		mapping.Close(&e.database)
		e.functions = nil
	}
	_ = e.spill.Close() // The next run tries again.
	e.spill = nil
}

// Progress is how much of the running query is done, from 0 to 100, or negative if that is not known.
// Tracking costs a little, so it starts with the statement after the first call. Any goroutine may call it.
func (e *Engine) Progress() float64 {
	if e.watched.Store(true); !e.running.Load() {
		return -1
	}
	progress := mapping.QueryProgress(e.connection)
	percent, _, _ := mapping.QueryProgressTypeMembers(&progress)
	return percent
}

// Query streams the rows of a relation. The slice that each receives is used again for the next row.
func (e *Engine) Query(ctx context.Context, rel plan.Rel, each func(row []any) error) error {
	sql, err := e.SQL(rel)
	if err != nil {
		return err
	}
	var columns []types.Type
	for _, column := range rel.Columns() {
		columns = append(columns, column.T)
	}
	begun := false
	return e.spilling(func() bool { return !begun }, func() error {
		return e.run(ctx, sql, columns, func(row []any) error {
			begun = true
			return each(row)
		})
	})
}

// spilling gives work that runs out of memory a second try, on more threads. DuckDB spills groups in as many parts as
// its threads suggest, and each part must fit the limit. A sort fares better on few, so they cannot be the rule.
func (e *Engine) spilling(canRepeat func() bool, work func() error) error {
	if err := work(); !errors.Is(err, errOutOfMemory) || !canRepeat() {
		return err
	}
	e.command("SET threads = 4 * current_setting('threads')")
	defer e.command("RESET threads")
	return work()
}

// Explain returns the SQL for a relation, and DuckDB's plan for that.
func (e *Engine) Explain(ctx context.Context, rel plan.Rel) (sql, steps string, err error) {
	if sql, err = e.SQL(rel); err != nil {
		return "", "", err
	}
	err = e.run(ctx, "EXPLAIN "+sql, []types.Type{types.String, types.String}, func(row []any) error {
		steps += row[1].(string)
		return nil
	})
	return sql, strings.TrimRight(steps, "\n"), err
}

func (e *Engine) prepare(ctx context.Context, sql string) (statement mapping.PreparedStatement, err error) {
	if err := e.start(); err != nil {
		return statement, err
	}
	e.failure.Store(nil)
	if mapping.Prepare(e.connection, sql, &statement) == mapping.StateError {
		err = e.explainFailure(ctx, mapping.PrepareError(statement))
		mapping.DestroyPrepare(&statement)
	}
	return statement, err
}

func (e *Engine) run(ctx context.Context, sql string, columns []types.Type, each func(row []any) error) error {
	if err := e.start(); err != nil {
		return err
	}
	if e.watched.Load() && !e.tracking {
		e.tracking = true
		e.command("SET enable_progress_bar = true; SET enable_progress_bar_print = false")
	}
	if e.MemoryLimit != e.limitInForce {
		if e.limitInForce = e.MemoryLimit; e.MemoryLimit == "" {
			e.command("RESET memory_limit")
		} else {
			e.command("SET memory_limit = " + quoteText(e.MemoryLimit))
		}
	}
	e.running.Store(true)
	defer e.running.Store(false)
	defer e.interruptOn(ctx)()
	statement, err := e.prepare(ctx, sql)
	if err != nil {
		return err
	}
	defer mapping.DestroyPrepare(&statement)
	var result mapping.Result
	defer mapping.DestroyResult(&result)
	// The call is deprecated, but DuckDB 1.5 has no other that streams.
	if bindings.ExecutePreparedStreaming(statement, &result) == mapping.StateError {
		return e.explainFailure(ctx, mapping.ResultError(&result))
	}
	if err := checkTypes(&result, columns); err != nil {
		return err
	}
	for chunk := bindings.FetchChunk(result); chunk.Ptr != nil; chunk = bindings.FetchChunk(result) {
		if err := deliver(ctx, chunk, columns, each); err != nil {
			e.command("SELECT 1") // ends the unread result, whose threads would go on reading files
			return err
		}
	}
	if message := mapping.ResultError(&result); message != "" || ctx.Err() != nil {
		return e.explainFailure(ctx, message)
	}
	return nil
}

// command runs SQL of ours whose outcome does not matter.
func (e *Engine) command(sql string) {
	var result mapping.Result
	mapping.Query(e.connection, sql, &result)
	mapping.DestroyResult(&result)
}

// interruptOn stops DuckDB when ctx ends, until the returned function is called.
func (e *Engine) interruptOn(ctx context.Context) (stop func()) {
	finished, stopped := make(chan struct{}), make(chan struct{})
	cancel := context.AfterFunc(ctx, func() {
		defer close(stopped)
		// DuckDB forgets an interrupt that comes between two of its calls.
		for {
			mapping.Interrupt(e.connection)
			select {
			case <-finished:
				return
			case <-time.After(20 * time.Millisecond):
			}
		}
	})
	return func() {
		if close(finished); !cancel() {
			<-stopped
		}
	}
}

// checkTypes makes sure that a faulty template cannot make us read a vector's memory as another type.
func checkTypes(result *mapping.Result, columns []types.Type) error {
	for i, want := range columns {
		if !describe(mapping.ColumnLogicalType(result, mapping.IdxT(i))).holds(want) {
			return &Fault{fmt.Sprintf("column %d did not come back as %s", i+1, want)}
		}
	}
	return nil
}

func deliver(ctx context.Context, chunk mapping.DataChunk, columns []types.Type, each func(row []any) error) error {
	defer mapping.DestroyDataChunk(&chunk)
	readers := make([]func(int) any, len(columns))
	for i, t := range columns {
		readers[i] = reader(mapping.DataChunkGetVector(chunk, mapping.IdxT(i)), t)
	}
	values := make([]any, len(columns))
	for row := range int(mapping.DataChunkGetSize(chunk)) {
		for i, read := range readers {
			values[i] = read(row)
		}
		if err := each(values); err != nil {
			return err
		}
	}
	return ctx.Err()
}
