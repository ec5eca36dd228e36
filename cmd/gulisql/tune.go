package main

import (
	"runtime"
	"runtime/debug"

	_ "github.com/gulisql/gulisql/internal/engine/duck/start/early" //nolint:depguard // it must come before main
	"github.com/gulisql/gulisql/internal/hive/cores"
)

// tuneRuntime returns ballast, which is never touched. It keeps a small heap from being collected again and again.
func tuneRuntime() (ballast []byte) {
	// A thread that returns from Go to DuckDB keeps its processor for a while, and our readers would wait for that.
	runtime.GOMAXPROCS(cores.Count + 1)
	// The first collection comes at 32 MB, which a short run never reaches.
	const firstPercent = 800
	runtime.AddCleanup(new(*int), func(usual int) { debug.SetGCPercent(usual) }, debug.SetGCPercent(firstPercent))
	return make([]byte, 8<<20)
}
