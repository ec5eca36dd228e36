package orc

import (
	"encoding/binary"
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/gulisql/gulisql/internal/hive/types"
	"github.com/gulisql/gulisql/internal/hive/value"
	"github.com/gulisql/gulisql/internal/hive/vector"
	"github.com/gulisql/gulisql/internal/store/format"
)

// newStripe encodes a stripe, and keeps what the file's footer says of it.
type newStripe struct {
	compression
	rows, dataLength, footerLength int
	statistics                     []statistics
}

// stripeWriter is the work on one.
type stripeWriter struct {
	*newStripe
	data, plain        []byte
	streams, encodings built
	hoursWest          int
	dictionary         format.Dictionary
}

func (s *newStripe) encode(rows *format.Dense) ([]byte, error) {
	w, zone := stripeWriter{newStripe: s, data: make([]byte, 0, rows.Size()/3)}, "UTC"
	for w.hoursWest < 12 && hasLastSecondBefore1970(rows, w.hoursWest) {
		w.hoursWest++
		zone = fmt.Sprint("Etc/GMT+", w.hoursWest)
	}
	w.column(rows, rows.Nulls)
	stripe := s.pack(w.data, append(w.streams, w.encodings...).bytes(stripeFooterZone, []byte(zone)))
	s.rows, s.dataLength, s.footerLength = len(rows.Nulls), len(w.data), len(stripe)-len(w.data)
	return stripe, nil
}

// hasLastSecondBefore1970 finds the times that ORC cannot store. A stripe with one is written in another zone.
func hasLastSecondBefore1970(d *format.Dense, hoursWest int) bool {
	return slices.ContainsFunc(d.Spans, func(t value.Span) bool { return t.Seconds+3600*int64(hoursWest) == -1 && t.Nanos > mostNanosOfNoMilli }) ||
		slices.ContainsFunc(d.Members, func(member *format.Dense) bool { return hasLastSecondBefore1970(member, hoursWest) })
}

// stream adds one to the latest column.
func (w *stripeWriter) stream(kind int, plain []byte) {
	start := len(w.data)
	w.data = w.pack(w.data, plain)
	w.streams = w.streams.bytes(stripeFooterStreams, built{}.uint(streamKind, kind).uint(streamColumn, len(w.statistics)-1).uint(streamLength, len(w.data)-start))
}

func writeIntegers[N int32 | int64](w *stripeWriter, kind int, values []N, sign signedness) {
	w.plain = appendIntegers(w.plain[:0], values, sign)
	w.stream(kind, w.plain)
}

func (w *stripeWriter) column(d *format.Dense, nulls []bool) {
	if d.T.Kind == types.KindChar {
		pad(d)
	}
	summary := statisticsOf(d, nulls)
	if w.statistics = append(w.statistics, summary); summary.hasNull {
		w.stream(presentStream, appendBits(nil, nulls, false))
	}
	w.encodings = w.encodings.bytes(stripeFooterEncodings, w.values(d))
	if d.T.Kind != types.KindUnion {
		for _, member := range d.Members {
			w.column(member, member.Nulls)
		}
		return
	}
	for i, member := range d.Members[1:] {
		var own []bool
		for row, tag := range d.Members[0].Ints {
			if tag == int64(i) {
				own = append(own, member.Nulls[row])
			}
		}
		w.column(member, own)
	}
}

// values writes the streams of the rows that are not NULL, and returns their encoding.
func (w *stripeWriter) values(d *format.Dense) built {
	kind := direct
	switch d.T.Kind {
	case types.KindStruct:
	case types.KindBoolean:
		w.stream(dataStream, appendBits(nil, d.Bools, true))
	case types.KindTinyint:
		w.stream(dataStream, appendBytes(nil, asBytes(d.Ints)))
	case types.KindUnion:
		w.stream(dataStream, appendBytes(nil, asBytes(d.Members[0].Ints)))
	case types.KindFloat, types.KindDouble:
		w.plain = format.AppendFloats(w.plain[:0], d)
		w.stream(dataStream, w.plain)
	case types.KindString, types.KindVarchar, types.KindChar, types.KindBinary:
		return w.texts(d)
	default:
		kind = directV2
		w.integers(d)
	}
	return built{}.uint(encodingKind, kind)
}

func asBytes(values []int64) []byte {
	narrow := make([]byte, len(values))
	for i, n := range values {
		narrow[i] = byte(n)
	}
	return narrow
}

func (w *stripeWriter) integers(d *format.Dense) {
	switch d.T.Kind {
	case types.KindArray, types.KindMap:
		writeIntegers(w, lengthStream, d.Lengths, unsigned)
	case types.KindDecimal:
		w.plain = w.plain[:0]
		for _, digits := range d.Decimals {
			w.plain = appendDigits(w.plain, digits)
		}
		w.stream(dataStream, w.plain)
		writeIntegers(w, secondaryStream, slices.Repeat([]int32{int32(d.T.Scale)}, len(d.Decimals)), signed)
	case types.KindTimestamp:
		seconds, nanos := make([]int64, len(d.Spans)), make([]int64, len(d.Spans))
		for i, t := range d.Spans {
			if seconds[i], nanos[i] = t.Seconds-epoch, codeNanos(t.Nanos); t.Seconds+3600*int64(w.hoursWest) < 0 && t.Nanos > mostNanosOfNoMilli {
				seconds[i]++
			}
		}
		writeIntegers(w, dataStream, seconds, signed)
		writeIntegers(w, secondaryStream, nanos, unsigned)
	default:
		writeIntegers(w, dataStream, d.Ints, signed)
	}
}

func appendDigits(out []byte, n vector.Int128) []byte {
	sign := uint64(n.High >> 63)
	low, high := n.Low<<1^sign, (uint64(n.High)<<1|n.Low>>63)^sign
	for ; high != 0; low, high = low>>7|high<<57, high>>7 {
		out = append(out, byte(low)|128)
	}
	return binary.AppendUvarint(out, low)
}

// codeNanos counts the zeros at the end in the lowest three bits.
func codeNanos(nanos int64) int64 {
	if nanos == 0 || nanos%100 != 0 {
		return nanos << 3
	}
	zeros := int64(1)
	for nanos /= 100; nanos%10 == 0 && zeros < 7; nanos /= 10 {
		zeros++
	}
	return nanos<<3 | zeros
}

func (w *stripeWriter) texts(d *format.Dense) built {
	const mostDifferent = 0.8 // as in Hive
	if d.T.IsText() {
		if entries := &w.dictionary; entries.Fill(d.Bytes, d.Lengths, len(d.Lengths), mostDifferent) {
			writeIntegers(w, dataStream, entries.Places, unsigned)
			writeIntegers(w, lengthStream, entries.Lengths, unsigned)
			w.stream(dictionaryStream, entries.Bytes)
			return built{}.uint(encodingKind, dictionaryV2).uint(encodingDictionarySize, len(entries.Lengths))
		}
	}
	w.stream(dataStream, d.Bytes)
	writeIntegers(w, lengthStream, d.Lengths, unsigned)
	return built{}.uint(encodingKind, directV2)
}

// pad fills each char up with spaces, which is how Hive looks for it in the statistics.
func pad(d *format.Dense) {
	rest := d.Bytes
	d.Bytes = nil
	for i, length := range d.Lengths {
		spaces := max(0, d.T.Length-utf8.RuneCount(rest[:length]))
		d.Bytes, rest = append(append(d.Bytes, rest[:length]...), strings.Repeat(" ", spaces)...), rest[length:]
		d.Lengths[i] += int32(spaces)
	}
}
