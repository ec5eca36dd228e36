package engine

import (
	"cmp"
	"context"
	"strings"

	"github.com/gulisql/gulisql/internal/compile/syntax"
	"github.com/gulisql/gulisql/internal/engine/query"
	"github.com/gulisql/gulisql/internal/hive/vector"
)

func explain(ctx context.Context, compiler *query.Compiler, s *syntax.Explain, title string) (vector.Rows, error) {
	queries, with := queriesOf(s.Statement)
	text := ""
	if merge, ok := s.Statement.(*syntax.Merge); ok {
		if _, err := compiler.Meta.Table(merge.Target.Name); err != nil {
			return nil, err
		}
		text = strings.ToUpper(merge.Verb) + " finds the files that hold a changed row, and writes those again."
	}
	for _, q := range queries {
		result, err := compiler.Plan(ctx, q, with)
		if err != nil {
			return nil, err
		}
		sql, steps, err := compiler.Duck.Explain(ctx, result.Rel)
		if err != nil {
			return nil, err
		}
		text += "DuckDB SQL:\n" + sql + "\n\nDuckDB plan:\n" + steps + "\n\n"
	}
	text = cmp.Or(strings.TrimSpace(text), "This statement runs no query.")
	return vector.FromLines(title, strings.Split(text, "\n")...), nil
}
