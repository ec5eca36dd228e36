// Package hadoop reads and writes the two older containers, SequenceFile and RCFile. A SerDe makes their bytes rows.
package hadoop

import (
	"encoding/binary"

	"github.com/gulisql/gulisql/internal/hive/vint"
	"github.com/gulisql/gulisql/internal/store/format"
	"github.com/gulisql/gulisql/internal/store/format/codec"
	"github.com/gulisql/gulisql/internal/store/format/wire"
)

const markerSize = 16

// beforeMarker stands where a record's length would.
const beforeMarker = "\xff\xff\xff\xff"

// header is what both kinds of file start with.
type header struct {
	keyClass, valueClass string
	codec                *codec.Stream // or nil
	inBlocks             bool
	properties           map[string]string
	marker               []byte
}

const sequenceMagic, rcMagic = "SEQ\x06", "RCF\x01"

func readHeader(in *wire.Bytes) (h header) {
	magic, compressed := string(in.Take(len(sequenceMagic))), false
	switch magic {
	case rcMagic:
		compressed = in.Byte() != 0
	case sequenceMagic:
		h.keyClass = string(takeText(in))
		h.valueClass, compressed, h.inBlocks = string(takeText(in)), in.Byte() != 0, in.Byte() != 0
	default:
		wire.Fail("its version, %d, is not supported", magic[3])
	}
	if compressed {
		h.codec = wire.Must(codec.OfClass(string(takeText(in))))
	}
	h.properties = map[string]string{}
	for range wire.Size(in.Int32(), len(*in)) {
		key := string(takeText(in))
		h.properties[key] = string(takeText(in))
	}
	h.marker = in.Take(markerSize)
	return h
}

// appendRest appends what follows the flags, and gives the header its marker.
func (h *header) appendRest(out []byte, properties ...string) []byte {
	if h.codec != nil {
		out = appendText(out, h.codec.Class)
	}
	out = binary.BigEndian.AppendUint32(out, uint32(len(properties)/2))
	for _, text := range properties {
		out = appendText(out, text)
	}
	h.marker = format.NewMarker(markerSize)
	return append(out, h.marker...)
}

// more goes past any markers, and reports whether a record follows.
func (h header) more(in *wire.Bytes) bool {
	for len(*in) >= len(beforeMarker) && string((*in)[:len(beforeMarker)]) == beforeMarker {
		if string(in.Take(len(beforeMarker) + markerSize)[len(beforeMarker):]) != string(h.marker) {
			wire.Damaged("a marker between its records")
		}
	}
	return len(*in) > 0
}

func (h header) unpack(stored []byte) wire.Bytes {
	return wire.Must(h.codec.Unpack(stored, wire.MostBytes))
}

// takeVint reads Hadoop's number of varying length: a small one is its first byte, which else gives its sign and size.
func takeVint(in *wire.Bytes) (n int64) {
	first := int(int8(in.Byte()))
	if first >= -112 {
		return int64(first)
	}
	size, sign := -112-first, int64(0)
	if size > 8 {
		size, sign = size-8, -1
	}
	for _, b := range in.Take(size) {
		n = n<<8 | int64(b)
	}
	return n ^ sign
}

func takeText(in *wire.Bytes) wire.Bytes { return in.Take(wire.Size(takeVint(in), len(*in))) }

func appendText[T string | []byte](out []byte, text T) []byte {
	return append(vint.Append(out, len(text)), text...)
}
