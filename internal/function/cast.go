package function

import (
	"fmt"

	"github.com/gulisql/gulisql/internal/duck"
	"github.com/gulisql/gulisql/internal/plan"
	"github.com/gulisql/gulisql/internal/types"
	"github.com/gulisql/gulisql/internal/value"
)

func init() {
	for _, t := range []types.Type{
		types.Boolean, types.Tinyint, types.Smallint, types.Int, types.Bigint, types.Float, types.Double, types.String, types.Binary, types.Date, types.Timestamp, types.YearMonth, types.DayTime,
	} {
		name := t.String()
		register("Conversions", Function{Name: name, Usage: name + "(x)", Help: "The same as CAST(x AS " + name + ").",
			Bind: taking(func(c *Call) (plan.Expr, error) { return Cast(c.Args[0], t) }, primitive)})
	}
}

// Cast is CAST(e AS to), or an error if Hive has no such conversion.
func Cast(e plan.Expr, to types.Type) (plan.Expr, error) {
	if !types.Castable(e.Type(), to) {
		return nil, fmt.Errorf("%s cannot be converted to %s", e.Type(), to)
	}
	return Convert(e, to), nil
}

// Convert casts between types that are known to be castable. value.Cast defines the result;
// the templates here are faster ways to the same values.
func Convert(e plan.Expr, to types.Type) plan.Expr {
	from := e.Type()
	switch {
	case from.Equal(to):
		return e
	case from.Kind == types.KindVoid:
		return nativeWithNulls("null", to, func([]any) (any, error) { return nil, nil }, e)
	}
	exact := native("cast", to, func(args []any) (any, error) { return value.Cast(args[0], from, to), nil }, e)
	if constant, ok := exact.(*plan.Const); ok {
		if text, ok := constant.Value.(string); ok {
			return literal(value.Mend(text), to) // Hive keeps a constant as characters
		}
		return exact
	}
	if template := castTemplate(from, to); template != "" {
		return sql(to, template, e, exact)
	}
	return exact
}

// castTemplate has the value as $1. Where DuckDB is right only for the usual values, $2 is Go's answer for the rest.
func castTemplate(from, to types.Type) string {
	switch {
	case to.IsText():
		return textTemplate(from, to)
	case from.IsText():
		return parseTemplate(to)
	case from.IsInteger() && to.IsInteger() && to.Kind < from.Kind:
		return wrapTemplate("$1", to, from.Kind == types.KindBigint)
	case from.IsInteger() && to.IsNumeric() && to.Kind != types.KindDecimal,
		from.Kind == types.KindFloat && to.Kind == types.KindDouble,
		from.Kind == types.KindBoolean && (to.IsInteger() || to.IsFloating()):
		return "CAST($1 AS $T)"
	case from.IsInteger() && to.Kind == types.KindDecimal:
		return "TRY_CAST($1 AS $T)"
	case from.Kind == types.KindDecimal && to.Kind == types.KindDecimal:
		// Rounding up may add a digit, which DuckDB's cast does not always notice.
		if to.Scale >= from.Scale || to.Precision-to.Scale > from.Precision-from.Scale {
			return "TRY_CAST($1 AS $T)"
		}
	case from.Kind == types.KindDecimal && to.Kind == types.KindDouble && from.Precision <= 15:
		return "CAST($1 AS $T)"
	case from.Kind == types.KindDecimal && to.IsInteger():
		return "TRY_CAST(trunc($1) AS $T)"
	case from.Kind == types.KindDouble && to.Kind == types.KindFloat:
		return "coalesce(TRY_CAST($1 AS $T), $2)"
	case from.IsFloating() && to.IsInteger():
		return "coalesce(TRY_CAST(trunc($1) AS $T), $2)"
	case from.IsNumeric() && to.Kind == types.KindBoolean:
		return "$1 <> 0"
	case from.Kind == types.KindDate && to.Kind == types.KindTimestamp:
		return "CAST($1 - DATE '1970-01-01' AS HUGEINT) * 86400000000000"
	}
	return ""
}

func textTemplate(from, to types.Type) string {
	var template string
	switch {
	case from.IsText():
		template = "$1"
	case from.IsInteger():
		template = "CAST($1 AS VARCHAR)"
	case from.Kind == types.KindDate:
		template = "CASE WHEN $1 >= DATE '0001-01-01' THEN CAST($1 AS VARCHAR) ELSE $2 END"
	case from.Kind == types.KindDouble:
		template = "CASE WHEN abs($1) >= 0.001 AND abs($1) < 1e7 THEN CAST($1 AS VARCHAR) ELSE $2 END"
	default:
		return ""
	}
	if to.Length > 0 {
		template = fmt.Sprintf("left(%s, %d)", template, to.Length)
	}
	if to.Kind == types.KindChar {
		template = "rtrim(" + template + ", ' ')"
	}
	return template
}

// parseTemplate trusts DuckDB with text that is in the plainest form of its type.
func parseTemplate(to types.Type) string {
	switch {
	case to.IsInteger():
		return "CASE WHEN CAST(TRY_CAST($1 AS $T) AS VARCHAR) = $1 THEN TRY_CAST($1 AS $T) ELSE $2 END"
	case to.IsFloating():
		return `CASE WHEN regexp_full_match($1, '-?[0-9]{1,30}(\.[0-9]+)?') THEN TRY_CAST($1 AS $T) ELSE $2 END`
	case to.Kind == types.KindDate:
		return "CASE WHEN strlen($1) = 10 AND CAST(TRY_CAST($1 AS $T) AS VARCHAR) = $1 THEN TRY_CAST($1 AS $T) ELSE $2 END"
	case to.Kind == types.KindBinary:
		return duck.BytesTemplate
	}
	return ""
}

// wrapTemplate keeps the low bits of a wider integer, as Java's arithmetic does.
func wrapTemplate(wide string, to types.Type, huge bool) string {
	carrier := "BIGINT"
	if huge {
		carrier = "HUGEINT"
	}
	half := uint64(1) << (to.Bits() - 1)
	return fmt.Sprintf("((CAST(%s AS %s) + %d) & %d) - %d", wide, carrier, half, 2*half-1, half)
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
