package function

import (
	"math"

	"github.com/shopspring/decimal"

	"github.com/gulisql/gulisql/internal/compile/plan"
	"github.com/gulisql/gulisql/internal/hive/javanumber"
	"github.com/gulisql/gulisql/internal/hive/types"
	"github.com/gulisql/gulisql/internal/hive/value"
	"github.com/gulisql/gulisql/internal/hive/vector"
)

func roundings() []Function {
	places := wholeNumber.or(int64(0))
	return area("Mathematics",
		Function{Name: "round", Usage: "round(x[, places])", Help: "x rounded to that many decimal places, with a half going away from zero.",
			Bind: taking(rounding(decimal.Decimal.Round), number, places)},
		Function{Name: "bround", Usage: "bround(x[, places])", Help: "x rounded to that many decimal places, with a half going to the even digit.",
			Bind: taking(rounding(decimal.Decimal.RoundBank), number, places)},
		Function{Name: "floor", Usage: "floor(x)", Help: "The greatest whole number that is at most x.", Bind: taking(whole(plan.Floor), number)},
		Function{Name: "ceil", Aliases: []string{"ceiling"}, Usage: "ceil(x)", Help: "The least whole number that is at least x.", Bind: taking(whole(plan.Ceil), number)},
	)
}

func whole(op plan.Op) Binder {
	return func(c *Call) (plan.Expr, error) {
		x := c.Args[0]
		if t := x.Type(); t.Kind == types.KindDecimal {
			return operator(op, types.Decimal(min(t.Precision-t.Scale+1, types.MaxPrecision), 0), x), nil
		}
		return Convert(operator(op, types.Double, Convert(x, types.Double)), types.Bigint), nil
	}
}

// No double has a digit further than this from its point.
const farthestPlace = 400

func rounding(round func(decimal.Decimal, int32) decimal.Decimal) Binder {
	return func(c *Call) (plan.Expr, error) {
		x := asNumber(c.Args[0])
		from, to := x.Type(), x.Type()
		written, err := c.constant(1)
		if err != nil && from.Kind == types.KindDecimal {
			return nil, err
		}
		places, known := written.(int64)
		if from.Kind == types.KindDecimal && known {
			to = roundedDecimal(from, int(max(-farthestPlace, min(places, farthestPlace))))
		}
		exact := roundedInGo(c.Name, round, x, c.Args[1], to)
		switch {
		case !known || places < 0 || places > 15 || plan.AllConstant(exact):
			return exact, nil
		case from.IsInteger():
			return x, nil
		case from.Kind == types.KindDecimal && c.Name == "round":
			return Convert(x, to), nil
		case from.Kind == types.KindDouble:
			return vectorized(c.Name, to, roundDouble(round, int32(places)), x, c.Args[1]), nil
		}
		return exact, nil
	}
}

// roundDouble rounds the number as it prints, as Hive does. Only near a half can that differ from rounding its binary value.
func roundDouble(round func(decimal.Decimal, int32) decimal.Decimal, places int32) vector.Kernel {
	unit := math.Pow10(int(places))
	return vector.Map1(func(x float64) (float64, bool) {
		scaled := float64(x * unit)
		if nearest := math.Round(scaled); math.Abs(scaled) < 1e12 && math.Abs(scaled-nearest) < 0.499 {
			return nearest/unit + 0, true // and no negative zero
		} else if d, finite := shortestDecimal(x); finite {
			return value.Cast(round(d, places), types.Decimal(types.MaxPrecision, 0), types.Double).(float64), true
		}
		return x, true
	})
}

func roundedInGo(name string, round func(decimal.Decimal, int32) decimal.Decimal, x, places plan.Expr, to types.Type) plan.Expr {
	return native(name, to, func(args []any) (any, error) {
		d, finite := shortestDecimal(args[0])
		if !finite {
			return args[0], nil
		}
		d = round(d, int32(max(-farthestPlace, min(args[1].(int64), farthestPlace))))
		if to.IsInteger() {
			return value.Wrap(d.IntPart(), to), nil
		}
		return value.Cast(d, types.Decimal(types.MaxPrecision, 0), to), nil
	}, x, places)
}

func roundedDecimal(t types.Type, places int) types.Type {
	digits := t.Precision - t.Scale
	if places < t.Scale {
		digits++ // 9.99 becomes 10.0
	}
	scale := max(0, min(places, types.MaxPrecision))
	return types.Decimal(max(1, min(digits+scale, types.MaxPrecision)), scale)
}

// shortestDecimal is a number with the digits that it prints with. A float counts as the double that it widens to.
func shortestDecimal(v any) (d decimal.Decimal, finite bool) {
	switch v := v.(type) {
	case int64:
		return decimal.New(v, 0), true
	case float32:
		return shortestDecimal(float64(v))
	case float64:
		if math.IsNaN(v) || math.IsInf(v, 0) {
			return d, false
		}
		return javanumber.Decimal(v), true
	}
	return v.(decimal.Decimal), true
}
