package vector

import (
	"slices"
	"sync"

	"github.com/gulisql/gulisql/internal/hive/javatime"
	"github.com/gulisql/gulisql/internal/hive/types"
	"github.com/gulisql/gulisql/internal/hive/value"
)

// FromMicros is a kernel that gives what a clock shows so many microseconds after 1970 began.
func FromMicros(clock javatime.Clock) Kernel {
	if clock.IsUTC() {
		return fromMicros
	}
	return Map1(func(micros int64) (value.Span, bool) { return OnTheWall(spanOfMicros(micros), clock), true })
}

func fromMicros(rows int, args []*Vector, out *Vector) error {
	spans := NullWhere[value.Span](out, args[0], rows)
	for row, micros := range args[0].Ints[:len(spans)] {
		spans[row] = spanOfMicros(micros)
	}
	return nil
}

// SecondsOfMicros is a kernel that rounds down.
func SecondsOfMicros(rows int, args []*Vector, out *Vector) error {
	seconds := NullWhere[int64](out, args[0], rows)
	for row, micros := range args[0].Ints[:len(seconds)] {
		seconds[row] = spanOfMicros(micros).Seconds
	}
	return nil
}

var spareTimestamps = sync.Pool{New: func() any { return New(types.Timestamp) }}

// OfMicros makes a kernel take microseconds in place of the timestamps of one argument.
func OfMicros(kernel Kernel, place int) Kernel {
	return func(rows int, args []*Vector, out *Vector) error {
		timestamps := spareTimestamps.Get().(*Vector)
		defer spareTimestamps.Put(timestamps)
		timestamps.Reset()
		_ = fromMicros(rows, args[place:], timestamps) // it cannot fail
		args = slices.Clone(args)
		args[place] = timestamps
		return kernel(rows, args, out)
	}
}

func spanOfMicros(micros int64) value.Span {
	s := value.Span{Seconds: micros / 1e6, Nanos: micros % 1e6 * 1e3}
	if s.Nanos < 0 {
		s.Seconds, s.Nanos = s.Seconds-1, s.Nanos+1e9
	}
	return s
}
