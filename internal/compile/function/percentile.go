package function

import (
	"fmt"
	"math"

	"github.com/gulisql/gulisql/internal/compile/plan"
	"github.com/gulisql/gulisql/internal/hive/types"
	"github.com/gulisql/gulisql/internal/hive/vector"
)

func percentileFunctions() []Function {
	integer := param{wanted: "an integer (percentile_approx takes other numbers)", allows: types.Type.IsInteger, as: &types.Bigint}
	shares := param{wanted: "a number or an array of numbers", allows: func(t types.Type) bool {
		return t.IsNumeric() || t.Kind == types.KindArray && numberOrText(t.Element())
	}}
	measured := param{wanted: "a number", allows: func(t types.Type) bool { return t.IsNumeric() || t.Kind == types.KindTimestamp }, as: &types.Double}
	return area("Aggregates",
		Function{Name: "percentile", Kind: Aggregate, Usage: "percentile(x, p | array(p, ...))", Help: "The exact percentile of integers, with p from 0 to 1.",
			Bind: taking(percentile, integer, shares)},
		Function{Name: "percentile_approx", Kind: Aggregate, Usage: "percentile_approx(x, p | array(p, ...)[, bins])", Help: "A percentile of any numbers, read off their histogram.",
			Bind: taking(approximatePercentile, measured, shares, wholeNumber.or(int64(10000)))},
		Function{Name: "histogram_numeric", Kind: Aggregate, Usage: "histogram_numeric(x, bins)", Help: "A histogram, as an array of the bins' centres x and heights y.",
			Bind: taking(histogram, measured, wholeNumber)},
	)
}

// bin is a value and how often it came.
type bin struct{ x, y float64 }

func percentile(c *Call) (plan.Expr, error) {
	x, pair := c.Args[0], types.Struct([]string{"key", "value"}, []types.Type{types.Double, types.Double})
	counted := c.aggregate(plan.Histogram, types.Array(pair), x)
	return c.percentiles(exactPercentile, func(pairs []any) (bins []bin) {
		for _, pair := range pairs {
			bins = append(bins, bin{pair.([]any)[0].(float64), pair.([]any)[1].(float64)})
		}
		return bins
	}, counted), nil
}

func approximatePercentile(c *Call) (plan.Expr, error) {
	most, err := c.binLimit(2)
	var values plan.Expr = collected(plan.CollectList, c.Args[0])
	if c.Distinct {
		values = operator(plan.SortArray, values.Type(), collected(plan.CollectSet, c.Args[0]))
	}
	return c.percentiles(histogramPercentile, func(values []any) []bin { return streamed(values, most) }, values, c.Args[2]), err
}

// finished computes an aggregate's result in Go, from what was gathered and from other arguments. A NULL gives NULL.
func finished(name string, t types.Type, fn goFunc, gathered plan.Expr, args ...plan.Expr) plan.Expr {
	if agg, ok := gathered.(*plan.Agg); ok && plan.AllConstant(args...) {
		agg.Finish = &plan.Go{Name: name, Kernel: vector.OfPresentValues(fn), Args: args, T: t}
		return agg
	}
	return native(name, t, fn, append([]plan.Expr{gathered}, args...)...)
}

// percentiles finds each share of the call's second argument in the bins that binsOf makes of what was gathered.
func (c *Call) percentiles(find func(bins []bin, total, share float64) float64, binsOf func([]any) []bin, gathered plan.Expr, options ...plan.Expr) plan.Expr {
	t := types.Double
	if c.Args[1].Type().Kind == types.KindArray {
		t = types.Array(t)
	}
	shares := Convert(c.Args[1], t)
	if !plan.AllConstant(shares) {
		shares = &plan.Agg{Op: plan.AnyValue, Args: []plan.Expr{shares}, T: t}
	}
	return finished(c.Name, t, func(args []any) (any, error) {
		bins, total := binsOf(args[0].([]any)), 0.0
		for _, b := range bins {
			total += b.y
		}
		wanted, several := args[1].([]any)
		if !several {
			wanted = args[1:2]
		}
		found := make([]any, len(wanted))
		for i, v := range wanted {
			share, ok := v.(float64)
			if !ok || !(0 <= share && share <= 1) {
				return nil, fmt.Errorf("%s takes shares from 0 to 1, not %v", c.Name, v)
			} else if total == 0 {
				return nil, nil
			}
			found[i] = find(bins, total, share)
		}
		if several {
			return found, nil
		}
		return found[0], nil
	}, gathered, append([]plan.Expr{shares}, options...)...)
}

// binAt returns the first bin at which the heights so far reach enough, and the sum of those before it.
func binAt(bins []bin, enough func(sum float64) bool) (index int, before float64) {
	for index < len(bins)-1 && !enough(before+bins[index].y) {
		before += bins[index].y
		index++
	}
	return index, before
}

// The conversions to float64 here keep a processor from fusing a multiplication with the next step, which Java never does.

func exactPercentile(bins []bin, total, share float64) float64 {
	position := float64((total - 1) * share)
	valueAt := func(place float64) float64 {
		index, _ := binAt(bins, func(sum float64) bool { return sum > place })
		return bins[index].x
	}
	below, above := math.Floor(position), math.Ceil(position)
	if valueAt(below) == valueAt(above) {
		return valueAt(below)
	}
	return float64((above-position)*valueAt(below)) + float64((position-below)*valueAt(above))
}

func histogramPercentile(bins []bin, total, share float64) float64 {
	i, before := binAt(bins, func(sum float64) bool { return sum/total >= share })
	if i == 0 {
		return bins[0].x
	}
	return bins[i-1].x + (float64(share*total)-before)*(bins[i].x-bins[i-1].x)/bins[i].y
}

// binLimit is the constant argument that says how many bins a histogram may have.
func (c *Call) binLimit(i int) (int64, error) {
	written, err := c.constant(i)
	most, _ := written.(int64)
	if err == nil && most < 2 {
		err = fmt.Errorf("%s needs at least 2 bins", c.Name)
	}
	return most, err
}

func histogram(c *Call) (plan.Expr, error) {
	t := types.Array(types.Struct([]string{"x", "y"}, []types.Type{types.Double, types.Double}))
	most, err := c.binLimit(1)
	return finished(c.Name, t, func(args []any) (any, error) {
		bins := streamed(args[0].([]any), most)
		if bins == nil {
			return nil, nil
		}
		rows := make([]any, len(bins))
		for i, b := range bins {
			rows[i] = []any{b.x, b.y}
		}
		return rows, nil
	}, collected(plan.CollectList, c.Args[0]), c.Args[1]), err
}
