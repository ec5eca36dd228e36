package function

import (
	"fmt"

	"github.com/gulisql/gulisql/internal/plan"
	"github.com/gulisql/gulisql/internal/types"
)

func init() {
	register("Windows",
		Function{Name: "row_number", Kind: Window, Usage: "row_number()", Help: "The row's number in its partition, from 1.", Bind: ranking(types.Int)},
		Function{Name: "rank", Kind: Window, Usage: "rank()", Help: "The row's rank; ties share one and leave a gap.", Bind: ranking(types.Int)},
		Function{Name: "dense_rank", Kind: Window, Usage: "dense_rank()", Help: "The row's rank; ties share one and leave no gap.", Bind: ranking(types.Int)},
		Function{Name: "percent_rank", Kind: Window, Usage: "percent_rank()", Help: "(rank - 1) / (rows - 1).", Bind: ranking(types.Double)},
		Function{Name: "cume_dist", Kind: Window, Usage: "cume_dist()", Help: "The share of the rows that come before this one or tie with it.", Bind: ranking(types.Double)},
		Function{Name: "ntile", Kind: Window, Usage: "ntile(n)", Help: "Which of n nearly equal groups the row is in, from 1.", Bind: taking(ntile, wholeNumber)},
		Function{Name: "lag", Kind: Window, Usage: "lag(x[, rows[, default]])", Help: "x in an earlier row of the partition.", Bind: neighbour},
		Function{Name: "lead", Kind: Window, Usage: "lead(x[, rows[, default]])", Help: "x in a later row of the partition.", Bind: neighbour},
		Function{Name: "first_value", Kind: Window, Usage: "first_value(x[, skip_nulls])", Help: "x in the first row of the frame.", Bind: frameEnd},
		Function{Name: "last_value", Kind: Window, Usage: "last_value(x[, skip_nulls])", Help: "x in the last row of the frame.", Bind: frameEnd},
	)
}

// TakesFrame reports whether a frame changes the result of a function, of Hive's or of DuckDB's.
func TakesFrame(name string) bool {
	f := table[name]
	return f == nil || f.Kind != Window || f.Name == "first_value" || f.Name == "last_value"
}

func ranking(t types.Type) Binder {
	return taking(func(c *Call) (plan.Expr, error) { return sql(t, "CAST($1 AS $T)", &plan.Agg{Name: c.Name, T: t}), nil })
}

func ntile(c *Call) (plan.Expr, error) {
	groups, err := c.constant(0)
	if n, _ := groups.(int64); err == nil && n < 1 {
		err = fmt.Errorf("%s needs at least one group", c.Name)
	}
	return sql(types.Int, "CAST($1 AS $T)", &plan.Agg{Name: c.Name, Args: c.Args, T: types.Int}), err
}

var neighbour = taking(func(c *Call) (plan.Expr, error) {
	rows, err := c.constant(1)
	if n, ok := rows.(int64); err == nil && (!ok || n < 0) {
		err = fmt.Errorf("the number of rows in %s cannot be negative or NULL", c.Name)
	}
	t := c.Args[0].Type()
	if len(c.Args) == 3 && err == nil {
		c.Args[2], err = Cast(c.Args[2], t)
	}
	return &plan.Agg{Name: c.Name, Args: c.Args, T: t}, err
}, anything, wholeNumber.or(int64(1)), anything.or(nil))

var frameEnd = taking(func(c *Call) (plan.Expr, error) {
	skipNulls, err := c.constant(1)
	return &plan.Agg{Name: c.Name, Args: c.Args[:1], T: c.Args[0].Type(), IgnoreNulls: c.IgnoreNulls || skipNulls == true}, err
}, anything, condition.or(false))
