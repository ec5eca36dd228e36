package plan

import (
	"errors"
	"slices"
	"strings"

	"github.com/gulisql/gulisql/internal/types"
)

// True is the condition that every row meets.
var True = &Const{Value: true, T: types.Boolean}

// And joins conditions; Conjuncts takes them apart again.
func And(conditions ...Expr) Expr { return junction(" AND ", conditions, True) }

// Or joins alternatives.
func Or(conditions ...Expr) Expr {
	return junction(" OR ", conditions, &Const{Value: false, T: types.Boolean})
}

func junction(word string, conditions []Expr, empty Expr) Expr {
	switch len(conditions) {
	case 0:
		return empty
	case 1:
		return conditions[0]
	}
	return NewSQL(types.Boolean, Placeholders(0, len(conditions), word), conditions...)
}

func operands(e Expr, word string) []Expr {
	if call, ok := e.(*SQL); ok && strings.HasPrefix(call.Template, "$1"+word) && call.Template == Placeholders(0, len(call.Args), word) {
		return call.Args
	}
	return nil
}

// Conjuncts lists the conditions that e joins with AND.
func Conjuncts(e Expr) []Expr {
	parts := operands(e, " AND ")
	if parts == nil {
		return []Expr{e}
	}
	var all []Expr
	for _, part := range parts {
		all = append(all, Conjuncts(part)...)
	}
	return all
}

// Implied returns a condition on the given columns alone that holds wherever e does. At the weakest that is True.
func Implied(e Expr, columns []*Column) Expr {
	if Within(e, columns) {
		return e
	}
	var kept []Expr
	for _, part := range operands(e, " OR ") {
		if kept = append(kept, Implied(part, columns)); kept[len(kept)-1] == True {
			return True
		}
	}
	if kept != nil {
		return Or(kept...)
	}
	for _, part := range operands(e, " AND ") {
		if weaker := Implied(part, columns); weaker != True {
			kept = append(kept, weaker)
		}
	}
	return And(kept...)
}

// Within reports whether the values of the given columns alone settle e.
func Within(e Expr, columns []*Column) bool {
	return !Any(e, func(e Expr) bool {
		column, isColumn := e.(*Column)
		return isColumn && !slices.Contains(columns, column) || IsVolatile(e) || Is[*Subquery](e) || Is[*Over](e) || Is[*Agg](e)
	})
}

// mostCarried keeps the work linear where hundreds of filters lie on top of each other.
const mostCarried = 32

// OpenScans opens every table under r, and hands each the conditions that its rows must meet to matter.
// The conditions stay where they are as well, so a table is free to ignore them. Rankings use them too.
func OpenScans(r Rel) error { return openScans(r, nil) }

func openScans(r Rel, conditions []Expr) (err error) {
	switch r := r.(type) {
	case *Scan:
		r.Source, err = r.Open(conditions)
		return err
	case *Filter:
		conditions = conditions[max(0, len(conditions)-mostCarried):]
		return errors.Join(openSubqueries(r.Cond), openScans(r.Input, slices.Concat(conditions, Conjuncts(r.Cond))))
	case *Project:
		return openBelow(r.Input, r.Defs, conditions)
	case *Extend:
		err = openBelow(r.Input, r.Defs, conditions)
		narrowToTop(r, conditions)
		return err
	case *Unnest:
		return errors.Join(openSubqueries(r.Def.Expr), openScans(r.Input, conditions))
	case *Sort:
		return openScans(r.Input, conditions)
	case *Limit:
		return openScans(r.Input, nil)
	case *Aggregate:
		if r.Sets != nil || len(r.Keys) == 0 {
			conditions = nil
		}
		return errors.Join(openDefs(r.Aggs), openScans(r.Input, restrict(conditions, r.Keys)))
	case *Join:
		return openJoin(r, conditions)
	case *SetOp:
		for _, input := range r.Inputs {
			renames := make([]Def, len(r.Cols))
			for i, column := range input.Columns() {
				renames[i] = Def{r.Cols[i], column}
			}
			if err := openBelow(input, renames, conditions); err != nil {
				return err
			}
		}
	}
	return nil
}

func restrict(conditions []Expr, columns []*Column) (kept []Expr) {
	for _, condition := range conditions {
		if weaker := Implied(condition, columns); weaker != True {
			kept = append(kept, weaker)
		}
	}
	return kept
}

func openBelow(input Rel, defs []Def, conditions []Expr) error {
	values := map[Expr]Expr{}
	for _, def := range defs {
		values[def.Column] = def.Expr
		if Any(def.Expr, Is[*Over]) {
			conditions = nil // a window sees the rows that are dropped later
		}
	}
	moved := make([]Expr, len(conditions))
	for i, condition := range conditions {
		moved[i] = Rewrite(condition, func(e Expr) Expr { return values[e] })
	}
	return errors.Join(openDefs(defs), openScans(input, moved))
}

// openJoin keeps later conditions from a side that the join pads with NULLs, and its own from a side that it keeps whole.
func openJoin(j *Join, later []Expr) error {
	own := Conjuncts(j.On)
	var left, right []Expr
	switch j.Kind {
	case InnerJoin, SemiJoin:
		left = slices.Concat(later, own)
		right = left
	case LeftJoin:
		left, right = later, slices.Concat(own, nullRejecting(later))
	case RightJoin:
		left, right = slices.Concat(own, nullRejecting(later)), later
	}
	return errors.Join(openSubqueries(j.On),
		openScans(j.Left, restrict(left, j.Left.Columns())), openScans(j.Right, restrict(right, j.Right.Columns())))
}

// nullRejecting keeps the plain comparisons of a column with a constant, which no padded row meets.
func nullRejecting(conditions []Expr) (kept []Expr) {
	for _, condition := range conditions {
		call, ok := condition.(*SQL)
		if ok && slices.Contains([]string{"$1 = $2", "$1 < $2", "$1 <= $2", "$1 > $2", "$1 >= $2"}, call.Template) &&
			Is[*Column](call.Args[0]) && Is[*Const](call.Args[1]) {
			kept = append(kept, condition)
		}
	}
	return kept
}

func openDefs(defs []Def) error {
	for _, def := range defs {
		if err := openSubqueries(def.Expr); err != nil {
			return err
		}
	}
	return nil
}

func openSubqueries(e Expr) (err error) {
	Any(e, func(e Expr) bool {
		if subquery, ok := e.(*Subquery); ok {
			err = openScans(subquery.Rel, nil)
		}
		return err != nil
	})
	return err
}
