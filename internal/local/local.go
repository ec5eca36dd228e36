// Package local runs parsed statements on this machine: on the warehouse's files, with embedded DuckDB.
package local

import (
	"context"
	"fmt"
	"io"
	"strings"

	"github.com/gulisql/gulisql/catalog"
	"github.com/gulisql/gulisql/internal/analyze"
	"github.com/gulisql/gulisql/internal/hivepath"
	"github.com/gulisql/gulisql/internal/settings"
	"github.com/gulisql/gulisql/internal/statement"
	"github.com/gulisql/gulisql/internal/syntax"
	"github.com/gulisql/gulisql/internal/value"
)

// Engine is one session's way to a warehouse.
type Engine struct{ state *statement.State }

// Open touches no file yet.
func Open(dir string, s *settings.Settings, stderr io.Writer) (*Engine, error) {
	warehouse, err := catalog.Open(dir, catalog.OnWait(func(message string) { _, _ = fmt.Fprintln(stderr, message) }))
	if err != nil {
		return nil, err
	}
	return &Engine{&statement.State{
		Warehouse: warehouse, HDFS: hivepath.New(warehouse.Dir()), Settings: s, Database: catalog.DefaultDatabase, Stderr: stderr,
		Macros: map[string]analyze.Macro{}, JavaFunctions: map[string]string{},
	}}, nil
}

// Close drops the temporary tables.
func (e *Engine) Close() error { return e.state.Close() }

// Database is the current database.
func (e *Engine) Database() string { return e.state.Database }

// Execute runs a statement.
func (e *Engine) Execute(ctx context.Context, parsed syntax.Statement, sink value.Sink) error {
	return e.state.Run(ctx, false, sink, func(c *statement.Context) error {
		switch s := parsed.(type) {
		case *syntax.Query:
			return c.Select(s, nil)
		case *syntax.Explain:
			return explain(c, s)
		case *syntax.Use:
			_, err := c.NamedDatabase(s.Database)
			if err == nil {
				c.Database = s.Database.Name
			}
			return err
		}
		return syntax.Errorf(parsed.Position(), "this kind of statement is not supported").WithHint("queries, USE, SET and EXPLAIN are")
	})
}

func explain(c *statement.Context, s *syntax.Explain) error {
	var queries []*syntax.Query
	var with []syntax.CTE
	switch inner := s.Statement.(type) {
	case *syntax.Query:
		queries = append(queries, inner)
	case *syntax.Insert:
		with = inner.With
		for _, branch := range inner.Branches {
			queries = append(queries, branch.Query)
		}
	case *syntax.CreateTable:
		if inner.As != nil {
			queries = append(queries, inner.As)
		}
	}
	text := "This statement runs no query."
	for i, q := range queries {
		result, err := c.Plan(q, with)
		if err != nil {
			return err
		}
		sql, steps, err := c.Engine.Explain(c, result.Rel)
		if err != nil {
			return err
		}
		if i == 0 {
			text = ""
		}
		text += "DuckDB SQL:\n" + sql + "\n\nDuckDB plan:\n" + steps + "\n\n"
	}
	return value.SendLines(c.Sink, "explain", strings.Split(strings.TrimSpace(text), "\n")...)
}
