// Package session runs scripts: it splits them, fills in variables, and reports errors with their places.
// The shell, saved queries, exports and reports all run statements through it.
package session

import (
	"context"
	"errors"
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
	Variables, Settings map[string]string
	Stderr              io.Writer
}

// Session holds the current database, the settings and the variables.
type Session struct {
	engine   *local.Engine
	settings *settings.Settings
	stderr   io.Writer
	pinned   map[string]string // the running script's arguments
}

// Script is HiveQL text, and the name that its errors show.
type Script struct {
	Name, Text string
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
	return &Session{engine: engine, settings: current, stderr: options.Stderr}, nil
}

// Close ends the session, and drops its temporary tables.
func (s *Session) Close() error { return s.engine.Close() }

// Database is the current database.
func (s *Session) Database() string { return s.engine.Database() }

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
	outer := s.pinned
	s.pinned = script.Arguments
	defer func() { s.pinned = outer }()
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
		parsed, err := s.parse(&source)
		if err == nil {
			err = run(parsed, i == len(pieces)-1)
		}
		if err != nil {
			return s.place(err, source)
		}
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

func (s *Session) execute(ctx context.Context, parsed syntax.Statement, sink value.Sink) error {
	if command, ok := parsed.(*syntax.Command); ok {
		switch command.Name {
		case "quit", "exit":
			return ErrQuit
		case "set":
			return s.set(command.Rest, sink)
		case "reset":
			s.settings.Reset(strings.Fields(command.Rest)...)
			return nil
		}
	}
	return s.engine.Execute(ctx, parsed, sink)
}

func (s *Session) set(text string, sink value.Sink) error {
	name, setting, assigns := strings.Cut(text, "=")
	name = strings.TrimSpace(name)
	if assigns {
		if variable, ok := strings.CutPrefix(name, settings.Variable); ok {
			if _, pinned := s.pinned[variable]; pinned {
				return nil
			}
		}
		return s.settings.Set(name, strings.TrimSpace(setting))
	}
	names := []string{name}
	if name == "" || name == "-v" {
		names = s.settings.Names()
	}
	for i, name := range names {
		setting, ok := s.settings.Lookup(name)
		if !ok {
			setting, ok = s.settings.Lookup(settings.Variable + name)
		}
		if names[i] = name + "=" + setting; !ok {
			names[i] = name + " is undefined"
		}
	}
	return value.SendLines(sink, "set", names...)
}
