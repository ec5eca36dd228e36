package etl

import (
	"cmp"
	"math"

	"github.com/klauspost/compress/s2"
	"github.com/parquet-go/parquet-go/encoding/delta"
	"github.com/parquet-go/parquet-go/encoding/rle"
	"github.com/parquet-go/parquet-go/encoding/thrift"
	"github.com/parquet-go/parquet-go/format"
)

// pageSize is small enough for a page to be built within the CPU's cache.
const pageSize = 176 << 10

// A columnWriter encodes one column of a row group. A library's writer takes each value as an item of its own,
// and spends more time on that than all the rest of the job takes.
type columnWriter struct {
	column
	page
	*workspace

	pages []byte // the closed ones, each after its header
	meta  format.ColumnMetaData

	stringPlaces map[string]int32
	doublePlaces map[uint64]int32
	entries      []byte // of the dictionary

	// Unsorted strings get no bounds, which would cost time and prune nothing.
	integers bounds[int64]
	doubles  bounds[float64]
}

// A workspace is the room that the columns of a sink share to close a page.
type workspace struct{ body, part, packed []byte }

type bounds[T cmp.Ordered] struct{ least, greatest T }

func (b *bounds[T]) add(v T) { b.least, b.greatest = min(b.least, v), max(b.greatest, v) }

func newColumnWriter(c column, s *workspace) columnWriter {
	w := columnWriter{column: c, workspace: s, stringPlaces: map[string]int32{}, doublePlaces: map[uint64]int32{}}
	w.reset()
	return w
}

// reset starts a row group.
func (w *columnWriter) reset() {
	w.meta = format.ColumnMetaData{Codec: w.codec(), Encoding: []format.Encoding{w.encoding(), format.RLE}}
	for _, node := range w.schema() {
		w.meta.Type, w.meta.PathInSchema = node.Type.V, append(w.meta.PathInSchema, node.Name)
	}
	w.pages, w.entries = w.pages[:0], w.entries[:0]
	clear(w.stringPlaces)
	clear(w.doublePlaces)
	w.integers, w.doubles = bounds[int64]{math.MaxInt64, math.MinInt64}, bounds[float64]{math.Inf(1), math.Inf(-1)}
}

func (w *columnWriter) closePage() error {
	if w.rows == 0 {
		return nil
	}
	body, err := w.pageBody()
	if err != nil {
		return err
	}
	data := format.DataPageHeader{
		NumValues: int32(max(w.rows, len(w.defined))), Statistics: format.Statistics{NullCount: int64(w.nulls)},
		Encoding: w.encoding(), DefinitionLevelEncoding: format.RLE, RepetitionLevelEncoding: format.RLE,
	}
	w.meta.NumValues += int64(data.NumValues)
	w.meta.Statistics.NullCount += data.Statistics.NullCount
	w.pages, err = w.appendPage(w.pages, format.PageHeader{Type: format.DataPage, DataPageHeader: thrift.New(data)}, body)
	w.page = page{values: w.values[:0], numbers: w.numbers[:0], repeated: w.repeated[:0], defined: w.defined[:0]}
	return err
}

func (w *columnWriter) pageBody() (_ []byte, err error) {
	w.body = w.body[:0]
	if w.typ == listType {
		for i, levels := range [][]byte{w.repeated, w.defined} {
			if w.part, err = (&rle.Encoding{BitWidth: i + 1}).EncodeLevels(w.part, levels); err != nil {
				return nil, err
			}
			w.body = appendPlain(w.body, w.part)
		}
	}
	switch w.part = w.part[:0]; w.storage {
	case dictionary:
		w.part, err = new(rle.DictionaryEncoding).EncodeInt32(w.part, w.numbers)
	case neighbours:
		w.part, err = new(delta.BinaryPackedEncoding).EncodeInt32(w.part, w.numbers)
	}
	w.body = append(append(w.body, w.part...), w.values...)
	return w.body, err
}

func (w *columnWriter) appendPage(to []byte, header format.PageHeader, body []byte) ([]byte, error) {
	header.UncompressedPageSize = int32(len(body))
	if w.codec() == format.Snappy {
		w.packed = s2.EncodeSnappy(w.packed[:cap(w.packed)], body)
		body = w.packed
	}
	header.CompressedPageSize = int32(len(body))
	start, err := thrift.Marshal(new(thrift.CompactProtocol), &header)
	w.meta.TotalUncompressedSize += int64(len(start)) + int64(header.UncompressedPageSize)
	w.meta.TotalCompressedSize += int64(len(start) + len(body))
	return append(append(to, start...), body...), err
}

// flush writes the column of a row group, describes it, and starts the next.
func (w *columnWriter) flush(to *countingWriter) (format.ColumnMetaData, error) {
	defer w.reset()
	if err := w.closePage(); err != nil {
		return w.meta, err
	}
	if w.storage == dictionary {
		entries := format.DictionaryPageHeader{NumValues: int32(len(w.stringPlaces) + len(w.doublePlaces)), Encoding: format.Plain}
		page, err := w.appendPage(nil, format.PageHeader{Type: format.DictionaryPage, DictionaryPageHeader: thrift.New(entries)}, w.entries)
		if err != nil {
			return w.meta, err
		}
		w.meta.DictionaryPageOffset, w.meta.Encoding = to.offset, append(w.meta.Encoding, format.Plain)
		to.write(page)
	}
	w.meta.DataPageOffset = to.offset
	to.write(w.pages)
	w.setBounds(&w.meta.Statistics)
	return w.meta, to.err
}

func (w *columnWriter) setBounds(s *format.Statistics) {
	switch w.typ {
	case int32Type:
		s.Min, s.Max = le.AppendUint32(nil, uint32(w.integers.least)), le.AppendUint32(nil, uint32(w.integers.greatest))
	case int64Type:
		s.Min, s.Max = le.AppendUint64(nil, uint64(w.integers.least)), le.AppendUint64(nil, uint64(w.integers.greatest))
	case doubleType:
		s.Min, s.Max = le.AppendUint64(nil, math.Float64bits(w.doubles.least)), le.AppendUint64(nil, math.Float64bits(w.doubles.greatest))
	}
	s.MinValue, s.MaxValue = s.Min, s.Max // old readers know only the first pair
}
