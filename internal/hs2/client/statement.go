package client

import (
	"context"
	"errors"
	"slices"
	"strings"

	"github.com/gulisql/gulisql/internal/compile/syntax"
	"github.com/gulisql/gulisql/internal/hive/types"
	"github.com/gulisql/gulisql/internal/hive/value"
	"github.com/gulisql/gulisql/internal/hive/vector"
)

// Execute runs a user's statement. It returns its rows, which the caller must Close, or nil if it has none.
func (e *Engine) Execute(ctx context.Context, text string) (rows vector.Rows, err error) {
	if err := e.Connect(ctx); err != nil {
		return nil, err
	} else if err := e.Refresh(ctx, text); err != nil {
		return nil, err
	}
	sql, known := text, []types.Column(nil)
	if e.spark && IsQuery(text) {
		sql, known, err = e.withNestedAsJSON(ctx, text)
	}
	if err == nil {
		rows, err = e.send(ctx, sql, known)
	}
	if refused, ok := errors.AsType[refusal](err); ok && sql == text {
		return nil, refused.in(text)
	} else if err == nil && rows == nil && firstWord(text) == "use" {
		return nil, e.askDatabase(ctx)
	} else if err == nil && rows != nil && !e.spark && listsColumns(text, rows) {
		return asOnCommandLine(rows)
	}
	return rows, err
}

func firstWord(text string) string {
	for token := range syntax.Tokens(text) {
		if token.Kind != syntax.SpaceToken && token.Kind != syntax.CommentToken {
			return strings.ToLower(token.Text)
		}
	}
	return ""
}

// IsQuery goes by the first word, and so is also true for an INSERT that starts with WITH or FROM.
func IsQuery(text string) bool {
	return slices.Contains([]string{"select", "with", "from", "values", "table", "("}, firstWord(text))
}

// Rows runs a statement of gulisql's own, and returns its few rows as text.
func (e *Engine) Rows(ctx context.Context, sql string) ([][]string, error) {
	if err := e.Connect(ctx); err != nil {
		return nil, err
	}
	return e.rows(ctx, sql)
}

// rows has "" for NULL.
func (e *Engine) rows(ctx context.Context, sql string) (all [][]string, err error) {
	result, err := e.send(ctx, sql, nil)
	if result == nil {
		return nil, err
	}
	err = vector.EachRow(result, func(row []any) error {
		texts := make([]string, len(row))
		for i, v := range row {
			if v != nil {
				texts[i] = value.Text(v, result.Columns()[i].Type)
			}
		}
		all = append(all, texts)
		return nil
	})
	return all, err
}
