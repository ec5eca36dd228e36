package function

import (
	"strings"
	"time"

	"github.com/shopspring/decimal"

	"github.com/gulisql/gulisql/internal/compile/plan"
	"github.com/gulisql/gulisql/internal/hive/types"
	"github.com/gulisql/gulisql/internal/hive/value"
	"github.com/gulisql/gulisql/internal/hive/vector"
)

const datesArea = "Dates and times"

var (
	date      = param{wanted: "a date, a timestamp or a string", allows: timeOrText, as: &types.Date}
	timestamp = param{wanted: date.wanted, allows: timeOrText, as: &types.Timestamp}
	smallInt  = param{wanted: "an int", allows: func(t types.Type) bool { return t.IsInteger() && t.Kind != types.KindBigint }, as: &types.Int}
)

func dateFunctions() []Function {
	functions := []Function{
		Function{Name: "current_date", Usage: "current_date", Help: "Today, in this machine's time zone.", Bind: now(types.Date)},
		Function{Name: "current_timestamp", Usage: "current_timestamp", Help: "When the statement began, in this machine's time zone.", Bind: now(types.Timestamp)},
		Function{Name: "to_date", Usage: "to_date(t)", Help: "The date of a timestamp or string.", Bind: taking(func(c *Call) (plan.Expr, error) { return c.Args[0], nil }, date)},
		Function{Name: "year", Usage: "year(t)", Help: "The year.", Bind: datePart(plan.Year, types.KindYearMonth, vector.Map1(func(months int64) (int64, bool) { return months / 12, true }))},
		Function{Name: "quarter", Usage: "quarter(t)", Help: "The quarter, from 1 to 4.", Bind: asOperator(plan.Quarter, types.Int, date)},
		Function{Name: "month", Usage: "month(t)", Help: "The month, from 1 to 12.", Bind: datePart(plan.Month, types.KindYearMonth, vector.Map1(func(months int64) (int64, bool) { return months % 12, true }))},
		Function{Name: "day", Aliases: []string{"dayofmonth"}, Usage: "day(t)", Help: "The day of the month.", Bind: datePart(plan.Day, types.KindDayTime, vector.Map1(func(s value.Span) (int64, bool) { return wholeSeconds(s) / 86400, true }))},
		Function{Name: "dayofweek", Usage: "dayofweek(t)", Help: "The day of the week, from 1 for Sunday.", Bind: asOperator(plan.DayOfWeek, types.Int, date)},
		Function{Name: "weekofyear", Usage: "weekofyear(t)", Help: "The ISO week, which starts on Monday.", Bind: asOperator(plan.WeekOfYear, types.Int, date)},
		Function{Name: "hour", Usage: "hour(t)", Help: "The hour, from 0 to 23.", Bind: clockPart(3600, 24)},
		Function{Name: "minute", Usage: "minute(t)", Help: "The minute.", Bind: clockPart(60, 60)},
		Function{Name: "second", Usage: "second(t)", Help: "The second.", Bind: clockPart(1, 60)},
		Function{Name: "date_add", Usage: "date_add(date, days)", Help: "The date that many days later.", Bind: asOperator(plan.Add, types.Date, date, smallInt)},
		Function{Name: "date_sub", Usage: "date_sub(date, days)", Help: "The date that many days earlier.", Bind: asOperator(plan.Subtract, types.Date, date, smallInt)},
		Function{Name: "datediff", Usage: "datediff(end, start)", Help: "The number of days from start to end.", Bind: asOperator(plan.Subtract, types.Int, date, date)},
		Function{Name: "add_months", Usage: "add_months(t, months[, pattern])", Help: "The date that many months later, as a string; a month's last day stays last.",
			Bind: taking(addMonths, timestamp, smallInt, text.or("yyyy-MM-dd"))},
		Function{Name: "months_between", Usage: "months_between(end, start)", Help: "The months from start to end, with the fraction counted in months of 31 days.",
			Bind: taking(monthsBetween, timestamp, timestamp)},
		Function{Name: "last_day", Usage: "last_day(date)", Help: "The last day of the month, as a string.", Bind: asOperator(plan.LastDay, types.String, date)},
		Function{Name: "next_day", Usage: "next_day(date, weekday)", Help: "The first later date that falls on the weekday, such as 'MO' or 'monday'.", Bind: inGo(types.String, nextDay, date, text)},
		Function{Name: "trunc", Usage: "trunc(date, 'MM' | 'Q' | 'YY'), trunc(number[, places])", Help: "The first day of the month, quarter or year; or a number with its digits cut off.", Bind: truncate},
	}
	for _, unit := range strings.Fields("year quarter month week day hour minute second") {
		functions = append(functions, Function{Name: "floor_" + unit, Usage: "floor(t TO " + unit + ")", Help: "The start of the timestamp's " + unit + ".",
			Bind: inGo(types.Timestamp, func(args []any) (any, error) { return startOf(unit, args[0].(time.Time)), nil }, timestamp)})
	}
	return area(datesArea, functions...)
}

func now(t types.Type) Binder {
	return taking(func(c *Call) (plan.Expr, error) {
		_, offset := c.Env.Now.Zone()
		onTheWall := c.Env.Now.UTC().Add(time.Duration(offset) * time.Second).Truncate(time.Millisecond)
		return Convert(literal(onTheWall, types.Timestamp), t), nil
	})
}

// datePart is a field of a date, which one kind of interval has too.
func datePart(ofDate plan.Op, interval types.Kind, ofInterval vector.Kernel) Binder {
	return func(c *Call) (plan.Expr, error) {
		if len(c.Args) == 1 && c.Args[0].Type().Kind == interval {
			return vectorized(c.Name, types.Int, ofInterval, c.Args...), nil
		}
		return asOperator(ofDate, types.Int, date)(c)
	}
}

// wholeSeconds drops an interval's fraction, towards zero.
func wholeSeconds(s value.Span) int64 {
	if s.Seconds < 0 {
		return -s.Negate().Seconds
	}
	return s.Seconds
}

func clockPart(seconds, cycle int64) Binder {
	const day = 86400
	ofInterval := vector.Map1(func(s value.Span) (int64, bool) { return wholeSeconds(s) / seconds % cycle, true })
	ofTimestamp := vector.Map1(func(s value.Span) (int64, bool) { return (s.Seconds%day + day) / seconds % cycle, true })
	return func(c *Call) (plan.Expr, error) {
		if len(c.Args) == 1 && c.Args[0].Type().Kind == types.KindDayTime {
			return vectorized(c.Name, types.Int, ofInterval, c.Args...), nil
		}
		return asKernel(types.Int, ofTimestamp, timestamp)(c)
	}
}

func isLastDay(t time.Time) bool { return t.AddDate(0, 0, 1).Day() == 1 }

func addMonths(c *Call) (plan.Expr, error) {
	shifted := native(c.Name, types.Timestamp, func(args []any) (any, error) {
		t, months := args[0].(time.Time), int(args[1].(int64))
		if isLastDay(t) {
			return t.AddDate(0, 0, 1).AddDate(0, months, 0).AddDate(0, 0, -1), nil
		}
		return shiftMonths(t, months), nil
	}, c.Args[:2]...)
	return c.Env.Apply("date_format", shifted, c.Args[2])
}

func monthsBetween(c *Call) (plan.Expr, error) {
	return native(c.Name, types.Double, func(args []any) (any, error) {
		end, start := args[0].(time.Time), args[1].(time.Time)
		months := float64((end.Year()-start.Year())*12 + int(end.Month()-start.Month()))
		if end.Day() == start.Day() || isLastDay(end) && isLastDay(start) {
			return months, nil
		}
		inMonth := func(t time.Time) int64 { return t.Unix() - startOf("month", t).Unix() }
		months += float64(inMonth(end)-inMonth(start)) / (31 * 86400)
		return decimal.NewFromFloat(months).Round(8).InexactFloat64(), nil
	}, c.Args...), nil
}

func nextDay(args []any) (any, error) {
	for days := 1; days <= 7; days++ {
		day := args[0].(time.Time).AddDate(0, 0, days)
		name := day.Weekday().String()
		for _, form := range []string{name, name[:3], name[:2]} {
			if strings.EqualFold(form, args[1].(string)) {
				return value.Text(day, types.Date), nil
			}
		}
	}
	return nil, nil
}

func startOf(unit string, t time.Time) time.Time {
	day := value.Midnight(t)
	switch unit {
	case "year":
		return day.AddDate(0, 0, 1-t.YearDay())
	case "quarter":
		return day.AddDate(0, -int(t.Month()-1)%3, 1-t.Day())
	case "month":
		return day.AddDate(0, 0, 1-t.Day())
	case "week":
		return day.AddDate(0, 0, -(int(t.Weekday())+6)%7)
	case "day":
		return day
	}
	return t.Truncate(map[string]time.Duration{"hour": time.Hour, "minute": time.Minute, "second": time.Second}[unit])
}

var truncationUnits = map[string]string{
	"YEAR": "year", "YYYY": "year", "YY": "year", "QUARTER": "quarter", "Q": "quarter", "MONTH": "month", "MON": "month", "MM": "month",
}

func truncate(c *Call) (plan.Expr, error) {
	if len(c.Args) > 0 && c.Args[0].Type().IsNumeric() {
		return taking(truncateNumber, number, wholeNumber.or(int64(0)))(c)
	}
	return inGo(types.String, func(args []any) (any, error) {
		unit, known := truncationUnits[args[1].(string)]
		if !known {
			return nil, nil
		}
		return value.Text(startOf(unit, args[0].(time.Time)), types.Date), nil
	}, date, onlyText)(c)
}

func truncateNumber(c *Call) (plan.Expr, error) {
	t := c.Args[0].Type()
	if written, _ := c.constant(1); t.Kind == types.KindDecimal && written != nil && plan.AllConstant(c.Args...) {
		scale := int(max(0, min(written.(int64), int64(t.Scale))))
		t = types.Decimal(max(1, t.Precision-t.Scale+scale), scale)
	}
	places := c.Args[1]
	if !plan.AllConstant(places) {
		places = operator(plan.Coalesce, types.Bigint, places, plan.Bigint(0))
	}
	return roundedInGo(c.Name, decimal.Decimal.RoundDown, c.Args[0], places, t), nil
}
