// Package session runs scripts: it splits them, fills in variables, and reports errors with their places.
// The shell, saved queries, exports and reports all run statements through it.
package session

import (
	"context"
	"errors"
	"fmt"
	"io"
	"strings"

	"github.com/gulisql/gulisql/internal/local"
	"github.com/gulisql/gulisql/internal/settings"
	"github.com/gulisql/gulisql/internal/syntax"
	"github.com/gulisql/gulisql/internal/value"
)

// ErrQuit ends a script that says quit or exit.
var ErrQuit = errors.New("quit")

// Options are what the command line says.
type Options struct {
	Warehouse, Database string
	// Encoding is that of the files that SOURCE reads.
	Encoding            string
	Variables, Settings map[string]string
	Stderr              io.Writer
	// CommandOutput takes what a ! command prints. Without it they are refused.
	CommandOutput io.Writer
	// Echo, if set, takes the text of each statement before it runs.
	Echo io.Writer
	// Report, if set, takes the errors that hive.cli.errors.ignore lets a script go on from.
	Report func(error)
}

// Session holds the current database, the settings and the variables.
type Session struct {
	engine   *local.Engine
	settings *settings.Settings
	options  Options
	sourcing int
	pinned   map[string]string // the running script's arguments
}

// Script is HiveQL text, and the name that its errors show.
type Script struct {
	Name, Text string
	// Line is the line of that file on which Text starts, if that is not the first.
	Line int
	// Quiet keeps the statements from being echoed.
	Quiet bool
	// Arguments are variables that the script's own SET lines do not change.
	Arguments map[string]string
}

// New starts a session, which the caller must Close.
func New(options Options) (*Session, error) {
	current, err := settings.New(options.Settings, options.Variables)
	if err != nil {
		return nil, err
	}
	engine, err := local.Open(options.Warehouse, current, options.Stderr)
	if err != nil {
		return nil, err
	}
	if options.Database != "" {
		use := &syntax.Use{Database: syntax.Ident{Name: strings.ToLower(options.Database)}}
		if err := engine.Execute(context.Background(), use, nil); err != nil {
			return nil, err
		}
	}
	return &Session{engine: engine, settings: current, options: options}, nil
}

// Close ends the session, and drops its temporary tables.
func (s *Session) Close() error { return s.engine.Close() }

// Database is the current database.
func (s *Session) Database() string { return s.engine.Database() }

// Progress is how much of the running query is done, from 0 to 100, or negative if that is not known.
// Any goroutine may call it.
func (s *Session) Progress() float64 { return s.engine.Progress() }

// Substitute fills the variables into a text that is no statement. Where that fails, the text stays as it is.
func (s *Session) Substitute(text string) string {
	if filled, err := s.settings.Substitute(text, syntax.MaxStatementSize); err == nil {
		return filled
	}
	return text
}

// Setting returns a setting's value, or "".
func (s *Session) Setting(name string) string { return s.settings.Get(name) }

// Run runs a script's statements until one fails.
func (s *Session) Run(ctx context.Context, script Script, sink value.Sink) error {
	return s.eachStatement(ctx, script, func(parsed syntax.Statement, _ bool) error { return s.execute(ctx, parsed, sink) })
}

// WriteParquet runs a script, and writes the rows of its last statement under dir.
func (s *Session) WriteParquet(ctx context.Context, script Script, dir string, partitionBy []string) (rows int64, err error) {
	err = s.eachStatement(ctx, script, func(parsed syntax.Statement, last bool) error {
		if !last {
			return s.execute(ctx, parsed, value.Discard{})
		}
		q, ok := parsed.(*syntax.Query)
		if !ok {
			return errors.New("the last statement of an export must be a query")
		}
		rows, err = s.engine.WriteParquet(ctx, q, dir, partitionBy)
		return err
	})
	return rows, err
}

func (s *Session) eachStatement(ctx context.Context, script Script, run func(parsed syntax.Statement, last bool) error) error {
	defer func(outer map[string]string) { s.pinned = outer }(s.pinned)
	if script.Arguments != nil {
		s.pinned = script.Arguments
	}
	for name, text := range script.Arguments {
		if err := s.settings.Set(settings.Variable+name, text); err != nil {
			return err
		}
	}
	pieces, _ := syntax.Split(script.Text)
	for i, piece := range pieces {
		if err := ctx.Err(); err != nil {
			return err
		}
		source := piece.Source(script.Name)
		source.FirstLine += max(script.Line-1, 0)
		if s.options.Echo != nil && !script.Quiet {
			fmt.Fprintln(s.options.Echo, value.PrintableLines(strings.ReplaceAll(piece.Text, "\r\n", "\n")))
		}
		parsed, err := s.parse(&source)
		last := i == len(pieces)-1
		if err == nil {
			err = run(parsed, last)
		}
		if err == nil {
			continue
		}
		// As in Hive, the last statement decides the exit status.
		if err = s.place(err, source); last || s.options.Report == nil || !s.settings.Bool("hive.cli.errors.ignore") || !errors.As(err, new(*Error)) {
			return err
		}
		s.options.Report(err)
	}
	return nil
}

// parse fills the variables into the source, whose text the positions then refer to.
func (s *Session) parse(source *syntax.Source) (syntax.Statement, error) {
	text, err := s.settings.Substitute(source.Text, syntax.MaxStatementSize)
	if err != nil {
		return nil, err
	}
	source.Text = text
	return syntax.Parse(text)
}
