package emit

import (
	"slices"

	"github.com/gulisql/gulisql/internal/compile/plan"
)

// liveColumns finds the columns that the result depends on. DuckDB would drop the others too, but only after it has
// parsed and bound them at every level, which on wide tables takes longer than a small query runs.
func liveColumns(root plan.Rel) map[*plan.Column]bool {
	sources := map[*plan.Column][]plan.Expr{}
	var needed []plan.Expr
	need := func(columns []*plan.Column) {
		for _, column := range columns {
			needed = append(needed, column)
		}
	}
	byPosition := func(columns []*plan.Column, input plan.Rel) {
		for i, column := range input.Columns() {
			sources[columns[i]] = append(sources[columns[i]], column)
		}
	}
	define := func(defs []plan.Def) {
		for _, def := range defs {
			sources[def.Column] = append(sources[def.Column], def.Expr)
		}
	}
	var note func(plan.Rel) plan.Rel
	note = func(rel plan.Rel) plan.Rel {
		switch r := rel.(type) {
		case *plan.Scan:
			byPosition(r.Cols, plan.Transform(r.Source, note))
		case *plan.Project:
			define(r.Defs)
		case *plan.Extend:
			define(r.Defs)
		case *plan.Aggregate:
			define(r.Aggs)
			need(r.Keys)
		case *plan.SetOp:
			for _, input := range r.Inputs {
				byPosition(r.Cols, input)
			}
			if r.Op != "UNION ALL" {
				need(r.Cols)
			}
		default:
			for _, e := range plan.Exprs(rel) {
				needed = append(needed, *e)
			}
		}
		return rel
	}
	need(plan.Transform(root, note).Columns())

	live, seen := map[*plan.Column]bool{}, map[plan.Expr]bool{}
	for i := 0; i < len(needed); i++ {
		if seen[needed[i]] {
			continue
		}
		seen[needed[i]] = true
		switch e := needed[i].(type) {
		case *plan.Column:
			live[e], needed = true, append(needed, sources[e]...)
		case *plan.Subquery:
			if !e.Exists {
				need(e.Rel.Columns())
			}
		}
		needed = append(needed, plan.Children(needed[i])...)
	}
	return live
}

func (m *emitter) liveDefs(defs []plan.Def) []plan.Def {
	return slices.DeleteFunc(slices.Clone(defs), func(def plan.Def) bool { return !m.live[def.Column] })
}

// liveOf returns those of columns whose counterpart by position, in outer, is live.
func (m *emitter) liveOf(columns, outer []*plan.Column) (kept []*plan.Column) {
	for i, column := range columns {
		if m.live[outer[i]] {
			kept = append(kept, column)
		}
	}
	return kept
}
