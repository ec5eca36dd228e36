// Command gulisql cleans raw video logs into Parquet and runs HiveQL on them, with no cluster.
package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/signal"
	"runtime"
	"strings"
	"syscall"

	"golang.org/x/term"

	"github.com/gulisql/gulisql/internal/app/shims"
	"github.com/gulisql/gulisql/internal/hive/exit"
	"github.com/gulisql/gulisql/internal/hive/value"
	"github.com/gulisql/gulisql/internal/session"
)

const (
	exitFailure = 1
	exitUsage   = 2
	// exitClosedPipe is what a shell shows for any program whose reader has left.
	exitClosedPipe = 141
)

// process is all that a command knows of the world, so that a test can stand in for it.
type process struct {
	args           []string
	stdin          io.Reader
	stdout, stderr io.Writer
	getenv         func(string) string
	exits          bool // it ends when the command does
}

func main() {
	if status, isShim := shims.Launch(os.Args[1:]); isShim {
		os.Exit(status)
	}
	prepareStreams()
	defer runtime.KeepAlive(tuneRuntime())
	os.Exit(execute(context.Background(), process{os.Args[1:], os.Stdin, os.Stdout, os.Stderr, takePassword(), true}))
}

// execute runs a command line and returns its exit status.
func execute(ctx context.Context, p process) int {
	a := &app{process: p, progress: isTerminal(p.stderr)}
	root := a.rootCommand()
	root.SetArgs(withTwoDashes(p.args))
	command, err := root.ExecuteContextC(ctx)
	if err == nil || errors.Is(err, session.ErrQuit) {
		return 0
	}
	if isClosedPipe(err) {
		return exitClosedPipe
	}
	chosen, isChosen := errors.AsType[*exit.Error](err)
	if !isChosen || !chosen.Silent {
		a.report(err)
	}
	if isChosen {
		return chosen.Status
	}
	if !a.started || errors.As(err, new(usageError)) {
		fmt.Fprintf(p.stderr, "See `%s --help`.\n", command.CommandPath())
		return exitUsage
	}
	return exitFailure
}

// report is the one place where errors are printed.
func (p process) report(err error) {
	if errors.Is(err, context.Canceled) {
		err = errors.New("interrupted")
	}
	fmt.Fprintln(p.stderr, "gulisql:", value.PrintableLines(strings.ReplaceAll(err.Error(), "\t", "    ")))
}

// usageError is a wrong call that only the command itself can see.
type usageError struct{ error }

func usagef(format string, args ...any) error { return usageError{fmt.Errorf(format, args...)} }

// interruptible lets the first Ctrl-C cancel the work. A second one ends the process.
func interruptible(ctx context.Context) (context.Context, context.CancelFunc) {
	signals := []os.Signal{os.Interrupt, syscall.SIGTERM}
	if !signal.Ignored(syscall.SIGHUP) { // as under nohup
		signals = append(signals, syscall.SIGHUP)
	}
	ctx, stop := signal.NotifyContext(ctx, signals...)
	context.AfterFunc(ctx, stop)
	return ctx, stop
}

func isTerminal(stream any) bool {
	file, ok := stream.(*os.File)
	return ok && term.IsTerminal(int(file.Fd()))
}
