// Package cores shares work among the threads that can run at once.
package cores

import (
	"runtime"
	"sync"
	"sync/atomic"
)

// Count heeds GOMAXPROCS and a container's limit. It leaves out the spare processor that the command gives Go.
var Count = runtime.GOMAXPROCS(0)

// Together does some jobs at once, as far as there are cores. A job may wait for an earlier one.
func Together(jobs ...func()) { Each(len(jobs), func(i int) { jobs[i]() }) }

// Each starts the work for the numbers below count in order, several at once, and waits for it all.
// It brings a panic to the caller's goroutine, where it can be caught.
func Each(count int, work func(i int)) {
	var next atomic.Int64
	var panicked atomic.Pointer[any]
	run := func() {
		defer func() {
			if cause := recover(); cause != nil {
				panicked.Store(&cause)
			}
		}()
		for i := next.Add(1) - 1; i < int64(count); i = next.Add(1) - 1 {
			work(int(i))
		}
	}
	var helpers sync.WaitGroup
	for range min(count, runtime.GOMAXPROCS(0)) - 1 {
		helpers.Go(run)
	}
	run()
	helpers.Wait()
	if cause := panicked.Load(); cause != nil {
		panic(*cause)
	}
}
