package optimize

import (
	"slices"

	"github.com/gulisql/gulisql/internal/compile/plan"
)

// prunePartitions tells each table the conditions that its rows must meet to matter. They stay where they are
// as well, so a table is free to ignore them.
//
//	SELECT * FROM (SELECT dt AS day FROM logs) l WHERE day = '0222'
//	SELECT * FROM (SELECT dt AS day FROM logs /* only where dt = '0222' */) l WHERE day = '0222'
func prunePartitions(root *plan.Project) (changed bool) {
	carrier(func(r plan.Rel, conditions []plan.Expr) {
		if scan, ok := r.(*plan.Scan); ok {
			scan.Conditions = restrict(conditions, scan.Cols)
			changed = changed || scan.Conditions != nil
		}
	}).down(root, nil)
	return changed
}

// A carrier is shown each step, from the leaves up, with conditions that every needed row of the step meets.
type carrier func(r plan.Rel, conditions []plan.Expr)

// mostCarried keeps the work linear where hundreds of filters lie on top of each other.
const mostCarried = 32

func (c carrier) down(r plan.Rel, conditions []plan.Expr) {
	for _, subquery := range plan.Subqueries(r) {
		c.down(subquery.Rel, nil)
	}
	switch r := r.(type) {
	case *plan.Filter:
		c.down(r.Input, slices.Concat(conditions[max(0, len(conditions)-mostCarried):], plan.Conjuncts(r.Cond)))
	case *plan.Project:
		c.down(r.Input, through(r.Defs, conditions))
	case *plan.Extend:
		c.down(r.Input, through(r.Defs, conditions))
	case *plan.Unnest:
		c.down(r.Input, conditions)
	case *plan.Sort:
		c.down(r.Input, conditions)
	case *plan.Aggregate:
		if r.Sets == nil && len(r.Keys) > 0 {
			c.down(r.Input, restrict(conditions, r.Keys))
		} else {
			c.down(r.Input, nil)
		}
	case *plan.Join:
		left, right := sides(r, conditions)
		c.down(r.Left, restrict(left, r.Left.Columns()))
		c.down(r.Right, restrict(right, r.Right.Columns()))
	case *plan.SetOp:
		for _, input := range r.Inputs {
			renames := make([]plan.Def, len(r.Cols))
			for i, column := range input.Columns() {
				renames[i] = plan.Def{Column: r.Cols[i], Expr: column}
			}
			c.down(input, through(renames, conditions))
		}
	case *plan.With:
		c.down(r.Shared.Input, nil)
		c.down(r.Body, conditions)
	case *plan.Limit:
		c.down(r.Input, nil)
	}
	c(r, conditions)
}

func restrict(conditions []plan.Expr, columns []*plan.Column) (kept []plan.Expr) {
	for _, condition := range conditions {
		if weaker := plan.Implied(condition, columns); weaker != plan.True {
			kept = append(kept, weaker)
		}
	}
	return kept
}

// through puts conditions on the defined columns in terms of their input.
func through(defs []plan.Def, conditions []plan.Expr) []plan.Expr {
	if len(conditions) == 0 {
		return nil
	}
	values := map[plan.Expr]plan.Expr{}
	for _, def := range defs {
		if plan.Any(def.Expr, plan.Is[*plan.Over]) {
			return nil // a window sees the rows that are dropped later
		} else if def.Expr != plan.Expr(def.Column) {
			values[def.Column] = def.Expr
		}
	}
	if len(values) == 0 {
		return conditions
	}
	moved := make([]plan.Expr, len(conditions))
	for i, condition := range conditions {
		moved[i] = plan.Rewrite(condition, func(e plan.Expr) plan.Expr { return values[e] })
	}
	return moved
}

// sides keeps later conditions from a side that a join pads with NULLs, and its own from a side that it keeps whole.
func sides(j *plan.Join, later []plan.Expr) (left, right []plan.Expr) {
	own := plan.Conjuncts(j.On)
	switch j.Kind {
	case plan.InnerJoin, plan.SemiJoin:
		both := slices.Concat(later, own)
		return both, both
	case plan.LeftJoin:
		return later, slices.Concat(own, nullRejecting(later))
	case plan.RightJoin:
		return slices.Concat(own, nullRejecting(later)), later
	}
	return nil, nil
}

// nullRejecting keeps the plain comparisons of a column with a constant, which no padded row meets.
func nullRejecting(conditions []plan.Expr) (kept []plan.Expr) {
	for _, condition := range conditions {
		call, ok := condition.(*plan.Call)
		if ok && slices.Contains([]plan.Op{plan.Equals, plan.Less, plan.LessOrEqual, plan.Greater, plan.GreaterOrEqual}, call.Op) &&
			plan.Is[*plan.Column](call.Args[0]) && plan.Is[*plan.Const](call.Args[1]) {
			kept = append(kept, condition)
		}
	}
	return kept
}
