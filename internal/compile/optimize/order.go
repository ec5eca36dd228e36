package optimize

import (
	"slices"

	"github.com/gulisql/gulisql/internal/compile/plan"
)

// unseenSorts drops a sort whose order nothing above it can see. The analyzer adds many, to leave rows as Hive does.
//
//	SELECT count(*) FROM (SELECT k FROM t ORDER BY k) q
//	SELECT count(*) FROM (SELECT k FROM t) q
func unseenSorts(root *plan.Project) (changed bool) {
	followOrder(&root.Input, true, func(place *plan.Rel, seen bool) {
		if sort, ok := (*place).(*plan.Sort); ok && !seen {
			*place, changed = sort.Input, true
		}
	})
	return changed
}

// followOrder shows each step, from the leaves up, and says whether the order of its rows can change the result.
func followOrder(place *plan.Rel, seen bool, visit func(place *plan.Rel, seen bool)) {
	for _, input := range plan.Inputs(*place) {
		followOrder(input, seesOrder(*place, seen), visit)
	}
	for _, subquery := range plan.Subqueries(*place) {
		followOrder(&subquery.Rel, false, visit)
	}
	visit(place, seen)
}

func seesOrder(r plan.Rel, ownIsSeen bool) bool {
	if computes(r, func(e plan.Expr) bool { return plan.Is[*plan.Over](e) || plan.IsVolatile(e) }) {
		return true
	}
	switch r.(type) {
	case *plan.Sort, *plan.Aggregate: // an aggregate that needs an order numbers its rows with a window
		return false
	case *plan.Project, *plan.Extend, *plan.Filter, *plan.Unnest, *plan.Join, *plan.SetOp:
		return ownIsSeen
	}
	return true
}

// computes reports whether test holds for a part of the step's own expressions.
func computes(r plan.Rel, test func(plan.Expr) bool) bool {
	return slices.ContainsFunc(plan.Exprs(r), func(e *plan.Expr) bool { return plan.Any(*e, test) })
}
