package function

import (
	"math"

	"github.com/gulisql/gulisql/internal/compile/plan"
	"github.com/gulisql/gulisql/internal/hive/types"
	"github.com/gulisql/gulisql/internal/hive/vector"
)

// wideSum adds decimals whose sum may pass 38 digits, and is then NULL. The engine would fail at 128 bits,
// so it adds the two halves of each number apart. Each half computes x anew, so x must not be random.
func (c *Call) wideSum(x plan.Expr, t types.Type) plan.Expr {
	half := func(name string, take func(vector.Int128) vector.Int128) plan.Expr {
		kernel := vector.Map1(func(n vector.Int128) (vector.Int128, bool) { return take(n), true })
		return c.aggregate(plan.Sum, types.Decimal(types.MaxPrecision, 0), vectorized(name, types.Decimal(20, 0), kernel, x))
	}
	high := half("high_half", func(n vector.Int128) vector.Int128 { return vector.Wide(n.High) })
	low := half("low_half", func(n vector.Int128) vector.Int128 { return vector.Int128{Low: n.Low} })
	return vectorized("join_halves", t, vector.Map2(func(high, low vector.Int128) (vector.Int128, bool) {
		top, fits := high.Int64()
		total := top + low.High
		if !fits || total < top || total == math.MinInt64 {
			return low, false
		}
		return vector.Rescale(vector.Int128{Low: low.Low, High: total}, t.Scale, t)
	}), high, low)
}
