package etl

import (
	"bytes"

	"github.com/apache/arrow-go/v18/parquet"
	"github.com/apache/arrow-go/v18/parquet/compress"
	"github.com/apache/arrow-go/v18/parquet/file"
	"github.com/apache/arrow-go/v18/parquet/schema"
)

type columnType int

const (
	stringType columnType = iota
	int32Type
	int64Type
	doubleType
	listType // of strings
)

// storage is a column's Parquet encoding and codec.
type storage int

const (
	compressed storage = iota // plain values, Snappy
	dictionary                // few distinct values, Snappy
	raw                       // random ids, on which a codec spends much and saves little
	neighbours                // ids that nearby rows repeat: their lengths apart, Snappy
)

type column struct {
	name      string
	typ       columnType
	storage   storage
	separator byte // between a list's items in the line
}

func (c column) node() schema.Node {
	const noID = -1
	required := parquet.Repetitions.Required
	text := func(name string, repetition parquet.Repetition) schema.Node {
		return schema.MustPrimitive(schema.NewPrimitiveNodeLogical(name, repetition, schema.StringLogicalType{}, parquet.Types.ByteArray, -1, noID))
	}
	switch c.typ {
	case int32Type:
		return schema.NewInt32Node(c.name, required, noID)
	case int64Type:
		return schema.NewInt64Node(c.name, required, noID)
	case doubleType:
		return schema.NewFloat64Node(c.name, required, noID)
	case listType:
		return schema.MustGroup(schema.ListOfWithName(c.name, text("element", parquet.Repetitions.Optional), required, noID))
	}
	return text(c.name, required)
}

func (c column) properties() []parquet.WriterProperty {
	path := c.name
	if c.typ == listType {
		path += ".list.element"
	}
	codec := compress.Codecs.Snappy
	if c.storage == raw {
		codec = compress.Codecs.Uncompressed
	}
	encoding := parquet.Encodings.Plain
	if c.storage == neighbours {
		// This saves the four bytes before each id. Old Spark reads it only inside a list.
		encoding = parquet.Encodings.DeltaLengthByteArray
	}
	return []parquet.WriterProperty{
		parquet.WithEncodingFor(path, encoding),
		parquet.WithCompressionFor(path, codec),
		parquet.WithDictionaryFor(path, c.storage == dictionary),
		// The least and greatest of unsorted strings cost time and prune nothing.
		parquet.WithStatsFor(path, c.typ != stringType && c.typ != listType),
	}
}

// A columnBuffer holds one column of a row group, in the slice that suits its type.
type columnBuffer struct {
	column
	strings []parquet.ByteArray // for a list, its text, not yet split
	int32s  []int32
	int64s  []int64
	doubles []float64
	batch   listBatch
}

func (b *columnBuffer) add(v *value) {
	switch b.typ {
	case stringType, listType:
		b.strings = append(b.strings, v.text)
	case int32Type:
		b.int32s = append(b.int32s, int32(v.integer))
	case int64Type:
		b.int64s = append(b.int64s, v.integer)
	case doubleType:
		b.doubles = append(b.doubles, v.real)
	}
}

// flush writes the values and empties the buffer.
func (b *columnBuffer) flush(to file.ColumnChunkWriter) (err error) {
	switch b.typ {
	case stringType:
		_, err = to.(*file.ByteArrayColumnChunkWriter).WriteBatch(b.strings, nil, nil)
	case listType:
		err = b.writeLists(to.(*file.ByteArrayColumnChunkWriter))
	case int32Type:
		_, err = to.(*file.Int32ColumnChunkWriter).WriteBatch(b.int32s, nil, nil)
	case int64Type:
		_, err = to.(*file.Int64ColumnChunkWriter).WriteBatch(b.int64s, nil, nil)
	case doubleType:
		_, err = to.(*file.Float64ColumnChunkWriter).WriteBatch(b.doubles, nil, nil)
	}
	b.strings, b.int32s, b.int64s, b.doubles = b.strings[:0], b.int32s[:0], b.int64s[:0], b.doubles[:0]
	return err
}

// writeLists splits a few lists at a time: their items, which take more room
// than their text, then stay in the CPU's cache.
func (b *columnBuffer) writeLists(to *file.ByteArrayColumnChunkWriter) error {
	const batchItems = 960
	batch := &b.batch
	for i, text := range b.strings {
		batch.add(text, b.separator)
		if len(batch.defined) < batchItems && i < len(b.strings)-1 {
			continue
		}
		if _, err := to.WriteBatch(batch.items, batch.defined, batch.repeated); err != nil {
			return err
		}
		batch.items, batch.defined, batch.repeated = batch.items[:0], batch.defined[:0], batch.repeated[:0]
	}
	return nil
}

// A listBatch is the items of some lists, with their Parquet definition and repetition levels.
type listBatch struct {
	items             []parquet.ByteArray
	defined, repeated []int16
}

func (b *listBatch) add(text []byte, separator byte) {
	if len(text) == 0 {
		b.defined, b.repeated = append(b.defined, 0), append(b.repeated, 0)
		return
	}
	first, regular := len(b.repeated), onlyIDs(text, separator)
	for more := true; more; {
		var item []byte
		if regular && len(text) > idLength {
			item, text = text[:idLength], text[idLength+1:]
		} else {
			item, text, more = cut(text, separator)
		}
		if separator == '\t' && isDamaged(item) { // a related id that is lost, and so NULL
			b.defined = append(b.defined, 1)
		} else {
			b.items, b.defined = append(b.items, item), append(b.defined, 2)
		}
		b.repeated = append(b.repeated, 1)
	}
	b.repeated[first] = 0
}

const idLength = 11

// onlyIDs reports whether every item is as long as a video's id, so that no separator needs a search.
func onlyIDs(text []byte, separator byte) bool {
	for i := idLength; i < len(text); i += idLength + 1 {
		if text[i] != separator {
			return false
		}
	}
	return bytes.Count(text, []byte{separator}) == len(text)/(idLength+1) && len(text)%(idLength+1) == idLength
}
