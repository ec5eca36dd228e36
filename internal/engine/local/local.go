// Package local runs statements on this machine: on the warehouse's files, with embedded DuckDB.
package local

import (
	"context"
	"fmt"
	"io"

	"github.com/gulisql/gulisql/catalog"
	"github.com/gulisql/gulisql/internal/compile/function"
	"github.com/gulisql/gulisql/internal/compile/syntax"
	"github.com/gulisql/gulisql/internal/engine/ddl"
	"github.com/gulisql/gulisql/internal/engine/describe"
	"github.com/gulisql/gulisql/internal/engine/dml"
	"github.com/gulisql/gulisql/internal/engine/duck"
	"github.com/gulisql/gulisql/internal/engine/statement"
	"github.com/gulisql/gulisql/internal/hive/hivepath"
	"github.com/gulisql/gulisql/internal/hive/settings"
	"github.com/gulisql/gulisql/internal/hive/value"
)

// Engine is one session's way to a warehouse.
type Engine struct{ state *statement.State }

// Open touches no file yet.
func Open(dir string, s *settings.Settings, stderr io.Writer) (*Engine, error) {
	warehouse, err := catalog.Open(dir, catalog.OnWait(func(message string) { _, _ = fmt.Fprintln(stderr, message) }))
	if err != nil {
		return nil, err
	}
	db := new(duck.Database)
	return &Engine{&statement.State{
		Warehouse: warehouse, HDFS: hivepath.New(warehouse.Dir()), Settings: s, Database: catalog.DefaultDatabase, Stderr: stderr,
		DB: db, Engine: db.Client(), Functions: function.Builtins(),
	}}, nil
}

// Close drops the temporary tables.
func (e *Engine) Close() error { return e.state.Close() }

// Database is the current database.
func (e *Engine) Database() string { return e.state.Database }

// Progress is that of the running query.
func (e *Engine) Progress() float64 { return e.state.Engine.Progress() }

// Execute runs a statement.
func (e *Engine) Execute(ctx context.Context, text string, sink value.Sink) error {
	parsed, err := syntax.Parse(text)
	if err != nil {
		return err
	}
	reading := func(work func(c *statement.Context) error) error { return e.state.Run(ctx, false, sink, work) }
	writing := func(work func(c *statement.Context) error) error { return e.state.Run(ctx, true, sink, work) }
	if s, ok := parsed.(*syntax.Show); ok && s.What == "functions" {
		return e.showFunctions(s, sink)
	}
	switch s := parsed.(type) {
	case *syntax.Query:
		return reading(func(c *statement.Context) error { return c.Select(s, nil) })
	case *syntax.Explain:
		return reading(func(c *statement.Context) error { return explain(c, s) })
	case *syntax.Use:
		return reading(func(c *statement.Context) error { return use(c, s) })
	case *syntax.Insert:
		return e.state.Run(ctx, dml.Writes(s), sink, func(c *statement.Context) error { return dml.Insert(c, s) })
	case *syntax.Load:
		return writing(func(c *statement.Context) error { return dml.Load(c, s) })
	case *syntax.CreateTable:
		if s.As != nil {
			return writing(func(c *statement.Context) error { return dml.CreateTableAs(c, s) })
		}
	case *syntax.DropDatabase:
		return writing(func(c *statement.Context) error { return ddl.DropDatabase(c, s) })
	case *syntax.CreateMacro:
		return reading(func(c *statement.Context) error { return createMacro(c, s) })
	case *syntax.DropMacro:
		e.state.Functions = e.state.Functions.Without(s.Name.Name, true)
		return nil
	case *syntax.CreateFunction:
		e.createFunction(s)
		return nil
	case *syntax.DropFunction:
		return e.dropFunction(s)
	case *syntax.Show, *syntax.Describe, *syntax.DescribeDatabase:
		return reading(func(c *statement.Context) error { return describe.Run(c, s) })
	case *syntax.DescribeFunction:
		return e.describeFunction(s, sink)
	case *syntax.Command:
		return e.command(ctx, s, sink)
	}
	return writing(func(c *statement.Context) error { return ddl.Run(c, parsed) })
}

func use(c *statement.Context, s *syntax.Use) error {
	_, err := c.NamedDatabase(s.Database)
	if err == nil {
		c.Database = s.Database.Name
	}
	return err
}
