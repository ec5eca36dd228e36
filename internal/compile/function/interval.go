package function

import (
	"fmt"
	"time"

	"github.com/shopspring/decimal"

	"github.com/gulisql/gulisql/internal/compile/plan"
	"github.com/gulisql/gulisql/internal/hive/types"
	"github.com/gulisql/gulisql/internal/hive/value"
)

// Interval is INTERVAL e unit.
func Interval(e plan.Expr, unit string) (plan.Expr, error) {
	if t := e.Type(); !numberOrText(t) && t.Kind != types.KindVoid {
		return nil, fmt.Errorf("an interval is made from a number or a string, not from %s", t)
	}
	var result plan.Expr
	switch unit {
	case "year to month":
		result = Convert(Convert(e, types.String), types.YearMonth)
	case "day to second":
		result = Convert(Convert(e, types.String), types.DayTime)
	case "year", "month":
		result = native(unit, types.YearMonth, func(args []any) (any, error) {
			return args[0].(int64) * map[string]int64{"year": 12, "month": 1}[unit], nil
		}, Convert(e, types.Int))
	case "second":
		result = native(unit, types.DayTime, func(args []any) (any, error) {
			seconds := args[0].(decimal.Decimal)
			return value.NewSpan(seconds.IntPart(), seconds.Sub(seconds.Truncate(0)).Shift(9).IntPart()), nil
		}, Convert(e, types.Decimal(27, 9)))
	default:
		seconds := map[string]int64{"day": 86400, "hour": 3600, "minute": 60}[unit]
		result = native(unit, types.DayTime, func(args []any) (any, error) {
			return value.Span{Seconds: args[0].(int64) * seconds}, nil
		}, Convert(e, types.Int))
	}
	if isNull(result) && !isNull(e) {
		return nil, fmt.Errorf("this is no interval in the unit %s", unit)
	}
	return result, nil
}

func isNull(e plan.Expr) bool {
	constant, ok := e.(*plan.Const)
	return ok && constant.Value == nil
}

// timeArithmetic returns nil unless the operands are times and intervals that op applies to.
func timeArithmetic(op plan.Op, a, b plan.Expr) plan.Expr {
	if op != plan.Add && op != plan.Subtract {
		return nil
	}
	if op == plan.Add && b.Type().IsTime() {
		a, b = b, a
	}
	switch x, y := a.Type(), b.Type(); {
	case x.IsInterval() && x.Kind == y.Kind:
		return operator(op, x, a, b)
	case x.IsTime() && y.Kind == types.KindDayTime:
		return operator(op, types.Timestamp, Convert(a, types.Timestamp), b)
	case x.IsTime() && y.IsTime() && op == plan.Subtract:
		return operator(op, types.DayTime, Convert(a, types.Timestamp), Convert(b, types.Timestamp))
	case x.IsTime() && y.Kind == types.KindYearMonth:
		return native("months"+string(op), x, func(args []any) (any, error) {
			return shiftMonths(args[0].(time.Time), int(ring(op, 0, args[1].(int64)))), nil
		}, a, b)
	}
	return nil
}

// shiftMonths keeps the day of the month where the new month has it, and else takes that month's last.
func shiftMonths(t time.Time, months int) time.Time {
	first := t.AddDate(0, months, 1-t.Day())
	return first.AddDate(0, 0, min(t.Day(), first.AddDate(0, 1, -1).Day())-1)
}
