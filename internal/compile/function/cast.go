package function

import (
	"fmt"

	"github.com/gulisql/gulisql/internal/compile/plan"
	"github.com/gulisql/gulisql/internal/hive/types"
	"github.com/gulisql/gulisql/internal/hive/value"
)

func conversions() (functions []Function) {
	for _, t := range []types.Type{
		types.Boolean, types.Tinyint, types.Smallint, types.Int, types.Bigint, types.Float, types.Double, types.String, types.Binary, types.Date, types.Timestamp, types.YearMonth, types.DayTime,
	} {
		name := t.String()
		functions = append(functions, Function{Name: name, Usage: name + "(x)", Help: "The same as CAST(x AS " + name + ").",
			Bind: taking(func(c *Call) (plan.Expr, error) { return Cast(c.Args[0], t) }, primitive)})
	}
	return area("Conversions", functions...)
}

// Cast is CAST(e AS to), or an error if Hive has no such conversion.
func Cast(e plan.Expr, to types.Type) (plan.Expr, error) {
	if !types.Castable(e.Type(), to) {
		return nil, fmt.Errorf("%s cannot be converted to %s", e.Type(), to)
	}
	return Convert(e, to), nil
}

// Convert casts between types that are known to be castable.
func Convert(e plan.Expr, to types.Type) plan.Expr {
	if e.Type().Equal(to) {
		return e
	}
	constant, ok := e.(*plan.Const)
	if !ok {
		return operator(plan.Cast, to, e)
	}
	converted := value.Cast(constant.Value, constant.T, to)
	if text, ok := converted.(string); ok {
		converted = value.Mend(text) // Hive keeps a constant as characters
	}
	return literal(converted, to)
}

// Unify converts expressions to the one type that a rule of package types finds for them all.
func Unify(rule func(a, b types.Type) (types.Type, bool), exprs ...plan.Expr) ([]plan.Expr, types.Type, error) {
	common := types.Void
	for _, e := range exprs {
		next, ok := rule(common, e.Type())
		if !ok {
			return nil, common, fmt.Errorf("%s and %s have no type in common; cast one of them", common, e.Type())
		}
		common = next
	}
	converted := make([]plan.Expr, len(exprs))
	for i, e := range exprs {
		converted[i] = Convert(e, common)
	}
	return converted, common, nil
}
