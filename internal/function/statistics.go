package function

import (
	"github.com/gulisql/gulisql/internal/plan"
	"github.com/gulisql/gulisql/internal/types"
)

func init() {
	spread := func(name string) Binder {
		return taking(func(c *Call) (plan.Expr, error) {
			x := Convert(c.Args[0], types.Double)
			return c.finite("$2", c.aggregate(name, types.Double, x)), nil
		}, summand)
	}
	ofPairs := func(name, template string) Binder {
		return taking(func(c *Call) (plan.Expr, error) {
			y, x := Convert(c.Args[0], types.Double), Convert(c.Args[1], types.Double)
			return c.finite(template, c.aggregate(name, types.Double, y, x)), nil
		}, summand, summand)
	}
	const plain, nullForNaN = "$2", "CASE WHEN isfinite($2) THEN $2 END"
	register("Aggregates",
		Function{Name: "variance", Aliases: []string{"var_pop"}, Kind: Aggregate, Usage: "variance(x)", Help: "The variance of a whole population.", Bind: spread("var_pop")},
		Function{Name: "var_samp", Kind: Aggregate, Usage: "var_samp(x)", Help: "The variance of a sample; NULL for one value.", Bind: spread("var_samp")},
		Function{Name: "stddev", Aliases: []string{"std", "stddev_pop"}, Kind: Aggregate, Usage: "stddev(x)", Help: "The standard deviation of a whole population.", Bind: spread("stddev_pop")},
		Function{Name: "stddev_samp", Kind: Aggregate, Usage: "stddev_samp(x)", Help: "The standard deviation of a sample; NULL for one value.", Bind: spread("stddev_samp")},
		Function{Name: "covar_pop", Kind: Aggregate, Usage: "covar_pop(y, x)", Help: "The covariance of a whole population.", Bind: ofPairs("covar_pop", plain)},
		Function{Name: "covar_samp", Kind: Aggregate, Usage: "covar_samp(y, x)", Help: "The covariance of a sample.", Bind: ofPairs("covar_samp", plain)},
		Function{Name: "corr", Kind: Aggregate, Usage: "corr(y, x)", Help: "Pearson's correlation; NULL if either never varies.", Bind: ofPairs("corr", nullForNaN)},
		Function{Name: "regr_slope", Kind: Aggregate, Usage: "regr_slope(y, x)", Help: "The slope of the least-squares line.", Bind: ofPairs("regr_slope", nullForNaN)},
		Function{Name: "regr_intercept", Kind: Aggregate, Usage: "regr_intercept(y, x)", Help: "Where the least-squares line meets x = 0.", Bind: ofPairs("regr_intercept", nullForNaN)},
		Function{Name: "regr_r2", Kind: Aggregate, Usage: "regr_r2(y, x)", Help: "The share of y's variance that the least-squares line explains.", Bind: ofPairs("regr_r2", nullForNaN)},
		Function{Name: "regr_sxx", Kind: Aggregate, Usage: "regr_sxx(y, x)", Help: "The sum of the squared deviations of x.", Bind: ofPairs("regr_sxx", plain)},
		Function{Name: "regr_syy", Kind: Aggregate, Usage: "regr_syy(y, x)", Help: "The sum of the squared deviations of y.", Bind: ofPairs("regr_syy", plain)},
		Function{Name: "regr_sxy", Kind: Aggregate, Usage: "regr_sxy(y, x)", Help: "The sum of the products of the deviations.", Bind: ofPairs("regr_sxy", plain)},
		Function{Name: "regr_avgx", Kind: Aggregate, Usage: "regr_avgx(y, x)", Help: "The mean of x where neither is NULL.", Bind: ofWholePairs(1, average)},
		Function{Name: "regr_avgy", Kind: Aggregate, Usage: "regr_avgy(y, x)", Help: "The mean of y where neither is NULL.", Bind: ofWholePairs(0, average)},
		Function{Name: "regr_count", Kind: Aggregate, Usage: "regr_count(y, x)", Help: "The number of rows in which neither is NULL.", Bind: ofWholePairs(0, count)},
	)
}

// finite makes an aggregate NaN if one of its values is NaN or infinite, on which DuckDB would fail.
// Otherwise the result is the template, in which $2 is the aggregate.
func (c *Call) finite(template string, agg *plan.Agg) plan.Expr {
	agg.Filter = sql(types.Boolean, "isfinite("+plan.Placeholders(0, len(agg.Args), " + ")+")", agg.Args...)
	return sql(types.Double, "CASE WHEN NOT $1 THEN CAST('NaN' AS $T) ELSE "+template+" END", c.aggregate("bool_and", types.Boolean, agg.Filter), agg)
}

// ofWholePairs aggregates one of two arguments, over the rows in which the other is not NULL.
func ofWholePairs(picked int, bind Binder) Binder {
	return taking(func(c *Call) (plan.Expr, error) {
		x := c.Args[picked]
		c.Args = []plan.Expr{sql(x.Type(), "CASE WHEN $2 IS NOT NULL THEN $1 END", x, c.Args[1-picked])}
		return bind(c)
	}, summand, summand)
}
