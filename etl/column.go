package etl

import (
	"github.com/parquet-go/parquet-go/deprecated"
	"github.com/parquet-go/parquet-go/encoding/thrift"
	"github.com/parquet-go/parquet-go/format"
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
	dictionary                // few distinct strings or doubles, Snappy
	raw                       // random ids, on which a codec spends much and saves little
	neighbours                // ids that nearby rows repeat: their lengths apart, Snappy
)

type column struct {
	name      string
	typ       columnType
	storage   storage
	separator byte // between a list's items in the line
}

// schema lists the column's nodes from the outermost to the one that holds the values.
func (c column) schema() []format.SchemaElement {
	leaf := format.SchemaElement{Name: c.name, RepetitionType: thrift.New(format.Required)}
	switch c.typ {
	case int32Type:
		leaf.Type.Set(format.Int32)
	case int64Type:
		leaf.Type.Set(format.Int64)
	case doubleType:
		leaf.Type.Set(format.Double)
	default:
		leaf.Type.Set(format.ByteArray)
		leaf.ConvertedType, leaf.LogicalType.Value = thrift.New(deprecated.UTF8), &format.StringType{}
	}
	if c.typ != listType {
		return []format.SchemaElement{leaf}
	}
	list := group(c.name, format.Required, 1)
	list.ConvertedType, list.LogicalType.Value = thrift.New(deprecated.List), &format.ListType{}
	leaf.Name, leaf.RepetitionType = "element", thrift.New(format.Optional)
	return []format.SchemaElement{list, group("list", format.Repeated, 1), leaf}
}

func group(name string, repetition format.FieldRepetitionType, children int) format.SchemaElement {
	return format.SchemaElement{Name: name, RepetitionType: thrift.New(repetition), NumChildren: thrift.New(int32(children))}
}

func (c column) encoding() format.Encoding {
	switch c.storage {
	case dictionary:
		return format.RLEDictionary
	case neighbours:
		// This saves the four bytes before each id. Old Spark reads it only inside a list.
		return format.DeltaLengthByteArray
	}
	return format.Plain
}

func (c column) codec() format.CompressionCodec {
	if c.storage == raw {
		return format.Uncompressed
	}
	return format.Snappy
}
