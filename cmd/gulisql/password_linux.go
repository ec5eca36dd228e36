package main

import "golang.org/x/sys/unix"

// hideFirstEnvironment closes /proc/PID/environ, a file that keeps the variables with which the process began.
func hideFirstEnvironment() { _ = unix.Prctl(unix.PR_SET_DUMPABLE, 0, 0, 0, 0) }
