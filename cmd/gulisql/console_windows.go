package main

import (
	"errors"
	"os"

	"github.com/spf13/cobra"
	"golang.org/x/sys/windows"
)

// prepareStreams has the console act on colours and cursor moves.
func prepareStreams() {
	cobra.MousetrapHelpText = "" // A double click opens the shell.
	for _, stream := range []*os.File{os.Stdout, os.Stderr} {
		var mode uint32
		if console := windows.Handle(stream.Fd()); windows.GetConsoleMode(console, &mode) == nil {
			_ = windows.SetConsoleMode(console, mode|windows.ENABLE_VIRTUAL_TERMINAL_PROCESSING)
		}
	}
}

func isClosedPipe(err error) bool {
	return errors.Is(err, windows.ERROR_BROKEN_PIPE) || errors.Is(err, windows.ERROR_NO_DATA)
}
