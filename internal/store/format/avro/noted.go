package avro

import (
	"encoding/binary"
	"math"

	"github.com/gulisql/gulisql/internal/hive/types"
	"github.com/gulisql/gulisql/internal/hive/vector"
	"github.com/gulisql/gulisql/internal/store/format/wire"
)

// flush adds what was noted for the records before one.
func (s *step) flush(out *vector.Vector, data []byte, record int) {
	noted := s.noted[s.added:record]
	switch s.added = record; {
	case len(noted) == 0:
	case s.form == numberForm:
		for i, word := range noted {
			n, _ := wire.ShortUvarint(uint64(word))
			noted[i] = wire.Unzigzag(n)
		}
		s.addNumbers(out, noted)
	case s.form == doubleForm:
		for _, word := range noted {
			out.AddFloat(math.Float64frombits(uint64(word)))
		}
	default:
		s.addBytes(out, data, noted)
	}
}

// notedBytes are those that a step has noted.
func notedBytes(data []byte, noted int64) []byte { return data[noted>>16 : noted>>16+noted&0xffff] }

// notedBytesAs has quicker ways than bytesAs for strings, and for short decimals of the table's scale.
//
//go:noinline
func notedBytesAs(stored *schema, t types.Type) func(out *vector.Vector, data []byte, noted []int64) {
	add := bytesAs(stored, t)
	switch {
	case t.Kind == types.KindString:
		return addNotedTexts
	case t.Kind == types.KindDecimal && stored.logical == "decimal" && stored.scale == t.Scale:
		tooLarge := int64(math.Pow10(min(t.Precision, 18)))
		return func(out *vector.Vector, data []byte, noted []int64) {
			for _, n := range noted {
				if start, size := int(n>>16), n&0xffff; 0 < size && size <= 8 && start+8 <= len(data) {
					digits := int64(binary.BigEndian.Uint64(data[start:start+8])) >> ((64 - 8*size) & 63)
					if -tooLarge < digits && digits < tooLarge {
						out.AddDecimal(vector.Wide(digits))
						continue
					}
				}
				add(out, notedBytes(data, n))
			}
		}
	}
	return func(out *vector.Vector, data []byte, noted []int64) {
		for _, n := range noted {
			add(out, notedBytes(data, n))
		}
	}
}

func addNotedTexts(out *vector.Vector, data []byte, noted []int64) {
	const short = 16 // so many bytes are copied without a call
	total := 0
	for _, n := range noted {
		total += int(n & 0xffff)
	}
	texts, room := out.AddTextsIn(len(noted), total+short)
	for i, n := range noted {
		start, size := int(n>>16), int(n&0xffff)
		if size <= short && start+short <= len(data) {
			*(*[short]byte)(room) = [short]byte(data[start : start+short])
		} else {
			copy(room, data[start:start+size])
		}
		texts[i], room = vector.View(room[:size]), room[size:]
	}
}
