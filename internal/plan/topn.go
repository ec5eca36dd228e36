package plan

import (
	"fmt"
	"slices"

	"github.com/gulisql/gulisql/internal/types"
)

// mostRanks is the largest N for which keeping the best values of each partition beats sorting.
const mostRanks = 1000

// narrowToTop spares a ranking the sorting of rows that a condition such as rank <= 10 would drop.
// A first pass finds each partition's Nth best value, and only rows at least that good go on.
func narrowToTop(window *Extend, conditions []Expr) {
	if len(window.Defs) != 1 {
		return
	}
	over, ok := window.Defs[0].Expr.(*Over)
	if !ok || len(over.Order) == 0 || !slices.Contains([]string{"row_number", "rank", "dense_rank"}, over.Agg.Name) ||
		!over.Order[0].Expr.Type().IsNumeric() || !cheapToRepeat(window.Input) || !Within(over.Order[0].Expr, window.Input.Columns()) {
		return
	}
	n := highestRank(window.Defs[0].Column, conditions)
	if n < 1 || n > mostRanks {
		return
	}
	key, best, atLeast := over.Order[0], "min", "<="
	if over.Agg.Name == "row_number" && len(over.Order) == 1 && key.Desc {
		// DuckDB does this one in a single pass, if it sees the condition on the number itself.
		number := Define("number", over)
		window.Input = &Filter{
			Input: &Extend{Input: window.Input, Defs: []Def{number}},
			Cond:  NewSQL(types.Boolean, fmt.Sprint("$1 <= ", n), number.Column),
		}
		window.Defs[0].Expr = number.Column
		return
	}
	if key.Desc {
		best, atLeast = "max", ">="
	}
	keyed, groups := &Extend{Input: window.Input}, &Aggregate{}
	bounds := &Project{Input: groups}
	var joined []Expr
	for _, e := range over.Partition {
		if !Within(e, window.Input.Columns()) {
			return
		}
		group := Define("key", e)
		renamed := Define("key", group.Column)
		keyed.Defs, groups.Keys, bounds.Defs = append(keyed.Defs, group), append(groups.Keys, group.Column), append(bounds.Defs, renamed)
		joined = append(joined, NewSQL(types.Boolean, "$1 IS NOT DISTINCT FROM $2", e, renamed.Column))
	}
	// Ties take up no dense rank, so more values are kept in the hope of N different ones. With too few there is no bound.
	kept, nth := n, fmt.Sprintf("list_extract($1, %d)", n)
	if over.Agg.Name == "dense_rank" {
		kept, nth = 4*n, fmt.Sprintf("list_extract(list_sort(list_distinct($1), '%s'), %d)", map[bool]string{true: "DESC", false: "ASC"}[key.Desc], n)
	}
	top := Define("top", &Agg{Name: best, Args: []Expr{key.Expr, &Const{Value: kept, T: types.Bigint}}, T: types.Array(key.Expr.Type())})
	bound := Define("bound", NewSQL(key.Expr.Type(), nth, top.Column))
	groups.Input, groups.Aggs, bounds.Defs = keyed, []Def{top}, append(bounds.Defs, bound)
	window.Input = &Filter{
		Input: &Join{Kind: LeftJoin, Left: window.Input, Right: bounds, On: And(joined...)},
		Cond:  NewSQL(types.Boolean, "coalesce($1 "+atLeast+" $2, true)", key.Expr, bound.Column),
	}
}

// highestRank is the greatest value of a column that the conditions allow, or 0 if they set none.
func highestRank(rank *Column, conditions []Expr) int64 {
	for _, condition := range conditions {
		call, ok := condition.(*SQL)
		if !ok || !slices.Contains([]string{"$1 <= $2", "$1 < $2", "$1 = $2"}, call.Template) {
			continue
		}
		cast, isCast := call.Args[0].(*SQL)
		limit, isConstant := call.Args[1].(*Const)
		if isCast && isConstant && cast.Template == "CAST($1 AS $T)" && cast.Args[0] == rank && limit.T.IsInteger() && limit.Value != nil {
			return limit.Value.(int64)
		}
	}
	return 0
}

// cheapToRepeat reports whether a relation only scans, and gives the same rows each time.
func cheapToRepeat(r Rel) bool {
	plain := func(input Rel, exprs ...Expr) bool {
		return cheapToRepeat(input) && Within(&SQL{Args: exprs}, input.Columns())
	}
	values := func(defs []Def) (exprs []Expr) {
		for _, def := range defs {
			exprs = append(exprs, def.Expr)
		}
		return exprs
	}
	switch r := r.(type) {
	case *Scan:
		return true
	case *Filter:
		return plain(r.Input, r.Cond)
	case *Unnest:
		return plain(r.Input, r.Def.Expr)
	case *Project:
		return plain(r.Input, values(r.Defs)...)
	case *Extend:
		return plain(r.Input, values(r.Defs)...)
	}
	return false
}
