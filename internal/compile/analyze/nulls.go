package analyze

import (
	"slices"

	"github.com/gulisql/gulisql/internal/compile/plan"
	"github.com/gulisql/gulisql/internal/compile/syntax"
	"github.com/gulisql/gulisql/internal/hive/dialect"
)

// sortKey puts NULL where the item says, or else where the dialect has it.
func (a *Analyzer) sortKey(item syntax.OrderItem, key plan.Expr, s *scope) plan.SortKey {
	sorted := plan.SortKey{Expr: key, Desc: item.Desc, NullsFirst: item.NullsFirst}
	if item.NullsGiven || !mayBeNull(key) {
		return sorted
	}
	if s.groupingSets || !isFilled(key, s.rows) {
		a.has(dialect.NullsLast, item.Expr)
	}
	sorted.NullsFirst = item.NullsFirst != a.Env.Dialect.Holds(dialect.NullsLast)
	return sorted
}

// isFilled follows a column down a relation, and holds if that shows it never to be NULL.
func isFilled(e plan.Expr, rel plan.Rel) bool {
	column, ok := e.(*plan.Column)
	if !ok {
		return !mayBeNull(e)
	}
	below, _ := plan.Definition(rel, column)
	switch r := rel.(type) {
	case *plan.Aggregate:
		return (r.Sets == nil || !slices.Contains(r.Keys, column)) && isFilled(below, r.Input)
	case *plan.Filter:
		return demands(r.Cond, column) || isFilled(column, r.Input)
	case *plan.Join:
		keepsLeft, keepsRight := r.Kind != plan.RightJoin, r.Kind != plan.LeftJoin
		return r.Kind != plan.FullJoin && (keepsLeft && keepsRight && demands(r.On, column) ||
			keepsLeft && isFilled(column, r.Left) || keepsRight && isFilled(column, r.Right))
	case *plan.Project, *plan.Extend, *plan.Sort, *plan.Limit, *plan.Unnest:
		return isFilled(below, *plan.Inputs(r)[0])
	}
	return false
}

// demands holds for a condition that no row meets in which a column is NULL.
func demands(condition plan.Expr, column *plan.Column) bool {
	tests := []plan.Op{plan.IsNotNull, plan.Equals, plan.Less, plan.LessOrEqual, plan.Greater, plan.GreaterOrEqual}
	return condition != nil && slices.ContainsFunc(plan.Conjuncts(condition), func(e plan.Expr) bool {
		call, ok := e.(*plan.Call)
		return ok && slices.Contains(tests, call.Op) && slices.Contains(call.Args, plan.Expr(column))
	})
}

// mayBeNull is false for the usual keys that never are.
func mayBeNull(e plan.Expr) bool {
	switch e := e.(type) {
	case *plan.Const:
		return e.Value == nil
	case *plan.Agg:
		return e.Op != plan.Count && e.Op != plan.Grouping
	case *plan.Over:
		isRank := e.Agg.Op.IgnoresFrame() && e.Agg.Op != plan.Lag && e.Agg.Op != plan.Lead
		return !isRank && mayBeNull(e.Agg)
	case *plan.Call:
		return e.Op != plan.Coalesce || mayBeNull(e.Args[len(e.Args)-1])
	}
	return true
}
