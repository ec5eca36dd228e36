package remote

import (
	"context"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/gulisql/gulisql/internal/compile/syntax"
	"github.com/gulisql/gulisql/internal/hive/types"
	"github.com/gulisql/gulisql/internal/hive/value"
)

// Execute runs a user's statement, and streams its rows to the sink.
func (e *Engine) Execute(ctx context.Context, text string, sink value.Sink) error {
	if err := e.Connect(ctx); err != nil {
		return err
	} else if err := e.Refresh(ctx, text); err != nil {
		return err
	}
	sql, known := text, []types.Column(nil)
	var err error
	if e.spark && IsQuery(text) {
		sql, known, err = e.withNestedAsJSON(ctx, text)
	}
	if err == nil {
		err = e.send(ctx, sql, known, sink)
	}
	if refused, ok := errors.AsType[refusal](err); ok && sql == text {
		return refused.in(text)
	} else if err == nil && firstWord(text) == "use" {
		return e.askDatabase(ctx)
	}
	return err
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

func (e *Engine) rows(ctx context.Context, sql string) ([][]string, error) {
	var result textRows
	err := e.send(ctx, sql, nil, &result)
	return result.rows, err
}

// textRows keeps a result, with "" for NULL.
type textRows struct {
	value.Discard
	columns []types.Column
	rows    [][]string
}

func (t *textRows) Begin(columns []types.Column) error {
	t.columns = columns
	return nil
}

func (t *textRows) Row(row []any) error {
	texts := make([]string, len(row))
	for i, v := range row {
		if v != nil {
			texts[i] = value.Text(v, t.columns[i].Type)
		}
	}
	t.rows = append(t.rows, texts)
	return nil
}

// send runs a statement. Known columns, if there are any, give the result its names and nested types.
func (e *Engine) send(ctx context.Context, sql string, known []types.Column, sink value.Sink) error {
	if e.link == nil {
		return ErrLost
	}
	o := &operation{link: e.link, aside: e.dial}
	err := o.run(ctx, e.session, sql)
	if err == nil && o.hasResult {
		err = e.stream(ctx, o, known, sink)
	}
	// If the link breaks only now, the next statement reports it.
	if err == nil {
		o.release(e.link)
		return nil
	} else if !errors.Is(err, ErrLost) {
		o.end(e.link)
		return err
	}
	e.link.close()
	if e.link = nil; slices.Contains([]string{"select", "describe", "show"}, firstWord(sql)) || o.hasResult && IsQuery(sql) {
		return fmt.Errorf("%s: %w; the result is not whole", e.login.Host, err)
	}
	return fmt.Errorf("%s: %w; the statement is not sent again, as it may have taken effect", e.login.Host, err)
}

var qualifiedName = regexp.MustCompile(`^\w+\.(\w+)$`)

func (e *Engine) stream(ctx context.Context, o *operation, known []types.Column, sink value.Sink) error {
	columns, err := o.columns(ctx)
	if err != nil || len(columns) == 0 {
		return err
	}
	for i := range columns {
		if len(known) == len(columns) {
			if columns[i].Name = known[i].Name; !known[i].Type.IsPrimitive() {
				columns[i].Type = known[i].Type
			}
		} else if name := qualifiedName.FindStringSubmatch(columns[i].Name); name != nil && !e.spark {
			columns[i].Qualified, columns[i].Name = name[0], name[1]
		}
	}
	batch, err := readBatch(ctx, o, columns)
	// Spark gives a statement without a result this column.
	if err != nil || e.spark && len(batch[0]) == 0 && len(columns) == 1 && columns[0].Name == "Result" {
		return err
	} else if err := sink.Begin(columns); err != nil {
		return err
	}
	for row := make([]any, len(columns)); len(batch[0]) > 0; {
		for i := range batch[0] {
			for j := range row {
				row[j] = batch[j][i]
			}
			if err := sink.Row(row); err != nil {
				return err
			}
		}
		if batch, err = readBatch(ctx, o, columns); err != nil {
			return err
		}
	}
	return sink.End()
}

// readBatch returns the values of each column in the next rows.
func readBatch(ctx context.Context, o *operation, columns []types.Column) ([][]any, error) {
	sent, err := o.fetch(ctx)
	if err != nil {
		return nil, err
	} else if len(sent) > 0 && len(sent) != len(columns) {
		return nil, fmt.Errorf("the server announced %d columns, and sent %d", len(columns), len(sent))
	}
	batch := make([][]any, len(columns))
	for i := range sent {
		if batch[i], err = cells(sent[i], columns[i]); err != nil {
			return nil, err
		} else if len(batch[i]) != len(batch[0]) {
			return nil, errors.New("the server sent columns of different lengths")
		}
	}
	return batch, nil
}
