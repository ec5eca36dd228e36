package vector

import (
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

func floatBits(t types.Type) int {
	if t.Kind == types.KindFloat {
		return 32
	}
	return 64
}
