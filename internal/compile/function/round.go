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
		Function{Name: "round", Usage: "round(x[, places])", Help: "x rounded to that many decimal places, where an exact half is rounded away from zero.",
			Bind: taking(rounding(vector.HalfUp), number, places)},
		Function{Name: "bround", Usage: "bround(x[, places])", Help: "x rounded to that many decimal places, where an exact half is rounded to the even digit.",
			Bind: taking(rounding(vector.HalfEven), number, places)},
		Function{Name: "floor", Usage: "floor(x)", Help: "x rounded down to a whole number.", Bind: taking(whole(plan.Floor), number)},
		Function{Name: "ceil", Aliases: []string{"ceiling"}, Usage: "ceil(x)", Help: "x rounded up to a whole number.", Bind: taking(whole(plan.Ceil), number)},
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

func rounding(how vector.Rounding) Binder {
	return func(c *Call) (plan.Expr, error) {
		x := asNumber(c.Args[0])
		from, to := x.Type(), x.Type()
		written, err := c.constant(1)
		if err != nil && from.Kind == types.KindDecimal {
			return nil, err
		}
		places, known := written.(int64)
		if from.Kind == types.KindDecimal && known {
			to = roundedDecimal(from, int(nearPlace(places)))
		}
		switch {
		case !known || places < 0 || plan.AllConstant(x):
		case from.IsInteger():
			return x, nil
		case from.Kind == types.KindDecimal && how == vector.HalfUp && places <= 15:
			return Convert(x, to), nil
		}
		return roundedInGo(c.Name, how, x, c.Args[1], to), nil
	}
}

func nearPlace(places int64) int32 {
	return int32(max(-vector.FarthestPlace, min(places, vector.FarthestPlace)))
}

func roundedInGo(name string, how vector.Rounding, x, places plan.Expr, to types.Type) plan.Expr {
	if to.IsFloating() {
		return vectorized(name, to, roundFloating(how, to), x, places)
	}
	return vectorized(name, to, vector.RoundExact(how, x.Type(), to), x, places)
}

// roundFloating rounds the number as it prints, as Hive does. Only near a half can that differ from rounding its binary value.
func roundFloating(how vector.Rounding, t types.Type) vector.Kernel {
	round := [...]func(decimal.Decimal, int32) decimal.Decimal{
		vector.HalfUp: decimal.Decimal.Round, vector.HalfEven: decimal.Decimal.RoundBank, vector.TowardZero: decimal.Decimal.RoundDown,
	}[how]
	bits := 64
	if t.Kind == types.KindFloat {
		bits = 32
	}
	return vector.Map2(func(x float64, places int64) (float64, bool) {
		if bits == 64 && how != vector.TowardZero && 0 <= places && places <= 15 {
			unit := math.Pow10(int(places))
			scaled := float64(x * unit)
			if nearest := math.Round(scaled); math.Abs(scaled) < 1e12 && math.Abs(scaled-nearest) < 0.499 {
				return nearest/unit + 0, true // and no negative zero
			}
		}
		if math.IsNaN(x) || math.IsInf(x, 0) {
			return x, true
		}
		return value.ParseFloat(round(javanumber.Decimal(x), nearPlace(places)).String(), bits)
	})
}

func roundedDecimal(t types.Type, places int) types.Type {
	digits := t.Precision - t.Scale
	if places < t.Scale {
		digits++ // 9.99 becomes 10.0
	}
	scale := max(0, min(places, types.MaxPrecision))
	return types.Decimal(max(1, min(digits+scale, types.MaxPrecision)), scale)
}
