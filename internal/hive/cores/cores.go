// Package cores says how many threads can work at once.
package cores

import "runtime"

// Count heeds GOMAXPROCS and a container's limit. It leaves out the spare processor that the command gives Go.
var Count = runtime.GOMAXPROCS(0)
