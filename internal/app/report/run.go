package report

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/gulisql/gulisql/internal/app/chart"
	"github.com/gulisql/gulisql/internal/hive/types"
	"github.com/gulisql/gulisql/internal/session"
)

// result is the start of one statement's rows.
type result struct {
	columns []types.Column
	rows    [][]any
	total   int
}

// collector gathers a cell's results in bounded memory.
type collector struct {
	results []*result
	most    int
}

func (c *collector) Begin(columns []types.Column) error {
	c.results = append(c.results, &result{columns: columns})
	return nil
}

func (c *collector) Row(row []any) error {
	last := c.results[len(c.results)-1]
	if last.total++; len(last.rows) < c.most {
		last.rows = append(last.rows, slices.Clone(row))
	}
	return nil
}

func (*collector) End() error { return nil }

// Run runs the cells in order, and returns their failures. Unless it keeps going, it ends at the first,
// and starts only if every cell's options are right. The session must refuse ! commands.
func (n *Notebook) Run(ctx context.Context, s *session.Session, arguments map[string]string, keepGoing bool) (failures []error) {
	for _, c := range n.cells {
		if c.failure != nil && !keepGoing {
			return []error{c.failure}
		}
	}
	for _, c := range n.cells {
		if c.failure == nil {
			c.failure = n.runCell(ctx, s, c, arguments)
		}
		if c.failure != nil {
			if failures = append(failures, c.failure); !keepGoing || ctx.Err() != nil {
				break
			}
		}
	}
	return failures
}

func (n *Notebook) runCell(ctx context.Context, s *session.Session, c *cell, arguments map[string]string) error {
	rows := &collector{most: c.rows}
	if c.spec.Kind != "" {
		rows.most = chart.MostRows
	}
	// This runs for a saved query's empty cell too, and so sets the arguments that its options may read.
	err := s.Run(ctx, session.Script{Name: n.name, Line: c.line + 1, Text: c.sql, Arguments: arguments}, rows)
	if errors.Is(err, session.ErrQuit) {
		return n.at(c, errors.New("a notebook cannot quit"))
	} else if err != nil {
		return err
	}
	c.title, c.sql = s.Substitute(c.title), s.Substitute(c.sql)
	if c.query != nil {
		if err := c.runSaved(ctx, s, rows); err != nil {
			return n.at(c, err)
		}
	}
	if c.results = rows.results; c.spec.Kind == "" {
		return nil
	} else if len(c.results) == 0 {
		return n.at(c, errors.New("the chart needs a query in its cell"))
	}
	last := c.results[len(c.results)-1]
	if c.chart, err = chart.New(c.spec, last.columns, last.rows); err == nil && last.total > len(last.rows) {
		c.chart.Notes = append(c.chart.Notes, fmt.Sprintf("The chart uses the first %d of %d rows.", len(last.rows), last.total))
	}
	return n.at(c, err)
}

func (c *cell) runSaved(ctx context.Context, s *session.Session, rows *collector) error {
	pairs := make([]string, len(c.arguments))
	for i, pair := range c.arguments {
		pairs[i] = s.Substitute(pair)
	}
	arguments, err := c.query.Bind(pairs, nil)
	if err != nil {
		return err
	}
	c.sql = c.query.Filled(arguments)
	return s.Run(ctx, session.Script{Name: c.query.Name, Text: c.sql}, rows)
}

// shown is the rows of a result that the page has room for, and a note if they are not all, or none.
func (c *cell) shown(r *result) (rows [][]any, note string) {
	rows = r.rows[:min(len(r.rows), c.rows)]
	if r.total == 0 {
		note = "No rows."
	} else if r.total > len(rows) {
		note = fmt.Sprintf("The first %d of %d rows.", len(rows), r.total)
	}
	return rows, note
}

func (c *cell) code() string { return strings.TrimRight(c.sql, "\n ") }
