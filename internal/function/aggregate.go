package function

import (
	"fmt"

	"github.com/gulisql/gulisql/internal/plan"
	"github.com/gulisql/gulisql/internal/types"
	"github.com/gulisql/gulisql/internal/value"
)

func init() {
	register("Aggregates",
		Function{Name: "count", Kind: Aggregate, Usage: "count(*), count([DISTINCT] x, ...)", Help: "The number of rows, or of rows in which no x is NULL.", Bind: count},
		Function{Name: "sum", Kind: Aggregate, Usage: "sum(x)", Help: "The sum. Integers are added in 64 bits.", Bind: taking(sum, summand)},
		Function{Name: "avg", Kind: Aggregate, Usage: "avg(x)", Help: "The mean of the values that are not NULL.", Bind: taking(average, summand)},
		Function{Name: "min", Kind: Aggregate, Usage: "min(x)", Help: "The least value.", Bind: taking(extreme, ordered)},
		Function{Name: "max", Kind: Aggregate, Usage: "max(x)", Help: "The greatest value.", Bind: taking(extreme, ordered)},
		Function{Name: "collect_list", Kind: Aggregate, Usage: "collect_list(x)", Help: "An array of the values that are not NULL, in the order of the rows.",
			Bind: taking(collectList, anything)},
		Function{Name: "collect_set", Kind: Aggregate, Usage: "collect_set(x)", Help: "An array of the different values, each where it first came.",
			Bind: taking(collectSet, anything)},
	)
}

var (
	summand = param{wanted: "a number", allows: func(t types.Type) bool { return numberOrText(t) || t.Kind == types.KindTimestamp }}
	ordered = param{wanted: "a value that has an order", allows: func(t types.Type) bool { return !t.Contains(types.KindMap) }}
)

// aggregate calls one of DuckDB's aggregates, with the call's DISTINCT.
func (c *Call) aggregate(name string, t types.Type, args ...plan.Expr) *plan.Agg {
	return &plan.Agg{Name: name, Args: args, T: t, Distinct: c.Distinct}
}

func count(c *Call) (plan.Expr, error) {
	switch {
	case c.Star:
		return c.aggregate("count", types.Bigint), nil
	case len(c.Args) == 1:
		return c.aggregate("count", types.Bigint, c.Args...), nil
	case !c.Distinct || len(c.Args) == 0:
		return nil, fmt.Errorf("count takes * or one argument, or several after DISTINCT")
	}
	row, err := plainStruct(c)
	counted := c.aggregate("count", types.Bigint, row)
	counted.Filter = sql(types.Boolean, plan.Placeholders(0, len(c.Args), " IS NOT NULL AND ")+" IS NOT NULL", c.Args...)
	return counted, err
}

func sum(c *Call) (plan.Expr, error) {
	x := c.Args[0]
	switch t := x.Type(); {
	case t.IsInteger():
		// DuckDB adds in 128 bits.
		return sql(types.Bigint, "coalesce(TRY_CAST($1 AS $T), CAST("+wrapTemplate("$1", types.Bigint, true)+" AS $T))",
			c.aggregate("sum", types.Bigint, x)), nil
	case t.Kind == types.KindDecimal:
		total := types.Decimal(min(t.Precision+10, types.MaxPrecision), t.Scale)
		return sql(total, "TRY_CAST($1 AS $T)", c.aggregate("sum", total, x)), nil
	}
	total := c.aggregate("sum", types.Double, Convert(x, types.Double))
	if x.Type().IsText() {
		// A string that is no number counts as 0.
		return sql(types.Double, "CASE WHEN $2 > 0 THEN coalesce($1, 0) END", total, c.aggregate("count", types.Bigint, x)), nil
	}
	return total, nil
}

// average follows Hive 3.1, whose optimizer turns it into sum / count except over a window.
func average(c *Call) (plan.Expr, error) {
	t := c.Args[0].Type()
	if c.Windowed && t.IsText() {
		c.Args[0] = Convert(c.Args[0], types.Double)
	}
	counted := c.aggregate("count", types.Bigint, c.Args[0])
	total, err := sum(c)
	switch {
	case t.IsInteger():
		total = c.aggregate("sum", types.Double, c.Args[0])
	case t.Kind == types.KindDecimal:
		whole := t.Precision - t.Scale
		scale := min(t.Scale+4, types.MaxPrecision-whole)
		mean, count := types.Decimal(whole+scale, scale), types.Bigint.AsDecimal()
		if !c.Windowed && !allConstant(c.Args...) {
			dividend := mean
			if c.InGroupingSets {
				dividend = total.Type()
			}
			mean = types.FitDecimal(dividend.Precision+count.Precision+1, dividend.Scale+count.Precision+1) // the type of dividend / count
		}
		return decimalInGo("/", total, Convert(counted, count), mean), err
	}
	return sql(types.Double, "CAST($1 AS DOUBLE) / $2", total, counted), err
}

func extreme(c *Call) (plan.Expr, error) {
	x := c.Args[0]
	// A NULL inside a nested value never wins: it is least for max, and for min greatest, as in DuckDB.
	if !x.Type().IsPrimitive() && c.Name == "max" {
		return &plan.Agg{Name: "arg_max", Args: []plan.Expr{x, SortKey(x)}, T: x.Type()}, nil
	}
	return &plan.Agg{Name: c.Name, Args: c.Args, T: x.Type()}, nil
}

// collected is an array of the values that are not NULL, in the order of the rows. It is empty if there are none.
func collected(x plan.Expr) plan.Expr {
	t := types.Array(x.Type())
	values := &plan.Agg{Name: "list", Args: []plan.Expr{x}, T: t, Ordered: true, Filter: sql(types.Boolean, "$1 IS NOT NULL", x)}
	return sql(t, "coalesce($1, [])", values)
}

func collectList(c *Call) (plan.Expr, error) {
	if c.Distinct {
		return collectSet(c)
	}
	return collected(c.Args[0]), nil
}

func collectSet(c *Call) (plan.Expr, error) {
	list, t := collected(c.Args[0]), c.Args[0].Type()
	set := native("collect_set", list.Type(), func(args []any) (any, error) { return distinct(args[0].([]any), t), nil }, list)
	if c.Distinct && !c.Windowed && t.IsPrimitive() {
		return c.Env.Apply("sort_array", set) // Hive sorts the values to find the distinct ones
	}
	return set, nil
}

func distinct(values []any, t types.Type) []any {
	seen, kept := map[string]bool{}, []any{}
	for _, v := range values {
		key := value.Text(v, t)
		if raw, ok := v.([]byte); ok {
			key = string(raw)
		}
		if !seen[key] {
			seen[key], kept = true, append(kept, v)
		}
	}
	return kept
}
