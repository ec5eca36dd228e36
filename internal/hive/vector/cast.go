package vector

import (
	"math"
	"strconv"
	"time"

	"github.com/gulisql/gulisql/internal/hive/javanumber"
	"github.com/gulisql/gulisql/internal/hive/types"
	"github.com/gulisql/gulisql/internal/hive/value"
)

// Cast is the kernel of Hive 3.1's CAST.
func Cast(from, to types.Type) Kernel { return CastBy(value.Rules{}, from, to) }

// CastBy is the kernel of a cast. The rules' Cast defines the result; the cases here are faster ways to the same.
func CastBy(rules value.Rules, from, to types.Type) Kernel {
	clock := rules.Clock
	if rules.KeepsScale && from.Kind == types.KindDecimal && to.Kind == types.KindString {
		return written(func(out []byte, digits Int128) []byte { return appendScaled(out, digits, from) })
	}
	if kernel := decimalCast(from, to); kernel != nil && rules == (value.Rules{}) {
		return kernel
	}
	switch {
	case from.Equal(to), from.Kind == types.KindVoid:
		return copyRows
	case from.Kind == to.Kind && (to.Is(types.KindArray, types.KindStruct) || to.Kind == types.KindMap && from.Key().Equal(to.Key())):
		return castMembers(rules, from, to)
	case to.Is(types.KindVarchar, types.KindChar):
		return fitted(CastBy(rules, from, types.String), to)
	case from.IsText() && to.Kind == types.KindBoolean:
		return Map1(func(text string) (bool, bool) { return rules.CastBoolean(text), true })
	case from.IsText() && to.IsInteger() && rules.NoSpaces:
		bits := to.Bits()
		return Map1(func(text string) (int64, bool) { return value.ParseInteger(text, bits) })
	case from.IsText() && to.IsInteger():
		bits := to.Bits()
		return Map1(func(text string) (int64, bool) { return value.ParseInteger(value.Trim(text), bits) })
	case from.IsText() && to.IsFloating():
		bits := floatBits(to)
		return Map1(func(text string) (float64, bool) { return value.ParseFloat(text, bits) })
	case from.IsText() && to.Kind == types.KindDate:
		return DatesOf(rules.CastDate)
	case from.IsText() && to.Kind == types.KindTimestamp:
		return TimesOf(rules.CastTimestamp)
	case from.Kind == types.KindChar && to.Kind == types.KindBinary: // with its padding
	case from.IsText() && to.Is(types.KindString, types.KindBinary), from.Kind == types.KindBinary && to.Kind == types.KindString:
		return Map1(func(text string) (string, bool) { return text, true })
	case from.IsInteger() && to.Kind == types.KindString:
		return written(func(out []byte, n int64) []byte { return strconv.AppendInt(out, n, 10) })
	case from.IsInteger() && to.Kind == types.KindDouble:
		return Map1(func(n int64) (float64, bool) { return float64(n), true })
	case from.IsFloating() && to.Kind == types.KindString:
		bits := floatBits(from)
		return written(func(out []byte, f float64) []byte { return javanumber.AppendFloat(out, f, bits) })
	case from.Kind == types.KindDate && to.Kind == types.KindString:
		return written(func(out []byte, days int64) []byte { return value.AppendDate(out, DateOf(days)) })
	case from.Kind == types.KindTimestamp && to.Kind == types.KindString:
		return written(func(out []byte, s value.Span) []byte { return value.AppendTimestamp(out, TimeOf(s)) })
	case from.Kind == types.KindBoolean && to.Kind == types.KindString:
		return Map1(func(b bool) (string, bool) {
			if b {
				return "TRUE", true
			}
			return "FALSE", true
		})
	case from.Kind == types.KindTimestamp && to.IsInteger():
		spare := 64 - to.Bits()
		return Map1(func(s value.Span) (int64, bool) {
			seconds := clock.Instant(TimeOf(s)).Unix()
			return seconds, seconds<<spare>>spare == seconds
		})
	case from.Kind == types.KindTimestamp && to.Kind == types.KindDouble:
		nanos := types.Decimal(types.MaxPrecision, 9)
		return Map1(func(s value.Span) (float64, bool) {
			if s = SpanOf(clock.Instant(TimeOf(s))); s.Nanos == 0 || rules.WholeSeconds {
				return float64(s.Seconds), true
			}
			m, negative := split(Wide(s.Seconds))
			if m = m.times(1e9); negative {
				return decimalAsDouble(m.minus(magnitude{0, uint64(s.Nanos)}).signed(true), nanos), true
			}
			return decimalAsDouble(m.plus(magnitude{0, uint64(s.Nanos)}).signed(false), nanos), true
		})
	case from.IsFloating() && to.Kind == types.KindTimestamp:
		return Each1(func(out *Vector, seconds float64) error {
			if whole := int64(seconds); math.Abs(seconds) < 1e15 && float64(whole) == seconds {
				out.AddSpan(SpanOf(clock.Wall(time.Unix(whole, 0))))
			} else {
				out.Add(rules.Cast(seconds, types.Double, to))
			}
			return nil
		})
	case from.IsInteger() && to.Kind == types.KindTimestamp:
		return Map1(func(millis int64) (value.Span, bool) { return SpanOf(clock.Wall(time.UnixMilli(millis))), true })
	case from.IsFloating() && to.IsInteger():
		return Map1(func(f float64) (int64, bool) { return value.Truncate(f, to), true })
	case from.IsFloating() && to.Kind == types.KindFloat:
		return Map1(func(f float64) (float64, bool) { return float64(float32(f)), true })
	case from.IsInteger() && to.IsInteger():
		return Map1(func(n int64) (int64, bool) { return value.Wrap(n, to), true })
	case from.Kind == types.KindDate && to.Kind == types.KindTimestamp:
		return Map1(func(days int64) (value.Span, bool) { return value.Span{Seconds: days * secondsADay}, true })
	case from.Kind == types.KindTimestamp && to.Kind == types.KindDate:
		return daysOfTimestamps
	}
	return OfValues(func(args []any) (any, error) { return rules.Cast(args[0], from, to), nil })
}

func daysOfTimestamps(rows int, args []*Vector, out *Vector) error {
	days := NullWhere[int64](out, args[0], rows)
	for row, s := range args[0].Spans[:len(days)] {
		days[row] = (s.Seconds - s.Seconds>>63&(secondsADay-1)) / secondsADay
	}
	return nil
}

// DatesOf is the kernel that reads dates.
func DatesOf(read func(string) (time.Time, bool)) Kernel {
	return Map1(func(text string) (int64, bool) {
		t, ok := read(text)
		return DaysOf(t), ok
	})
}

// TimesOf is the kernel that reads timestamps.
func TimesOf(read func(string) (time.Time, bool)) Kernel {
	return Map1(func(text string) (value.Span, bool) {
		t, ok := read(text)
		return SpanOf(t), ok
	})
}

// MapTimes is the kernel that changes timestamps or instants.
func MapTimes(change func(time.Time) time.Time) Kernel {
	return Map1(func(s value.Span) (value.Span, bool) { return SpanOf(change(TimeOf(s))), true })
}

func copyRows(rows int, args []*Vector, out *Vector) error {
	for row := range rows {
		out.AddRow(args[0], row)
	}
	return nil
}

// castMembers casts each member's vector whole. It cannot merge the keys of a map that become equal.
func castMembers(rules value.Rules, from, to types.Type) Kernel {
	casts := make([]Kernel, len(to.Members))
	for i := range casts {
		casts[i] = CastBy(rules, from.Members[i], to.Members[i])
	}
	return func(rows int, args []*Vector, out *Vector) error {
		in := args[0]
		if out.Nulls = append(out.Nulls, in.Nulls[:rows]...); in.Form() == RangeForm {
			out.Ranges, rows = append(out.Ranges, in.Ranges[:rows]...), in.Members[0].Len()
		}
		for i, cast := range casts {
			if err := cast(rows, in.Members[i:i+1], out.Members[i]); err != nil {
				return err
			}
		}
		return nil
	}
}

// fitted cuts the strings of a kernel to the length of a char or varchar.
func fitted(kernel Kernel, to types.Type) Kernel {
	return func(rows int, args []*Vector, out *Vector) error {
		err := kernel(rows, args, out)
		for row, text := range out.Texts {
			out.Texts[row] = value.FitText(text, to)
		}
		return err
	}
}

func written[A Cell](write func(out []byte, a A) []byte) Kernel {
	return Each1(func(out *Vector, a A) error {
		out.AddBytes(write(out.Buffer(), a))
		return nil
	})
}

func floatBits(t types.Type) int {
	if t.Kind == types.KindFloat {
		return 32
	}
	return 64
}
