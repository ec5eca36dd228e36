package vector

import (
	"time"

	"github.com/gulisql/gulisql/internal/hive/javanumber"
	"github.com/gulisql/gulisql/internal/hive/types"
	"github.com/gulisql/gulisql/internal/hive/value"
)

// Cast is the kernel of Hive's CAST. value.Cast defines the result; the cases here are faster ways to the same.
func Cast(from, to types.Type) Kernel {
	switch {
	case from.IsText() && to.IsInteger():
		return Map1(func(text string) (int64, bool) { return value.ParseInteger(value.Trim(text), to.Bits()) })
	case from.IsText() && to.IsFloating():
		bits := floatBits(to)
		return Map1(func(text string) (float64, bool) { return value.ParseFloat(text, bits) })
	case from.IsText() && to.Kind == types.KindDate:
		return Map1(func(text string) (int64, bool) {
			t, ok := value.ParseDate(text)
			return DaysOf(t), ok
		})
	case from.IsText() && to.Kind == types.KindTimestamp:
		return Map1(func(text string) (value.Span, bool) {
			t, ok := value.ParseTimestamp(text)
			return SpanOf(t), ok
		})
	case from.IsText() && to.Kind == types.KindBinary, from.Kind == types.KindBinary && to.Kind == types.KindString:
		return Map1(func(text string) (string, bool) { return text, true })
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
		return Map1(func(s value.Span) (int64, bool) { return s.Seconds, value.Wrap(s.Seconds, to) == s.Seconds })
	case from.IsInteger() && to.Kind == types.KindTimestamp:
		return Map1(func(millis int64) (value.Span, bool) { return SpanOf(time.UnixMilli(millis)), true })
	case from.Kind == types.KindVoid:
		return func(rows int, _ []*Vector, out *Vector) error {
			for range rows {
				out.AddNull()
			}
			return nil
		}
	case from.IsFloating() && to.IsInteger():
		return Map1(func(f float64) (int64, bool) { return value.Truncate(f, to), true })
	case from.IsFloating() && to.Kind == types.KindFloat:
		return Map1(func(f float64) (float64, bool) { return float64(float32(f)), true })
	case from.IsInteger() && to.IsInteger():
		return Map1(func(n int64) (int64, bool) { return value.Wrap(n, to), true })
	case from.Kind == types.KindDate && to.Kind == types.KindTimestamp:
		return Map1(func(days int64) (value.Span, bool) { return value.Span{Seconds: days * secondsADay}, true })
	case from.Kind == types.KindTimestamp && to.Kind == types.KindDate:
		return Map1(func(s value.Span) (int64, bool) { return DaysOf(TimeOf(s)), true })
	}
	return OfValues(func(args []any) (any, error) { return value.Cast(args[0], from, to), nil })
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
