package plan

import (
	"slices"

	"github.com/gulisql/gulisql/internal/hive/types"
)

// True is the condition that every row meets.
var True = &Const{Value: true, T: types.Boolean}

// And joins conditions; Conjuncts takes them apart again.
func And(conditions ...Expr) Expr { return junction(AllOf, conditions, True) }

// Or joins alternatives.
func Or(conditions ...Expr) Expr {
	return junction(AnyOf, conditions, &Const{Value: false, T: types.Boolean})
}

func junction(op Op, conditions []Expr, empty Expr) Expr {
	switch len(conditions) {
	case 0:
		return empty
	case 1:
		return conditions[0]
	}
	return Test(op, conditions...)
}

// Conjuncts lists the conditions that e joins with AND.
func Conjuncts(e Expr) []Expr {
	parts := Operands(e, AllOf)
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
	for _, part := range Operands(e, AnyOf) {
		if kept = append(kept, Implied(part, columns)); kept[len(kept)-1] == True {
			return True
		}
	}
	if kept != nil {
		return Or(kept...)
	}
	for _, part := range Operands(e, AllOf) {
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
