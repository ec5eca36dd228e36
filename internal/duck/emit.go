package duck

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/gulisql/gulisql/internal/plan"
)

const (
	longestSQL       = 256 << 20
	filtersAtBarrier = 10
)

// SQL returns the DuckDB query for a relation whose scans are open. It replaces the engine's previous statement.
func (e *Engine) SQL(rel plan.Rel) (string, error) {
	if err := e.start(); err != nil {
		return "", err
	}
	e.calls, e.sources = nil, nil
	m := &emitter{engine: e, names: map[*plan.Column]string{}}
	sql := m.closed(rel).sql()
	if m.tooLong {
		return "", errors.New("the statement is too large to run; compute a part of it into a table first")
	}
	return sql, nil
}

// emitter gives every column a name of its own, so that nesting can never change what a name means.
type emitter struct {
	engine  *Engine
	names   map[*plan.Column]string
	count   int
	filters int // around the relation being emitted
	tooLong bool
}

func (m *emitter) column(c *plan.Column) string {
	if m.names[c] == "" {
		m.count++
		m.names[c] = fmt.Sprintf("%s_%d", plainWord(c.Name), m.count)
	}
	return m.names[c]
}

func (m *emitter) columns(columns []*plan.Column) string {
	return joinEach(len(columns), func(i int) string { return m.column(columns[i]) })
}

func (m *emitter) temporary() string { return m.column(&plan.Column{Name: "part"}) }

// plainWord keeps the ASCII letters of a name, as a clue for the reader of EXPLAIN.
func plainWord(name string) string {
	word := strings.Map(func(r rune) rune {
		if 'a' <= r && r <= 'z' || r == '_' {
			return r
		}
		return -1
	}, name)
	if word == "" {
		return "c"
	}
	return word
}

// block is one SELECT. Steps share one while its clauses are free, and nest when they are not.
type block struct{ list, from, where, group, order, limit string }

func (b block) sql() string {
	clauses := []string{"SELECT *", b.from, b.where, b.group, b.order, b.limit}
	if b.list != "" {
		clauses[0] = "SELECT " + b.list
	}
	return strings.Join(slices.DeleteFunc(clauses, func(clause string) bool { return clause == "" }), "\n")
}

func (b block) nested() block { return block{from: "FROM (" + b.sql() + ")"} }

func (b block) selecting(list string) block {
	if b.list != "" || b.order != "" || b.limit != "" {
		b = b.nested()
	}
	b.list = list
	return b
}

// closed emits a relation with exactly its columns, in order, whatever layers lie inside it.
func (m *emitter) closed(rel plan.Rel) block {
	if _, exact := rel.(*plan.Project); exact {
		return m.rel(rel)
	}
	return m.rel(rel).selecting(m.columns(rel.Columns()))
}

func (m *emitter) rel(rel plan.Rel) block {
	switch r := rel.(type) {
	case *plan.Scan:
		return block{from: fmt.Sprintf("FROM (%s) AS t(%s)", m.closed(r.Source).sql(), m.columns(r.Cols))}
	case *plan.Rows:
		m.engine.sources = append(m.engine.sources, r)
		return block{from: fmt.Sprintf("FROM %s(%d) AS t(%s)", rowsFunction, len(m.engine.sources)-1, m.columns(r.Cols))}
	case *plan.Files:
		return m.files(r)
	case *plan.Project:
		return m.compute(r.Input, "", r.Defs)
	case *plan.Extend:
		return m.compute(r.Input, "*, ", r.Defs)
	case *plan.Unnest:
		s := m.newStep()
		list := "*, unnest(" + s.expr(r.Def.Expr).sql + ") AS " + m.column(r.Def.Column)
		return s.beneath(m.rel(r.Input)).selecting(list)
	case *plan.Filter:
		return m.filter(r)
	case *plan.Join:
		s := m.newStep()
		s.noLayers = true
		return block{from: fmt.Sprintf("FROM (%s)\n%s JOIN (%s)\nON %s", m.rel(r.Left).sql(), r.Kind, m.rel(r.Right).sql(), s.expr(r.On).sql)}
	case *plan.Aggregate:
		return m.aggregate(r)
	case *plan.Sort:
		return m.sort(r)
	case *plan.Limit:
		b := m.rel(r.Input)
		if b.limit != "" {
			b = b.nested()
		}
		b.limit = strings.TrimSuffix(fmt.Sprintf("LIMIT %d OFFSET %d", r.Count, r.Offset), " OFFSET 0")
		return b
	case *plan.SetOp:
		inputs := make([]string, len(r.Inputs))
		for i, input := range r.Inputs {
			inputs[i] = "(" + m.closed(input).sql() + ")"
		}
		return block{from: fmt.Sprintf("FROM (%s) AS t(%s)", strings.Join(inputs, "\n"+r.Op+"\n"), m.columns(r.Cols))}
	}
	return block{from: "FROM (SELECT true AS " + m.temporary() + ")"}
}

func (s *step) definitions(defs []plan.Def) string {
	return joinEach(len(defs), func(i int) string {
		sql, name := s.expr(defs[i].Expr).sql, s.column(defs[i].Column)
		if sql == name {
			return name
		}
		return sql + " AS " + name
	})
}

func (m *emitter) compute(input plan.Rel, kept string, defs []plan.Def) block {
	b := m.rel(input)
	if len(defs) == 0 {
		return b
	}
	s := m.newStep()
	list := kept + s.definitions(defs)
	return s.beneath(b).selecting(list)
}

func (m *emitter) filter(r *plan.Filter) block {
	m.filters++
	input, s := m.rel(r.Input), m.newStep()
	// DuckDB spells out every step that it pushes a filter through, which takes minutes for hundreds of them.
	if m.filters%filtersAtBarrier == 0 && input.limit == "" {
		input.limit = "OFFSET 0"
	}
	m.filters--
	condition := s.expr(r.Cond).sql
	b := s.beneath(input)
	if b != (block{from: b.from}) {
		b = b.nested()
	}
	b.where = "WHERE " + condition
	return b
}

func (m *emitter) aggregate(r *plan.Aggregate) block {
	input, s := m.rel(r.Input), m.newStep()
	keys := m.columns(r.Keys)
	list := strings.Trim(keys+", "+s.definitions(r.Aggs), ", ")
	if len(r.Keys)+len(r.Aggs) == 0 {
		list = "count(*)"
	}
	b := s.beneath(input).selecting(list)
	if r.Sets != nil {
		b.group = "GROUP BY GROUPING SETS (" + joinEach(len(r.Sets), func(i int) string { return "(" + m.columns(r.Sets[i]) + ")" }) + ")"
	} else if keys != "" {
		b.group = "GROUP BY " + keys
	}
	return b
}

func (m *emitter) sort(r *plan.Sort) block {
	input, s := m.rel(r.Input), m.newStep()
	order := joinEach(len(r.Keys), func(i int) string { return s.expr(r.Keys[i].Expr).sql + direction(r.Keys[i]) })
	b := s.beneath(input)
	if b.order != "" || b.limit != "" {
		b = b.nested()
	}
	b.order = "ORDER BY " + order
	return b
}
