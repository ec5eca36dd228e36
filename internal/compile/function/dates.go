package function

import (
	"math"
	"strings"
	"time"

	"github.com/shopspring/decimal"

	"github.com/gulisql/gulisql/internal/compile/plan"
	"github.com/gulisql/gulisql/internal/hive/dialect"
	"github.com/gulisql/gulisql/internal/hive/javatime"
	"github.com/gulisql/gulisql/internal/hive/types"
	"github.com/gulisql/gulisql/internal/hive/value"
	"github.com/gulisql/gulisql/internal/hive/vector"
)

const datesArea = "Dates and times"

var smallInt = param{wanted: "an int", allows: func(t types.Type) bool { return t.IsInteger() && t.Kind != types.KindBigint }, as: &types.Int}

func dateFunctions() []Function {
	functions := []Function{
		{Name: "current_date", Usage: "current_date", Help: "Today, in the session's time zone.", Bind: now(types.Date)},
		{Name: "current_timestamp", Usage: "current_timestamp", Help: "When the statement began, in the session's time zone.", Bind: now(types.Timestamp)},
		{Name: "to_date", Usage: "to_date(t)", Help: "The date of a timestamp or string.", Bind: taking(func(c *Call) (plan.Expr, error) { return c.Args[0], nil }, date)},
		{Name: "year", Usage: "year(t)", Help: "The year.", Bind: datePart(plan.Year, types.KindYearMonth, vector.Map1(func(months int64) (int64, bool) { return months / 12, true }))},
		{Name: "quarter", Usage: "quarter(t)", Help: "The quarter, from 1 to 4.", Bind: asOperator(plan.Quarter, types.Int, date)},
		{Name: "month", Usage: "month(t)", Help: "The month, from 1 to 12.", Bind: datePart(plan.Month, types.KindYearMonth, vector.Map1(func(months int64) (int64, bool) { return months % 12, true }))},
		{Name: "day", Aliases: []string{"dayofmonth"}, Usage: "day(t)", Help: "The day of the month.", Bind: datePart(plan.Day, types.KindDayTime, vector.Map1(func(s value.Span) (int64, bool) { return wholeSeconds(s) / 86400, true }))},
		{Name: "dayofweek", Usage: "dayofweek(t)", Help: "The day of the week, from 1 for Sunday.", Bind: onDays(plan.DayOfWeek, types.Int, date)},
		{Name: "weekofyear", Usage: "weekofyear(t)", Help: "The number of the week in the year, by the ISO rule; a week starts on Monday.", Bind: asOperator(plan.WeekOfYear, types.Int, date)},
		{Name: "hour", Usage: "hour(t)", Help: "The hour, from 0 to 23.", Bind: clockPart(3600, 24)},
		{Name: "minute", Usage: "minute(t)", Help: "The minute.", Bind: clockPart(60, 60)},
		{Name: "second", Usage: "second(t)", Help: "The second.", Bind: clockPart(1, 60)},
		{Name: "date_add", Usage: "date_add(date, days)", Help: "The date that many days later.", Bind: onDays(plan.Add, types.Date, date, smallInt)},
		{Name: "date_sub", Usage: "date_sub(date, days)", Help: "The date that many days earlier.", Bind: onDays(plan.Subtract, types.Date, date, smallInt)},
		{Name: "datediff", Usage: "datediff(end, start)", Help: "The number of days from start to end.", Bind: onDays(plan.Subtract, types.Int, anyDate, anyDate)},
		{Name: "add_months", Usage: "add_months(t, months[, pattern])", Help: "The date that many months later, as a string. The last day of a month gives the last day of the new month.",
			Bind: taking(addMonths, timestamp, smallInt, text.or(nil))},
		{Name: "months_between", Usage: "months_between(end, start[, round])",
			Help: "The months from start to end, with the fraction counted in months of 31 days. " +
				"It has 8 places unless round is false.",
			Bind: taking(monthsBetween, timestamp, timestamp, condition.or(true))},
		{Name: "last_day", Usage: "last_day(date)", Help: "The last day of the month, as a string.", Bind: asOperator(plan.LastDay, types.String, date)},
		{Name: "next_day", Usage: "next_day(date, weekday)", Help: "The first later date that is this day of the week, such as 'MO' or 'monday'.", Bind: asKernel(types.String, vector.Each2(nextDay), date, text)},
		{Name: "trunc", Usage: "trunc(date, 'MM' | 'Q' | 'YY'), trunc(number[, places])", Help: "The first day of the month, quarter or year; or a number cut to that many decimal places, without rounding.", Bind: truncate},
	}
	for _, unit := range strings.Fields("year quarter month week day hour minute second") {
		functions = append(functions, Function{Name: "floor_" + unit, Usage: "floor(t TO " + unit + ")", Help: "The start of the timestamp's " + unit + ".",
			Bind: taking(floorTo(unit), param{wanted: date.wanted, allows: timeOrText})})
	}
	return area(datesArea, functions...)
}

func floorTo(unit string) Binder {
	kernel := vector.MapTimes(func(t time.Time) time.Time { return startOf(unit, t) })
	return func(c *Call) (plan.Expr, error) {
		start := vectorized(c.Name, types.Timestamp, kernel, c.Env.Convert(c.Args[0], types.Timestamp))
		if t := c.Args[0].Type(); t.Kind == types.KindInstant {
			return Convert(start, t), nil
		}
		return start, nil
	}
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
	return orInterval(asOperator(ofDate, types.Int, date), interval, ofInterval)
}

func orInterval(ofTime Binder, interval types.Kind, ofInterval vector.Kernel) Binder {
	return func(c *Call) (plan.Expr, error) {
		if len(c.Args) == 1 && c.Args[0].Type().Kind == interval {
			return vectorized(c.Name, types.Int, ofInterval, c.Args...), nil
		}
		return ofTime(c)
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
	ofTimestamp := func(rows int, args []*vector.Vector, out *vector.Vector) error {
		parts := vector.NullWhere[int64](out, args[0], rows)
		for row, s := range args[0].Spans[:len(parts)] {
			parts[row] = int64(uint32(s.Seconds%day+day) / uint32(seconds) % uint32(cycle))
		}
		return nil
	}
	return orInterval(asKernel(types.Int, ofTimestamp, clockTime), types.KindDayTime, ofInterval)
}

const oneDay = 24 * time.Hour

func isLastDay(t time.Time) bool { return t.Add(oneDay).Day() == 1 }

func addMonths(c *Call) (plan.Expr, error) {
	shifted := vectorized(c.Name, types.Timestamp, vector.Map2(func(s value.Span, months int64) (value.Span, bool) {
		t := vector.TimeOf(s)
		if isLastDay(t) {
			return vector.SpanOf(t.Add(oneDay).AddDate(0, int(months), 0).Add(-oneDay)), true
		}
		return vector.SpanOf(shiftMonths(t, int(months))), true
	}), c.Args[:2]...)
	if len(c.Args) > 2 {
		c.Env.Dialect.Note(dialect.AddMonthsPattern, "")
	}
	p := patterns{zone: time.UTC, gregorian: !c.Env.holds(dialect.JulianPatterns, isAncient(shifted))}
	args := withPattern(append([]plan.Expr{shifted}, c.Args[2:]...), "yyyy-MM-dd")
	return p.format("format_months", javatime.Clock{}, args...), nil
}

// monthsBetween heeds its third argument only if that is a constant, as Hive does.
func monthsBetween(c *Call) (plan.Expr, error) {
	name, finish := "months_between", toEightPlaces
	if rounds, _ := c.constant(2); rounds == false {
		name, finish = "exact_months_between", func(months float64) float64 { return months }
	}
	return vectorized(name, types.Double, vector.Map2(func(end, start value.Span) (float64, bool) {
		return finish(monthsFrom(vector.TimeOf(start), vector.TimeOf(end))), true
	}), c.Args[:2]...), nil
}

func monthsFrom(start, end time.Time) float64 {
	months := float64((end.Year()-start.Year())*12 + int(end.Month()-start.Month()))
	if end.Day() == start.Day() || isLastDay(end) && isLastDay(start) {
		return months
	}
	inMonth := func(t time.Time) int64 { return t.Unix() - startOf("month", t).Unix() }
	return months + float64(inMonth(end)-inMonth(start))/(31*86400)
}

func toEightPlaces(f float64) float64 {
	// Only near a tie does the error of a product decide how the eighth place rounds.
	if scaled := f * 1e8; math.Abs(scaled) < 1e13 && math.Abs(scaled-math.Round(scaled)) < 0.49 {
		return float64(int64(math.Round(scaled))) / 1e8
	}
	return decimal.NewFromFloat(f).Round(8).InexactFloat64()
}

func nextDay(out *vector.Vector, days int64, wanted string) error {
	for weekday := range time.Weekday(7) {
		if name := weekday.String(); strings.EqualFold(name, wanted) || strings.EqualFold(name[:3], wanted) || strings.EqualFold(name[:2], wanted) {
			ahead := int64(weekday+6-vector.DateOf(days).Weekday())%7 + 1
			out.AddBytes(value.AppendDate(out.Buffer(), vector.DateOf(days+ahead)))
			return nil
		}
	}
	out.AddNull()
	return nil
}

func startOf(unit string, t time.Time) time.Time {
	days := vector.DaysOf(t)
	switch unit {
	case "year":
		days -= int64(t.YearDay() - 1)
	case "quarter":
		return time.Date(t.Year(), t.Month()-(t.Month()-1)%3, 1, 0, 0, 0, 0, time.UTC)
	case "month":
		days -= int64(t.Day() - 1)
	case "week":
		days -= int64(t.Weekday()+6) % 7
	case "hour":
		return t.Truncate(time.Hour)
	case "minute":
		return t.Truncate(time.Minute)
	case "second":
		return t.Truncate(time.Second)
	}
	return vector.DateOf(days)
}

var truncationUnits = map[string]string{
	"YEAR": "year", "YYYY": "year", "YY": "year", "QUARTER": "quarter", "Q": "quarter", "MONTH": "month", "MON": "month", "MM": "month",
}

func truncate(c *Call) (plan.Expr, error) {
	if len(c.Args) > 0 && c.Args[0].Type().IsNumeric() {
		return taking(truncateNumber, number, wholeNumber.or(int64(0)))(c)
	}
	return asKernel(types.String, vector.Each2(func(out *vector.Vector, days int64, written string) error {
		if unit, known := truncationUnits[written]; known {
			out.AddBytes(value.AppendDate(out.Buffer(), startOf(unit, vector.DateOf(days))))
		} else {
			out.AddNull()
		}
		return nil
	}), date, onlyText)(c)
}

func truncateNumber(c *Call) (plan.Expr, error) {
	t := c.Args[0].Type()
	if written, _ := c.constant(1); t.Kind == types.KindDecimal && written != nil {
		whole := t.Precision - t.Scale
		scale := int(max(0, min(written.(int64), int64(types.MaxPrecision-whole))))
		alwaysNarrows := plan.AllConstant(c.Args...) && scale <= t.Scale
		if alwaysNarrows || scale != t.Scale && c.Env.Dialect.Has(dialect.TruncSetsScale) {
			t = types.Decimal(max(1, whole+scale), scale)
		}
	}
	places := c.Args[1]
	if !plan.AllConstant(places) {
		places = operator(plan.Coalesce, types.Bigint, places, plan.Bigint(0))
	}
	return roundedInGo(c.Name, vector.TowardZero, c.Args[0], places, t), nil
}
