package parquet

import (
	"encoding/binary"
	"io"
	"unique"

	"github.com/gulisql/gulisql/internal/store/format/wire"
)

// outline is what a walk over a footer finds. The library takes ten times as long, which counts among small files.
type outline struct {
	// likeness has the bytes of the schema, the notes and the writer's name, and the set of codecs.
	likeness unique.Handle[string]
	rows     int64
	groups   int
}

// The numbers of fields in Parquet's FileMetaData, RowGroup, ColumnChunk and ColumnMetaData.
const (
	footerRows, footerGroups = 3, 4
	groupChunks              = 1
	chunkAbout               = 3
	aboutCodec               = 4
)

// readOutline gives nil for a file that it cannot read. The library then says what is wrong.
func readOutline(file io.ReaderAt, fileSize int64) (o any) {
	const usualSize, endSize = 4096, 8
	_ = wire.Guard(func() {
		buffer := wire.Borrow()
		defer wire.Return(buffer)
		tail := func(size int64) []byte { return wire.ReadInto(buffer, file, fileSize, fileSize-size, size) }
		end := tail(min(max(fileSize, endSize), usualSize))
		if string(end[len(end)-len(magic):]) != magic {
			wire.Damaged("its footer")
		}
		size := endSize + wire.Size(binary.LittleEndian.Uint32(end[len(end)-endSize:]), wire.MostBytes)
		if size > len(end) {
			end = tail(int64(size))
		}
		o = outlineOf(&thrift{end[len(end)-size : len(end)-endSize]})
	})
	return o
}

func outlineOf(in *thrift) (o outline) {
	var likeness []byte
	var codecs uint64
	inAbout := in.only(aboutCodec, thriftInt32, func() { codecs |= 1 << (in.Varint() & 63) })
	inChunk := in.only(chunkAbout, thriftStruct, inAbout)
	inGroup := in.only(groupChunks, thriftList, func() { in.structs(inChunk) })
	in.fields(func(id int, kind byte) {
		switch start := in.Bytes; {
		case id == footerRows && kind == thriftInt64:
			o.rows = in.Varint()
		case id == footerGroups && kind == thriftList:
			o.groups = in.structs(inGroup)
		default:
			in.skip(kind, 0)
			likeness = append(append(likeness, byte(id), kind), start[:len(start)-len(in.Bytes)]...)
		}
	})
	o.likeness = unique.Make(string(binary.AppendUvarint(likeness, codecs)))
	return o
}

// thrift reads Thrift's compact protocol.
type thrift struct{ wire.Bytes }

// The kinds of value in it. A field that is a boolean has no bytes beyond its kind.
const (
	thriftTrue = iota + 1
	thriftFalse
	thriftByte
	thriftInt16
	thriftInt32
	thriftInt64
	thriftDouble
	thriftBinary
	thriftList
	thriftSet
	thriftMap
	thriftStruct
)

// fields goes through a struct. use must read or skip each field.
func (t *thrift) fields(use func(id int, kind byte)) {
	for id, header := 0, t.Byte(); header != 0; header = t.Byte() {
		if id += int(header >> 4); header>>4 == 0 {
			id = int(t.Varint())
		}
		use(id, header&15)
	}
}

// only makes a reader of a struct that skips all its fields but one.
func (t *thrift) only(id int, kind byte, read func()) func() {
	use := func(foundID int, foundKind byte) {
		if foundID == id && foundKind == kind {
			read()
		} else {
			t.skip(foundKind, 0)
		}
	}
	return func() { t.fields(use) }
}

func (t *thrift) listHeader() (count int, kind byte) {
	header := t.Byte()
	if header>>4 == 15 {
		return wire.Size(t.Uvarint(), len(t.Bytes)), header & 15
	}
	return int(header >> 4), header & 15
}

// structs reads a list of them, and counts them.
func (t *thrift) structs(read func()) int {
	count, kind := t.listHeader()
	if count > 0 && kind != thriftStruct {
		wire.Damaged("its footer")
	}
	for range count {
		read()
	}
	return count
}

func (t *thrift) skip(kind byte, depth int) {
	const deepest = 32
	switch {
	case kind == thriftTrue, kind == thriftFalse:
	case kind == thriftByte:
		t.Take(1)
	case kind == thriftInt16, kind == thriftInt32, kind == thriftInt64:
		t.Uvarint()
	case kind == thriftDouble:
		t.Take(8)
	case kind == thriftBinary:
		t.Take(wire.Size(t.Uvarint(), len(t.Bytes)))
	case kind == thriftList && depth < deepest:
		for count, kind := t.listHeader(); count > 0; count-- {
			t.skip(max(kind, thriftByte), depth+1) // a boolean in a list takes a byte
		}
	case kind == thriftStruct && depth < deepest:
		t.fields(func(_ int, kind byte) { t.skip(kind, depth+1) })
	default: // Parquet has no sets or maps
		wire.Damaged("its footer")
	}
}
