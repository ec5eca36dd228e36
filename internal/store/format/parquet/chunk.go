package parquet

import (
	"bytes"
	"encoding/binary"
	"math"
	"math/bits"
	"slices"
	"sync"

	"github.com/apache/arrow-go/v18/arrow/memory"
	"github.com/apache/arrow-go/v18/parquet"
	"github.com/apache/arrow-go/v18/parquet/compress"
	"github.com/apache/arrow-go/v18/parquet/file"
	"github.com/apache/arrow-go/v18/parquet/metadata"

	"github.com/gulisql/gulisql/internal/hive/types"
	"github.com/gulisql/gulisql/internal/hive/value"
	"github.com/gulisql/gulisql/internal/hive/vector"
	"github.com/gulisql/gulisql/internal/store/format"
)

var le = binary.LittleEndian

// groupWriter is the work on a row group.
type groupWriter struct {
	*File
	*workspace
	about *metadata.RowGroupMetaDataBuilder
	out   *sink
}

type workspace struct {
	fixed, page, packed []byte
	dictionary          format.Dictionary
}

var workspaces = sync.Pool{New: func() any { return new(workspace) }}

// values are those of a column that are still to write.
type values struct {
	all     []byte
	lengths []int32 // or nil, if each has the width
	width   int
	bools   []bool
	places  []int32 // in a dictionary
	entries int     // of that
}

func (w groupWriter) chunk(d *format.Dense, l levels) error {
	const pageSize = 256 << 10
	count := bytes.Count(l.defined, []byte{l.deepest})
	if slices.ContainsFunc(d.Spans, func(t value.Span) bool { return t.Nanos%1e3 != 0 }) {
		w.hasNanos.Store(true)
	}
	rest := values{all: d.Bytes, lengths: d.Lengths, bools: d.Bools}
	if d.Lengths == nil {
		w.fixed = appendFixed(w.fixed[:0], d)
		rest.all, rest.width = w.fixed, len(w.fixed)/max(count, 1)
	}
	about, bounds := w.about.NextColumnChunk(), metadata.EncodedStatistics{}
	if l.repeated == nil { // no reader skips by the elements of a collection
		bounds = statistics(d)
	}
	about.SetStats(*bounds.SetNullCount(int64(len(l.defined) - count)))
	perPage := 1 + len(l.defined)/(1+(len(rest.all)+len(l.defined))/pageSize)
	pages, err := file.NewPageWriter(w.out, w.id, compress.DefaultCompressionLevel, about, 0, 0, nil, false, nil, nil)
	if err == nil && d.T.Kind != types.KindBoolean {
		err = w.addDictionary(pages, &rest, count)
	}
	for start := 0; start < len(l.defined) && err == nil; {
		end := min(start+perPage, len(l.defined))
		for end < len(l.repeated) && l.repeated[end] > 0 {
			end++
		}
		start, err = end, w.addPage(pages, l, start, end, &rest)
	}
	if err != nil {
		return err
	}
	return pages.Close(rest.places != nil, false)
}

// addDictionary writes one if few of the values are different.
func (w groupWriter) addDictionary(pages file.PageWriter, rest *values, count int) error {
	const mostDifferent = 0.2
	entries := &w.dictionary
	if !entries.Fill(rest.all, rest.lengths, count, mostDifferent) {
		return nil
	} else if rest.all = entries.Bytes; rest.lengths != nil {
		rest.lengths = entries.Lengths
	}
	rest.places, rest.entries = entries.Places, len(entries.Lengths)
	w.page = rest.appendPlain(w.page[:0], rest.entries)
	page := file.NewDictionaryPage(memory.NewBufferBytes(w.page), int32(rest.entries), parquet.Encodings.PlainDict)
	_, err := pages.WriteDictionaryPage(page)
	return err
}

func (w groupWriter) addPage(pages file.PageWriter, l levels, start, end int, rest *values) error {
	page, encoding := w.page[:0], parquet.Encodings.Plain
	if l.repeated != nil {
		page = appendLevels(page, l.repeated[start:end], l.innermost)
	}
	page = appendLevels(page, l.defined[start:end], l.deepest)
	switch count := bytes.Count(l.defined[start:end], []byte{l.deepest}); {
	case rest.places != nil:
		page, encoding = rest.appendPlaces(page, count), parquet.Encodings.PlainDict
	case l.repeated != nil && rest.haveOneLength(count): // old Spark reads this encoding only inside a list
		page, encoding = rest.appendOfOneLength(page, count), parquet.Encodings.DeltaLengthByteArray
	default:
		page = rest.appendPlain(page, count)
	}
	w.page, w.packed = page, w.pack(w.packed[:0], page)
	runs, packed := parquet.Encodings.RLE, memory.NewBufferBytes(w.packed)
	_, err := pages.WriteDataPage(file.NewDataPageV1(packed, int32(end-start), encoding, runs, runs, int32(len(page))))
	return err
}

func appendLevels(out, levels []byte, most byte) []byte {
	start := len(out)
	out = appendRuns(le.AppendUint32(out, 0), levels, bits.Len8(most))
	le.PutUint32(out[start:], uint32(len(out)-start-4))
	return out
}

func (v *values) appendPlaces(out []byte, count int) []byte {
	width := max(1, bits.Len(uint(v.entries-1)))
	out = appendRuns(append(out, byte(width)), v.places[:count], width)
	v.places = v.places[count:]
	return out
}

func (v *values) haveOneLength(count int) bool {
	return v.lengths != nil && count > 1 && slices.Equal(v.lengths[:count-1], v.lengths[1:count])
}

// appendOfOneLength saves the four bytes before each of some ids. It gives the first length, and then blocks of
// differences, which need no bits.
func (v *values) appendOfOneLength(out []byte, count int) []byte {
	const perBlock, parts = 128, 4
	for _, n := range []int{perBlock, parts, count, int(v.lengths[0]) << 1} {
		out = binary.AppendUvarint(out, uint64(n))
	}
	blocks, size := (count-1+perBlock-1)/perBlock, count*int(v.lengths[0])
	out = append(append(out, make([]byte, blocks*(1+parts))...), v.all[:size]...)
	v.all, v.lengths = v.all[size:], v.lengths[count:]
	return out
}

// appendPlain takes the next values.
func (v *values) appendPlain(out []byte, count int) []byte {
	switch {
	case v.bools != nil:
		start := len(out)
		out = append(out, make([]byte, (count+7)/8)...)
		for i, b := range v.bools[:count] {
			if b {
				out[start+i/8] |= 1 << (i % 8)
			}
		}
		v.bools = v.bools[count:]
	case v.lengths != nil:
		all := v.all
		for _, length := range v.lengths[:count] {
			out, all = append(le.AppendUint32(out, uint32(length)), all[:length]...), all[length:]
		}
		v.all, v.lengths = all, v.lengths[count:]
	default:
		out, v.all = append(out, v.all[:count*v.width]...), v.all[count*v.width:]
	}
	return out
}

// appendFixed appends the values of a column whose type has a width.
func appendFixed(out []byte, d *format.Dense) []byte {
	for _, n := range d.Ints {
		if d.T.Kind == types.KindBigint {
			out = le.AppendUint64(out, uint64(n))
		} else {
			out = le.AppendUint32(out, uint32(n))
		}
	}
	size := decimalBytes(d.T)
	for _, digits := range d.Decimals {
		out = digits.AppendBigEndian(out, size)
	}
	for _, t := range d.Spans {
		days := vector.DaysOf(vector.TimeOf(t))
		out = le.AppendUint32(le.AppendUint64(out, uint64((t.Seconds-days*secondsADay)*1e9+t.Nanos)), uint32(days+julianDayOf1970))
	}
	return format.AppendFloats(out, d)
}

// statistics leaves out the bounds of timestamps, as INT96 has no order.
func statistics(d *format.Dense) (s metadata.EncodedStatistics) {
	both := format.Dense{T: d.T}
	if d.T.Kind == types.KindTimestamp {
		return s
	}
	switch least, greatest := d.Bounds(); least := least.(type) {
	case string:
		return *s.SetMin([]byte(least)).SetMax([]byte(greatest.(string)))
	case int64:
		both.Ints = []int64{least, greatest.(int64)}
	case float64:
		both.Floats = []float64{least, greatest.(float64) + 0} // the zero of each bound must take in the other zero
		if least == 0 {
			both.Floats[0] = math.Copysign(0, -1)
		}
	case vector.Int128:
		both.Decimals = []vector.Int128{least, greatest.(vector.Int128)}
	default:
		return s
	}
	encoded := appendFixed(nil, &both)
	s.Signed = both.Decimals == nil // which also gives them to old readers
	return *s.SetMin(encoded[:len(encoded)/2]).SetMax(encoded[len(encoded)/2:])
}
