package emit

import (
	"fmt"

	"github.com/gulisql/gulisql/internal/compile/plan"
	"github.com/gulisql/gulisql/internal/hive/types"
	"github.com/gulisql/gulisql/internal/hive/vector"
)

const plainCast = "CAST($1 AS $T)"

func arithmetic(c *plan.Call) string {
	op, from := string(c.Op), c.Args[0].Type()
	switch {
	case c.Op == plan.Sign && from.IsFloating():
		return "CASE WHEN isnan($1) THEN $1 ELSE sign($1) END"
	case c.Op == plan.Abs && from.IsInteger():
		return wrapped("abs(CAST($1 AS HUGEINT))", c.T, "HUGEINT")
	case c.Op == plan.Abs || c.Op == plan.Sign:
		return op + "($1)"
	case c.Op == plan.Quotient:
		return wrapped("CAST($1 AS HUGEINT) // $2", c.T, "HUGEINT")
	case c.Op == plan.Remainder && from.IsInteger(): // the lowest integer % -1 would overflow
		return "$1 % CASE WHEN $2 = -1 THEN CAST(1 AS $T) ELSE $2 END"
	case c.Op == plan.Remainder:
		return "$1 % CASE WHEN $2 <> 0 THEN $2 END"
	case from.IsInteger():
		return wrapped("CAST($1 AS BIGINT) "+op+" $2", c.T, "BIGINT")
	case from.Kind == types.KindDecimal && c.Op == plan.Multiply:
		return fmt.Sprintf("CAST($1 AS DECIMAL(%d,%d)) * $2", c.T.Precision, from.Scale)
	case from.Kind == types.KindDecimal:
		return "CAST($1 AS $T) " + op + " CAST($2 AS $T)"
	}
	return "$1 " + op + " $2"
}

// wrapped keeps the low bits of a wider integer, as Java's arithmetic does.
func wrapped(wide string, to types.Type, carrier string) string {
	half := uint64(1) << (to.Bits() - 1)
	return fmt.Sprintf("((CAST(%s AS %s) + %d) & %d) - %d", wide, carrier, half, 2*half-1, half)
}

// castTemplate is "" unless DuckDB gives Hive's result for every value.
func castTemplate(from, to types.Type) string {
	switch {
	case to.IsText() && (from.IsText() || from.IsInteger()):
		template := "CAST($1 AS VARCHAR)"
		if to.Length > 0 {
			template = fmt.Sprintf("left(%s, %d)", template, to.Length)
		}
		if to.Kind == types.KindChar {
			template = "rtrim(" + template + ", ' ')"
		}
		return template
	case from.IsInteger() && (to.IsFloating() || to.IsInteger() && to.Kind > from.Kind),
		from.Kind == types.KindFloat && to.Kind == types.KindDouble,
		from.Kind == types.KindBoolean && (to.IsInteger() || to.IsFloating()),
		from.Kind == types.KindDecimal && to.Kind == types.KindDouble && from.Precision <= 15:
		return plainCast
	case from.IsInteger() && to.Kind == types.KindDecimal:
		return "TRY_" + plainCast
	case from.Kind == types.KindDecimal && to.Kind == types.KindDecimal:
		// Rounding up may add a digit, which DuckDB's cast does not always notice.
		if to.Scale >= from.Scale || to.Precision-to.Scale > from.Precision-from.Scale {
			return "TRY_" + plainCast
		}
	case from.Kind == types.KindDecimal && to.IsInteger():
		return "TRY_CAST(trunc($1) AS $T)"
	case from.IsNumeric() && to.Kind == types.KindBoolean:
		return "$1 <> 0"
	}
	return ""
}

// kernelFor returns the Go form of a call that DuckDB would get wrong or compute slowly, and else nil.
func kernelFor(c *plan.Call) *plan.Go {
	var kernel vector.Kernel
	switch isLong := c.T.Kind == types.KindBigint && len(c.Args) == 2 && c.Args[0].Type().IsInteger(); {
	case c.Op == plan.Cast && castTemplate(c.Args[0].Type(), c.T) == "":
		kernel = vector.Cast(c.Args[0].Type(), c.T)
	case c.Op == plan.Add && isLong: // to wrap around, DuckDB would need 128 bits
		kernel = vector.Map2(func(a, b int64) (int64, bool) { return a + b, true })
	case c.Op == plan.Subtract && isLong:
		kernel = vector.Map2(func(a, b int64) (int64, bool) { return a - b, true })
	case c.Op == plan.Multiply && isLong:
		kernel = vector.Map2(func(a, b int64) (int64, bool) { return a * b, true })
	default:
		return nil
	}
	return &plan.Go{Name: string(c.Op), Kernel: kernel, Args: c.Args, T: c.T, SeesBytes: true}
}
