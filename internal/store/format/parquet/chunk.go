package parquet

import (
	"bytes"
	"cmp"
	"encoding/binary"
	"fmt"
	"math"
	"math/bits"
	"slices"
	"sync"
	"unicode/utf8"

	"github.com/parquet-go/parquet-go/encoding/rle"
	"github.com/parquet-go/parquet-go/encoding/thrift"
	meta "github.com/parquet-go/parquet-go/format"

	"github.com/gulisql/gulisql/internal/hive/types"
	"github.com/gulisql/gulisql/internal/hive/value"
	"github.com/gulisql/gulisql/internal/hive/vector"
	"github.com/gulisql/gulisql/internal/store/format"
)

const inDictionary = meta.PlainDictionary //nolint:staticcheck // the mark that Hive itself writes

var le = binary.LittleEndian

// groupWriter is the work on a row group, and the memory for it.
type groupWriter struct {
	*newGroup
	out                       []byte
	fixed, page, part, packed []byte
}

var workspaces = sync.Pool{New: func() any { return new(groupWriter) }}

// values are those of a column that are still to write.
type values struct {
	all     []byte
	lengths []int32 // or nil, if each has the width
	width   int
	bools   []bool
	places  []int32 // in a dictionary
}

func (w *groupWriter) chunk(d *format.Dense, path []string, l levels) (err error) {
	const pageSize, mostDifferent = 256 << 10, 0.2
	count := bytes.Count(l.defined, []byte{l.deepest})
	if d.T.IsText() && !isUTF8(d) {
		return fmt.Errorf("a string holds %w, which Parquet cannot store", value.ErrStrayBytes)
	}
	rest := values{all: d.Bytes, lengths: d.Lengths, bools: d.Bools}
	if d.Lengths == nil {
		w.fixed = appendFixed(w.fixed[:0], d)
		rest.all, rest.width = w.fixed, len(w.fixed)/max(count, 1)
	}
	chunk := meta.ColumnMetaData{
		Type: storedTypes[d.T.Kind], PathInSchema: path, Codec: w.id, Encoding: []meta.Encoding{meta.Plain, meta.RLE},
		NumValues: int64(len(l.defined)), Statistics: meta.Statistics{NullCount: int64(len(l.defined) - count)},
	}
	if l.repeated == nil { // no reader skips by the elements of a collection
		chunk.Statistics = statistics(d, len(l.defined)-count)
	}
	w.hasNanos = w.hasNanos || slices.ContainsFunc(d.Spans, func(t value.Span) bool { return t.Nanos%1e3 != 0 })
	encoding, perPage := meta.Plain, 1+len(l.defined)/(1+(len(rest.all)+len(l.defined))/pageSize)
	if d.T.Kind != types.KindBoolean {
		if entries := format.NewDictionary(rest.all, rest.lengths, count, mostDifferent); entries != nil {
			if rest.all = entries.Bytes; rest.lengths != nil {
				rest.lengths = entries.Lengths
			}
			header := meta.DictionaryPageHeader{NumValues: int32(len(entries.Lengths)), Encoding: inDictionary}
			w.page = rest.appendPlain(w.page[:0], len(entries.Lengths))
			err = w.addPage(&chunk, meta.PageHeader{Type: meta.DictionaryPage, DictionaryPageHeader: thrift.New(header)})
			encoding, rest.places, chunk.DataPageOffset = inDictionary, entries.Places, chunk.TotalCompressedSize
			chunk.Encoding[0] = encoding
		}
	}
	for start := 0; start < len(l.defined) && err == nil; {
		end := min(start+perPage, len(l.defined))
		for end < len(l.repeated) && l.repeated[end] > 0 {
			end++
		}
		header := meta.DataPageHeader{NumValues: int32(end - start), Encoding: encoding, DefinitionLevelEncoding: meta.RLE, RepetitionLevelEncoding: meta.RLE}
		if err = w.fillPage(l, start, end, &rest); err == nil {
			err = w.addPage(&chunk, meta.PageHeader{Type: meta.DataPage, DataPageHeader: thrift.New(header)})
		}
		start = end
	}
	w.Columns = append(w.Columns, meta.ColumnChunk{MetaData: chunk})
	return err
}

func isUTF8(d *format.Dense) bool {
	start := 0
	for _, length := range d.Lengths {
		if length > 0 && !utf8.RuneStart(d.Bytes[start]) {
			return false
		}
		start += int(length)
	}
	return utf8.Valid(d.Bytes)
}

func (w *groupWriter) fillPage(l levels, start, end int, rest *values) (err error) {
	w.page = w.page[:0]
	if l.repeated != nil {
		err = w.addLevels(l.repeated[start:end], l.innermost)
	}
	if err := cmp.Or(err, w.addLevels(l.defined[start:end], l.deepest)); err != nil {
		return err
	}
	count := bytes.Count(l.defined[start:end], []byte{l.deepest})
	if rest.places == nil {
		w.page = rest.appendPlain(w.page, count)
		return nil
	}
	w.part, err = new(rle.DictionaryEncoding).EncodeInt32(w.part, rest.places[:count])
	w.page, rest.places = append(w.page, w.part...), rest.places[count:]
	return err
}

func (w *groupWriter) addLevels(levels []byte, most byte) (err error) {
	w.part, err = (&rle.Encoding{BitWidth: bits.Len8(most)}).EncodeLevels(w.part, levels)
	w.page = append(le.AppendUint32(w.page, uint32(len(w.part))), w.part...)
	return err
}

func (w *groupWriter) addPage(chunk *meta.ColumnMetaData, header meta.PageHeader) error {
	w.packed = w.pack(w.packed[:0], w.page)
	header.UncompressedPageSize, header.CompressedPageSize = int32(len(w.page)), int32(len(w.packed))
	start, err := thrift.Marshal(new(thrift.CompactProtocol), &header)
	chunk.TotalUncompressedSize += int64(len(start) + len(w.page))
	chunk.TotalCompressedSize += int64(len(start) + len(w.packed))
	w.out = append(append(w.out, start...), w.packed...)
	return err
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
func statistics(d *format.Dense, nulls int) meta.Statistics {
	s, both := meta.Statistics{NullCount: int64(nulls)}, format.Dense{T: d.T}
	if d.T.Kind == types.KindTimestamp {
		return s
	}
	switch least, greatest := d.Bounds(); least := least.(type) {
	case string:
		if least != "" { // which the footer cannot tell from none
			s.MinValue, s.MaxValue = []byte(least), []byte(greatest.(string))
		}
		return s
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
	if s.MinValue, s.MaxValue = encoded[:len(encoded)/2], encoded[len(encoded)/2:]; both.Decimals == nil {
		s.Min, s.Max = s.MinValue, s.MaxValue // old readers know only these
	}
	return s
}
