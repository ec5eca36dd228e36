//go:build !windows

package main

import (
	"errors"
	"os"
	"os/signal"
	"syscall"
)

// prepareStreams makes a closed pipe an error, after which temporary files are still removed.
func prepareStreams() { signal.Notify(make(chan os.Signal, 1), syscall.SIGPIPE) }

func isClosedPipe(err error) bool { return errors.Is(err, syscall.EPIPE) }
