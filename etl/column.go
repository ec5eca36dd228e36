package etl

import (
	"fmt"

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
	text := func(name string) schema.Node {
		return schema.MustPrimitive(schema.NewPrimitiveNodeLogical(name, required, schema.StringLogicalType{}, parquet.Types.ByteArray, -1, noID))
	}
	switch c.typ {
	case int32Type:
		return schema.NewInt32Node(c.name, required, noID)
	case int64Type:
		return schema.NewInt64Node(c.name, required, noID)
	case doubleType:
		return schema.NewFloat64Node(c.name, required, noID)
	case listType:
		return schema.MustGroup(schema.ListOfWithName(c.name, text("element"), required, noID))
	}
	return text(c.name)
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
	return []parquet.WriterProperty{
		parquet.WithCompressionFor(path, codec),
		parquet.WithDictionaryFor(path, c.storage == dictionary),
		// The least and greatest of unsorted strings cost time and prune nothing.
		parquet.WithStatsFor(path, c.typ != stringType && c.typ != listType),
	}
}

// A columnBuffer holds one column of a row group, in the slices that suit its type.
type columnBuffer struct {
	column
	strings           []parquet.ByteArray
	int32s            []int32
	int64s            []int64
	doubles           []float64
	defined, repeated []int16 // a list's Parquet levels
}

func (b *columnBuffer) add(v *value) {
	switch b.typ {
	case stringType:
		b.strings = append(b.strings, v.text)
	case int32Type:
		b.int32s = append(b.int32s, int32(v.integer))
	case int64Type:
		b.int64s = append(b.int64s, v.integer)
	case doubleType:
		b.doubles = append(b.doubles, v.real)
	case listType:
		b.addList(v.text)
	}
}

func (b *columnBuffer) addList(text []byte) {
	if len(text) == 0 {
		b.defined, b.repeated = append(b.defined, 0), append(b.repeated, 0)
		return
	}
	items, defined, repeated := b.strings, b.defined, b.repeated
	first := len(repeated)
	for more := true; more; {
		var item []byte
		item, text, more = cut(text, b.separator)
		items, defined, repeated = append(items, item), append(defined, 1), append(repeated, 1)
	}
	repeated[first] = 0
	b.strings, b.defined, b.repeated = items, defined, repeated
}

// flush writes the values and empties the buffer.
func (b *columnBuffer) flush(to file.ColumnChunkWriter) (err error) {
	switch to := to.(type) {
	case *file.ByteArrayColumnChunkWriter:
		_, err = to.WriteBatch(b.strings, b.defined, b.repeated)
	case *file.Int32ColumnChunkWriter:
		_, err = to.WriteBatch(b.int32s, nil, nil)
	case *file.Int64ColumnChunkWriter:
		_, err = to.WriteBatch(b.int64s, nil, nil)
	case *file.Float64ColumnChunkWriter:
		_, err = to.WriteBatch(b.doubles, nil, nil)
	default:
		err = fmt.Errorf("column %s has no writer", b.name)
	}
	b.strings, b.int32s, b.int64s, b.doubles = b.strings[:0], b.int32s[:0], b.int64s[:0], b.doubles[:0]
	b.defined, b.repeated = b.defined[:0], b.repeated[:0]
	return err
}
