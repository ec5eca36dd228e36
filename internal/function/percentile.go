package function

import (
	"fmt"
	"math"
	"slices"

	"github.com/gulisql/gulisql/internal/plan"
	"github.com/gulisql/gulisql/internal/types"
)

func init() {
	integer := param{wanted: "an integer (percentile_approx takes other numbers)", allows: types.Type.IsInteger, as: &types.Bigint}
	shares := param{wanted: "a number or an array of numbers", allows: func(t types.Type) bool {
		return t.IsNumeric() || t.Kind == types.KindArray && numberOrText(t.Element())
	}}
	measured := param{wanted: "a number", allows: func(t types.Type) bool { return t.IsNumeric() || t.Kind == types.KindTimestamp }, as: &types.Double}
	register("Aggregates",
		Function{Name: "percentile", Kind: Aggregate, Usage: "percentile(x, p | array(p, ...))", Help: "The exact percentile of integers, with p from 0 to 1.",
			Bind: taking(percentiles(exactPercentile), integer, shares)},
		Function{Name: "percentile_approx", Kind: Aggregate, Usage: "percentile_approx(x, p | array(p, ...)[, bins])", Help: "A percentile of any numbers, read off their histogram.",
			Bind: taking(percentiles(histogramPercentile), measured, shares, wholeNumber.or(nil))},
		Function{Name: "histogram_numeric", Kind: Aggregate, Usage: "histogram_numeric(x, bins)", Help: "A histogram, as an array of the bins' centres x and heights y.",
			Bind: taking(histogram, measured, wholeNumber)},
	)
}

// bin is a value and how often it came.
type bin struct{ x, y float64 }

// counted gives the different values of a group in order, as a list for binsOf.
func (c *Call) counted(x plan.Expr) plan.Expr {
	pair := types.Struct([]string{"key", "value"}, []types.Type{types.Double, types.Double})
	return sql(types.Array(pair), "list_sort(map_entries($1))", c.aggregate("histogram", types.Map(x.Type(), types.Bigint), x))
}

func binsOf(list any) (bins []bin, total float64) {
	for _, pair := range list.([]any) {
		bins = append(bins, bin{pair.([]any)[0].(float64), pair.([]any)[1].(float64)})
		total += bins[len(bins)-1].y
	}
	return bins, total
}

func percentiles(find func(bins []bin, total, share float64) float64) Binder {
	return func(c *Call) (plan.Expr, error) {
		t := types.Double
		if c.Args[1].Type().Kind == types.KindArray {
			t = types.Array(t)
		}
		shares := Convert(c.Args[1], t)
		if !allConstant(shares) {
			shares = &plan.Agg{Name: "any_value", Args: []plan.Expr{shares}, T: t}
		}
		return native(c.Name, t, func(args []any) (any, error) {
			bins, total := binsOf(args[0])
			wanted, several := args[1].([]any)
			if !several {
				wanted = args[1:]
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
		}, c.counted(c.Args[0]), shares), nil
	}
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

// histogramPercentile has a bin for each value. Hive's answer is the same until it runs out of bins, and rougher after.
func histogramPercentile(bins []bin, total, share float64) float64 {
	i, before := binAt(bins, func(sum float64) bool { return sum/total >= share })
	if i == 0 {
		return bins[0].x
	}
	return bins[i-1].x + (float64(share*total)-before)*(bins[i].x-bins[i-1].x)/bins[i].y
}

func histogram(c *Call) (plan.Expr, error) {
	t := types.Array(types.Struct([]string{"x", "y"}, []types.Type{types.Double, types.Double}))
	written, err := c.constant(1)
	most, _ := written.(int64)
	if err == nil && most < 2 {
		err = fmt.Errorf("%s needs at least 2 bins", c.Name)
	}
	return native(c.Name, t, func(args []any) (any, error) {
		const hiveSeed = 31183
		var bins []bin
		ties := newJavaRandom(hiveSeed)
		for _, v := range args[0].([]any) {
			if bins = addToBins(bins, v.(float64)); int64(len(bins)) > most {
				bins = mergeClosest(bins, ties)
			}
		}
		if bins == nil {
			return nil, nil
		}
		rows := make([]any, len(bins))
		for i, b := range bins {
			rows[i] = []any{b.x, b.y}
		}
		return rows, nil
	}, collected(c.Args[0]), c.Args[1]), err
}

func addToBins(bins []bin, x float64) []bin {
	place := 0
	for place < len(bins) && bins[place].x < x {
		place++
	}
	if place < len(bins) && bins[place].x == x {
		bins[place].y++
		return bins
	}
	return slices.Insert(bins, place, bin{x, 1})
}

// mergeClosest joins the two nearest bins at their centre of weight, as in Ben-Haim and Tom-Tov's streaming histogram.
func mergeClosest(bins []bin, ties *javaRandom) []bin {
	gap := func(i int) float64 { return bins[i+1].x - bins[i].x }
	closest, equals := 0, 1.0
	for i := 1; i < len(bins)-1; i++ {
		if gap(i) < gap(closest) {
			closest, equals = i, 1
		} else if gap(i) == gap(closest) {
			if equals++; ties.float() <= 1/equals {
				closest = i
			}
		}
	}
	a, b := bins[closest], bins[closest+1]
	height := a.y + b.y
	return slices.Replace(bins, closest, closest+2, bin{float64(a.x*(a.y/height)) + float64(b.x/height*b.y), height})
}
