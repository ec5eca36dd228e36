package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/gulisql/gulisql/catalog"
	"github.com/gulisql/gulisql/internal/output"
	"github.com/gulisql/gulisql/internal/session"
)

// app is the process with the flags that the commands share.
type app struct {
	process
	warehouse, database string
	variables, settings pairs
	rowFormat           choice
	// started is set once cobra has accepted the flags and the arguments.
	started bool
}

// action makes a command's RunE from work that Ctrl-C cancels.
func (a *app) action(work func(ctx context.Context, args []string) error) func(*cobra.Command, []string) error {
	return func(command *cobra.Command, args []string) error {
		a.started = true
		ctx, stop := interruptible(command.Context())
		defer stop()
		return work(ctx, args)
	}
}

func (a *app) warehouseDir() string {
	return cmp.Or(a.warehouse, a.getenv("GULISQL_WAREHOUSE"), "warehouse")
}

func (a *app) openWarehouse() (*catalog.Warehouse, error) {
	return catalog.Open(a.warehouseDir(), catalog.OnWait(func(message string) { fmt.Fprintln(a.stderr, message) }))
}

func (a *app) withSession(work func(*session.Session) error) error {
	s, err := session.New(session.Options{
		Warehouse: a.warehouseDir(),
		Database:  a.database,
		Variables: a.variables,
		Settings:  a.settings,
		Stderr:    a.stderr,
	})
	if err != nil {
		return err
	}
	defer func() { _ = s.Close() }()
	return work(s)
}

func (a *app) addRowFormat(command *cobra.Command) {
	a.rowFormat.allowed = output.Formats
	command.Flags().Var(&a.rowFormat, "format", a.rowFormat.help()+" (default table on a terminal, else hive)")
}

func (a *app) rowWriter() (output.Writer, error) {
	usual := output.Hive
	if isTerminal(a.stdout) {
		usual = output.Table
	}
	return output.New(cmp.Or(output.Format(a.rowFormat.value), usual), a.stdout)
}

// runScript prints the script's results.
func (a *app) runScript(ctx context.Context, script session.Script) error {
	rows, err := a.rowWriter()
	if err != nil {
		return err
	}
	return a.withSession(func(s *session.Session) error {
		return cmp.Or(s.Run(ctx, script, rows), rows.Flush())
	})
}

// expect checks the number of arguments, and names them if it is wrong. A negative most means any number.
func expect(least, most int) cobra.PositionalArgs {
	return func(command *cobra.Command, args []string) error {
		if len(args) < least || most >= 0 && len(args) > most {
			return fmt.Errorf("expected %s %s", command.Root().Name(), command.Use)
		}
		return nil
	}
}

// pairs is a KEY=VALUE flag that may be repeated. Unlike pflag's own, it leaves commas and quotes alone.
type pairs map[string]string

func (p *pairs) Set(pair string) error {
	key, text, ok := strings.Cut(pair, "=")
	if !ok || key == "" {
		return errors.New("expected KEY=VALUE")
	}
	if *p == nil {
		*p = pairs{}
	}
	(*p)[key] = text
	return nil
}

func (*pairs) String() string { return "" }
func (*pairs) Type() string   { return "KEY=VALUE" }

// choice is a flag that takes one of a few words.
type choice struct {
	value   string
	allowed []string
}

func (c *choice) Set(word string) error {
	if !slices.Contains(c.allowed, word) {
		return errors.New("expected " + c.help())
	}
	c.value = word
	return nil
}

func (c *choice) help() string   { return "one of " + strings.Join(c.allowed, ", ") }
func (c *choice) String() string { return c.value }
func (*choice) Type() string     { return "NAME" }
