package avro

import (
	"bytes"
	"cmp"
	"encoding/binary"
	"fmt"
	"io"
	"math"
	"strconv"

	"github.com/gulisql/gulisql/internal/hive/javanumber"
	"github.com/gulisql/gulisql/internal/hive/value"
	"github.com/gulisql/gulisql/internal/store/format"
	"github.com/gulisql/gulisql/internal/store/format/wire"
)

// printRows writes each in Avro's JSON encoding, as Hadoop does.
func printRows(file format.File, to io.Writer) error {
	var line []byte
	return file.ReadSynced(func(in *wire.Bytes) format.Synced {
		h := readHeader(in)
		return format.Synced{Marker: h.marker, Read: func(blocks wire.Bytes, _ format.Filler) {
			h.eachBlock(blocks, func(in *wire.Bytes, rows int) {
				for range rows {
					line = append(appendJSON(line[:0], in, h.schema), '\n')
					wire.Must(to.Write(line))
				}
			})
		}}
	})
}

func appendJSON(out []byte, in *wire.Bytes, s *schema) []byte {
	switch s.kind {
	case "union":
		if s = takeOne(in, s.members); s.kind != "null" {
			return append(appendJSON(fmt.Appendf(out, "{%q:", cmp.Or(s.fullName, s.kind)), in, s), '}')
		}
	case "boolean":
		return strconv.AppendBool(out, in.Byte() == 1)
	case "int", "long":
		return strconv.AppendInt(out, in.Varint(), 10)
	case "float":
		return javanumber.AppendFloat(out, float64(math.Float32frombits(binary.LittleEndian.Uint32(in.Take(4)))), 32)
	case "double":
		return javanumber.AppendFloat(out, math.Float64frombits(binary.LittleEndian.Uint64(in.Take(8))), 64)
	case "string":
		return value.AppendQuoted(out, string(takeBytes(in)))
	case "enum":
		return value.AppendQuoted(out, takeOne(in, s.symbols))
	case "bytes":
		return appendLatin1(out, takeBytes(in))
	case "fixed":
		return appendLatin1(out, in.Take(s.size))
	case "record":
		out = append(out, '{')
		for _, f := range s.fields {
			out = append(appendJSON(append(value.AppendQuoted(out, f.Name), ':'), in, f.schema), ',')
		}
		return append(bytes.TrimSuffix(out, []byte{','}), '}')
	case "array":
		out = append(out, '[')
		eachItem(in, func() { out = append(appendJSON(out, in, s.members[0]), ',') })
		return append(bytes.TrimSuffix(out, []byte{','}), ']')
	case "map":
		out = append(out, '{')
		eachItem(in, func() {
			out = append(appendJSON(append(value.AppendQuoted(out, string(takeBytes(in))), ':'), in, s.members[0]), ',')
		})
		return append(bytes.TrimSuffix(out, []byte{','}), '}')
	}
	return append(out, "null"...)
}

func appendLatin1(out, bytes []byte) []byte {
	characters := make([]rune, len(bytes))
	for i, b := range bytes {
		characters[i] = rune(b)
	}
	return value.AppendQuoted(out, string(characters))
}
