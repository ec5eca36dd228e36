// Package start opens a DuckDB. It imports little, so that it can do so while Go starts the other packages.
package start

import (
	"sync/atomic"

	"github.com/duckdb/duckdb-go/v2/mapping"
)

type opened struct {
	database mapping.Database
	problem  string
}

var ahead atomic.Pointer[chan opened]

// Ahead begins the work of the next Open. It is for a program of ours, as it also tunes the allocator of C.
func Ahead() {
	result := make(chan opened, 1)
	ahead.Store(&result)
	go func() {
		tuneMalloc()
		result <- open()
	}()
}

// Open gives a database in memory that has no folder to spill to, or says why it cannot.
func Open() (_ mapping.Database, problem string) {
	var o opened
	if result := ahead.Swap(nil); result != nil {
		o = <-*result
	} else {
		o = open()
	}
	return o.database, o.problem
}

func open() (o opened) {
	var config mapping.Config
	mapping.CreateConfig(&config)
	defer mapping.DestroyConfig(&config)
	for name, setting := range map[string]string{
		"autoinstall_known_extensions":  "false",
		"autoload_known_extensions":     "false",
		"disable_database_invalidation": "true",  // else one damaged file would fail every later statement
		"enable_external_file_cache":    "false", // a commit can replace a file within one tick of its clock
		"max_expression_depth":          "100000",
		"temp_directory":                "",
		// It lifts a join's condition out of a subquery. One with a cast never goes back, and leaves a cross product.
		"disabled_optimizers": "filter_pullup",
	} {
		if mapping.SetConfig(config, name, setting) == mapping.StateError {
			return opened{problem: "DuckDB refuses the setting " + name}
		}
	}
	if mapping.OpenExt("", &o.database, config, &o.problem) == mapping.StateError {
		o.problem = "DuckDB fails: " + o.problem
	}
	return o
}
