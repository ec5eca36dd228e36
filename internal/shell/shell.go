// Package shell is the interactive prompt.
package shell

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/signal"
	"strings"

	"github.com/chzyer/readline"

	"github.com/gulisql/gulisql/internal/output"
	"github.com/gulisql/gulisql/internal/session"
	"github.com/gulisql/gulisql/internal/syntax"
)

// Config is what the shell works with.
type Config struct {
	Session *session.Session
	Rows    output.Writer
	Stderr  io.Writer
	// Report prints a statement's error, after which the shell goes on.
	Report func(error)
}

// lineSource is all that the shell needs of a line editor. Ctrl-C is readline.ErrInterrupt, and Ctrl-D is io.EOF.
type lineSource interface {
	SetPrompt(prompt string)
	Readline() (string, error)
}

// Run reads statements from the process's terminal until quit or Ctrl-D.
func Run(ctx context.Context, c Config) error {
	editor, err := readline.NewEx(&readline.Config{Stdout: c.Stderr, Stderr: c.Stderr})
	if err != nil {
		return err
	}
	defer func() { _ = editor.Close() }()
	fmt.Fprintln(c.Stderr, "HiveQL statements end with a semicolon. Try `show tables;`, and leave with `quit;` or Ctrl-D.")
	return c.loop(ctx, editor)
}

func (c Config) loop(ctx context.Context, lines lineSource) error {
	for {
		text, err := readStatements(lines, fmt.Sprintf("gulisql (%s)> ", output.Printable(c.Session.Database())))
		if errors.Is(err, io.EOF) {
			return nil
		}
		if err != nil {
			return err
		}
		if err := c.execute(ctx, text); errors.Is(err, session.ErrQuit) {
			return nil
		} else if err != nil {
			c.Report(err)
		}
	}
}

// execute lets Ctrl-C cancel the statements, and not the shell.
func (c Config) execute(ctx context.Context, text string) error {
	ctx, stop := signal.NotifyContext(ctx, os.Interrupt)
	defer stop()
	return cmp.Or(c.Session.Run(ctx, session.Script{Text: text}, c.Rows), c.Rows.Flush())
}

// readStatements reads lines until they end with a whole statement. Ctrl-C drops what was typed.
func readStatements(lines lineSource, prompt string) (string, error) {
	var text strings.Builder
	for lines.SetPrompt(prompt); ; lines.SetPrompt("    ...> ") {
		line, err := lines.Readline()
		if errors.Is(err, readline.ErrInterrupt) {
			return "", nil
		}
		if err != nil {
			return "", err
		}
		text.WriteString(line + "\n")
		if _, unfinished := syntax.Split(text.String()); !unfinished {
			return text.String(), nil
		}
	}
}
