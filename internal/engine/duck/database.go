// Package duck runs plans on DuckDB, in memory.
//
// It uses duckdb-go's low-level mapping rather than its database/sql driver, which holds a whole result in memory
// and loses the order of a struct's fields.
package duck

import (
	"fmt"
	"sync"
	"sync/atomic"

	"github.com/duckdb/duckdb-go/v2/mapping"

	"github.com/gulisql/gulisql/internal/compile/emit"
	"github.com/gulisql/gulisql/internal/compile/sqlerr"
	"github.com/gulisql/gulisql/internal/engine/duck/start"
	"github.com/gulisql/gulisql/internal/store/scratch"
)

// Database is one DuckDB, which starts on first use. Any number of statements can run on it at once,
// within one memory limit. The zero value is ready.
type Database struct {
	mutex        sync.Mutex
	started      bool
	handle       mapping.Database
	control      mapping.Connection // for settings, and to register functions
	spill        *scratch.Dir
	functions    map[string]bool
	limit        string
	limitInForce string
	bytes        memoryLimit // of that
	widened      int         // how many statements want more threads
	connections  int

	programs atomic.Int64 // counts their IDs
	runs     sync.Map     // by the ID of their program
}

// SetMemoryLimit takes a size such as 2GB, past which statements spill to disk. Empty is most of the machine's memory.
func (d *Database) SetMemoryLimit(size string) {
	d.mutex.Lock()
	defer d.mutex.Unlock()
	d.limit = size
}

func (d *Database) start() error {
	if d.spill == nil {
		d.spill, _ = scratch.New("spill") // without it, a query that fits in memory still runs
	}
	var problem string
	if d.handle, problem = start.Open(); problem != "" || mapping.Connect(d.handle, &d.control) == mapping.StateError {
		return fmt.Errorf("cannot start the query engine: %s", problem)
	}
	if d.spill != nil {
		command(d.control, "SET temp_directory = "+emit.Text(d.spill.Path))
	}
	if err := meterAllocators(d.control); err != nil {
		return err
	}
	d.setLimit(limitOf(d.control))
	d.started, d.functions, d.limitInForce = true, map[string]bool{}, ""
	d.registerRows()
	return nil
}

// Warm starts DuckDB beside the caller's other work. A failure comes again at its first use.
func (d *Database) Warm() {
	d.mutex.Lock()
	go func() {
		defer d.mutex.Unlock()
		if !d.started {
			_ = d.start()
		}
	}()
}

// connect returns a connection on which the program can run.
func (d *Database) connect(program *emit.Program) (connection mapping.Connection, limit memoryLimit, err error) {
	d.mutex.Lock()
	defer d.mutex.Unlock()
	if !d.started {
		if err := d.start(); err != nil {
			return connection, 0, err
		}
	}
	if d.limit != d.limitInForce {
		if d.limitInForce = d.limit; d.limit == "" {
			command(d.control, "RESET memory_limit")
		} else {
			command(d.control, "SET memory_limit = "+emit.Text(d.limit))
		}
		d.setLimit(limitOf(d.control))
	}
	for _, call := range program.Calls {
		if !d.functions[call.Function] {
			d.functions[call.Function] = true
			d.registerScalar(call)
		}
	}
	if mapping.Connect(d.handle, &connection) == mapping.StateError {
		return connection, 0, sqlerr.Fault("DuckDB refuses a connection")
	}
	d.connections++
	return connection, d.bytes, nil
}

func (d *Database) disconnect(connection mapping.Connection) {
	mapping.Disconnect(&connection)
	d.mutex.Lock()
	defer d.mutex.Unlock()
	d.connections--
}

// widen gives DuckDB more threads, until the returned function is called. It spills groups in as many parts as
// its threads suggest, and each part must fit the limit. A sort fares better on few, so they cannot be the rule.
func (d *Database) widen() (undo func()) {
	change := func(by, at int, sql string) {
		d.mutex.Lock()
		defer d.mutex.Unlock()
		if d.widened += by; d.widened == at && d.started {
			command(d.control, sql)
		}
	}
	change(1, 1, "SET threads = 4 * current_setting('threads')")
	return sync.OnceFunc(func() { change(-1, 0, "RESET threads") })
}

// Close stops DuckDB and removes what it spilled to disk. It does not wait for a cancelled statement that is slow to end.
func (d *Database) Close() { d.close(true) }

// Leave is Close for a process that is about to end, which frees the memory faster than DuckDB does.
func (d *Database) Leave() { d.close(false) }

func (d *Database) close(stop bool) {
	d.mutex.Lock()
	defer d.mutex.Unlock()
	if stop && d.started && d.connections == 0 {
		mapping.Disconnect(&d.control)
		mapping.Close(&d.handle)
		d.started = false
		d.setLimit(0)
	}
	_ = d.spill.Close() // The next run tries again.
	d.spill = nil
}

// command runs SQL of ours whose outcome does not matter.
func command(connection mapping.Connection, sql string) {
	var result mapping.Result
	mapping.Query(connection, sql, &result)
	mapping.DestroyResult(&result)
}
