package local

import (
	"strings"

	"github.com/gulisql/gulisql/internal/compile/syntax"
	"github.com/gulisql/gulisql/internal/engine/statement"
	"github.com/gulisql/gulisql/internal/hive/value"
)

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
	return value.SendLines(c.Sink, "", strings.Split(strings.TrimSpace(text), "\n")...)
}
