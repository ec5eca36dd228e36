package shell

import (
	"context"
	"slices"
	"strings"
	"time"

	"github.com/gulisql/gulisql/internal/hive/types"
	"github.com/gulisql/gulisql/internal/hive/value"
	"github.com/gulisql/gulisql/internal/session"
)

// recorder passes results on, and keeps the start of the last one.
type recorder struct {
	next    value.Sink
	most    int // rows to keep; chartRows if 0
	columns []types.Column
	rows    [][]any
	total   int // of the kept result
	count   int // of the running statement's result, or -1
}

func (r *recorder) Begin(columns []types.Column) error {
	r.columns, r.rows, r.total, r.count = columns, nil, 0, 0
	return r.next.Begin(columns)
}

func (r *recorder) Row(row []any) error {
	if r.total, r.count = r.total+1, r.count+1; len(r.rows) < max(r.most, chartRows) {
		r.rows = append(r.rows, slices.Clone(row))
	}
	return r.next.Row(row)
}

func (r *recorder) End() error { return r.next.End() }

// column returns the names in a statement's result, or nothing if that fails or is slow to come.
// Asking in HiveQL works on any engine.
func (s *shell) column(ctx context.Context, statement string) (texts []string) {
	const patience, mostNames = 2 * time.Second, 10_000
	ctx, cancel := context.WithTimeout(ctx, patience)
	defer cancel()
	result := &recorder{next: value.Discard{}, most: mostNames}
	if s.Session.Run(ctx, session.Script{Text: statement, Quiet: true}, result) != nil {
		return nil
	}
	// Spark's SHOW TABLES starts with the database.
	at := max(0, slices.IndexFunc(result.columns, func(column types.Column) bool { return column.Name == "tableName" }))
	for _, row := range result.rows {
		if text, _ := row[at].(string); strings.TrimSpace(text) != "" && !strings.HasPrefix(text, "#") {
			texts = append(texts, strings.TrimSpace(text))
		}
	}
	return texts
}
