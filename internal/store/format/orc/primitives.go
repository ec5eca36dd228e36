package orc

import (
	"encoding/binary"
	"math"
	"time"

	"github.com/gulisql/gulisql/internal/hive/javatime"
	"github.com/gulisql/gulisql/internal/hive/types"
	"github.com/gulisql/gulisql/internal/hive/value"
	"github.com/gulisql/gulisql/internal/hive/vector"
	"github.com/gulisql/gulisql/internal/store/format"
	"github.com/gulisql/gulisql/internal/store/format/wire"
)

func (s *stripe) primitives(n *node) readValues {
	switch n.t.Kind {
	case types.KindBoolean:
		return cells(s.bits(n, dataStream).append)
	case types.KindTinyint:
		data := s.bytes(n)
		return cells(func(to []int64, count int) []int64 {
			for _, b := range data.append(nil, count) {
				to = append(to, int64(int8(b)))
			}
			return to
		})
	case types.KindSmallint, types.KindInt, types.KindBigint:
		return cells(s.integers(n, dataStream, signed).append)
	case types.KindDate:
		data := s.integers(n, dataStream, signed)
		return cells(func(to []int64, count int) []int64 {
			to = data.append(to, count)
			for i := 0; i < count && !s.proleptic; i++ {
				to[i] = javatime.FromJulian(to[i])
			}
			return to
		})
	case types.KindFloat, types.KindDouble:
		return cells(floats(s.stream(n, dataStream), n.t))
	case types.KindDecimal:
		return decimals(s.stream(n, dataStream), s.integers(n, secondaryStream, signed), n.t)
	case types.KindTimestamp:
		return cells(s.timestamps(n))
	}
	return s.texts(n)
}

//go:noinline
func floats(data *stream, t types.Type) func([]float64, int) []float64 {
	return func(to []float64, count int) []float64 {
		if t.Kind == types.KindFloat {
			for rest := data.take(4 * count); len(rest) > 0; rest = rest[4:] {
				to = append(to, float64(math.Float32frombits(binary.LittleEndian.Uint32(rest))))
			}
			return to
		}
		for rest := data.take(8 * count); len(rest) > 0; rest = rest[8:] {
			to = append(to, math.Float64frombits(binary.LittleEndian.Uint64(rest)))
		}
		return to
	}
}

// decimals makes NULL of a value that does not fit the type.
//
//go:noinline
func decimals(data *stream, scales *runs[int64], t types.Type) readValues {
	const longestDigits = 19
	var short [longestRun]uint64
	var misfits []int
	usualScale, tooLarge := int64(t.Scale), 2*uint64(math.Pow10(min(t.Precision, 18)))-1 // with the sign's bit
	return func(out *vector.Vector, count int) {
		data.fill(longestDigits * count)
		all := resized(out.Decimals, count)
		misfits = misfits[:0]
		fit := func(place int, digits vector.Int128, scale int64) {
			var fits bool
			scale = max(-vector.FarthestPlace, min(scale, vector.FarthestPlace))
			if all[place], fits = out.Fit(digits, int(scale)); !fits {
				misfits = append(misfits, place)
			}
		}
		for done := 0; done < count; {
			for written := scales.take(count - done); len(written) > 0; {
				read := data.ShortUvarints(short[:min(len(written), len(short))])
				to, scales := all[done:][:read], written[:read]
				for i, n := range short[:read] {
					if to[i] = vector.Wide(wire.Unzigzag(n)); scales[i] != usualScale || n >= tooLarge {
						fit(done+i, to[i], scales[i])
					}
				}
				if read == 0 {
					fit(done, readDigits(&data.Bytes), written[0])
					read = 1
				}
				done, written = done+read, written[read:]
			}
		}
		out.Decimals = spread(all, out.Nulls)
		nullify(out.Nulls, misfits)
	}
}

// nullify takes places in rising order, among the rows that are not NULL yet.
func nullify(nulls []bool, places []int) {
	for row, place := 0, 0; len(places) > 0; row++ {
		if nulls[row] {
			continue
		}
		if place++; place > places[0] {
			nulls[row], places = true, places[1:]
		}
	}
}

func readDigits(in *wire.Bytes) vector.Int128 {
	var low, high uint64
	for shift := uint(0); ; shift += 7 {
		b := in.Byte()
		if group := uint64(b & 127); shift < 64 {
			low, high = low|group<<shift, group>>(64-shift)
		} else if shift < 128 {
			high |= group << (shift - 64)
		} else {
			wire.Fail("a decimal has more than %d digits", types.MaxPrecision)
		}
		if b < 128 {
			sign := -(low & 1)
			return vector.Int128{Low: (low>>1 | high<<63) ^ sign, High: int64(high>>1 ^ sign)}
		}
	}
}

func (s *stripe) timestamps(n *node) func([]value.Span, int) []value.Span {
	secondsIn, nanosIn := s.integers(n, dataStream, signed), s.integers(n, secondaryStream, unsigned)
	zone, start := s.zone, time.Date(2015, time.January, 1, 0, 0, 0, 0, s.zone).Unix()
	if n.instant {
		zone, start = s.session, epoch
	}
	offsets := javatime.Offsets{Clock: javatime.OldClockOf(zone)}
	var seconds, nanos []int64
	return func(to []value.Span, count int) []value.Span {
		seconds, nanos = secondsIn.append(seconds[:0], count), nanosIn.append(nanos[:0], count)
		for i, coded := range nanos {
			t := value.Span{Seconds: start + seconds[i], Nanos: coded >> 3}
			if zeros := coded & 7; zeros > 0 {
				t.Nanos *= int64(math.Pow10(int(zeros) + 1))
			}
			if t.Seconds < 0 && t.Nanos > mostNanosOfNoMilli {
				t.Seconds--
			}
			if n.instant && s.asWritten {
				format.MustKeepInstant(t.Seconds, javatime.ClockOf(zone))
			}
			if t = value.NewSpan(t.Seconds+offsets.At(t.Seconds), t.Nanos); !s.proleptic {
				t = vector.SpanOf(javatime.TimeFromJulian(vector.TimeOf(t)))
			}
			to = append(to, t)
		}
		return to
	}
}
