package optimize

import (
	"slices"

	"github.com/gulisql/gulisql/internal/compile/plan"
)

// placesInFiles takes the order of a table's rows from where they lie in its files. To count them takes one thread.
//
//	SELECT list(x ORDER BY place) FROM (SELECT x, row_number() OVER () place FROM t)
//	SELECT list(x ORDER BY place) FROM (SELECT x, file_row_number place FROM t)
func placesInFiles(r plan.Rel) plan.Rel {
	if step, ok := r.(*plan.Extend); ok && len(step.Defs) == 1 {
		if over, ok := step.Defs[0].Expr.(*plan.Over); ok && over.Agg.Op == plan.Place {
			if place := carryPlace(step.Input); place != nil {
				step.Defs[0].Expr = place
				return step
			}
		}
	}
	return nil
}

// carryPlace gives a relation a column for the place of its rows, unless they are more than those of one source.
func carryPlace(r plan.Rel) (place *plan.Column) {
	switch r := r.(type) {
	case *plan.Files:
		return r.Place
	case *plan.Rows:
		return r.Place
	case *plan.Filter:
		return carryPlace(r.Input)
	case *plan.Extend:
		if !computes(r, plan.Is[*plan.Over]) {
			return carryPlace(r.Input)
		}
	case *plan.Project:
		if place = carryPlace(r.Input); place != nil && !slices.Contains(r.Columns(), place) {
			r.Defs = append(r.Defs, plan.Def{Column: place, Expr: place})
		}
	case *plan.Scan:
		if place = carryPlace(r.Source); place != nil && !slices.Contains(r.Cols, place) {
			r.Cols = append(slices.Clip(r.Cols), place)
		}
	}
	return place
}
