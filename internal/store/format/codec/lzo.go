package codec

import (
	"encoding/binary"

	"github.com/gulisql/gulisql/internal/store/format/wire"
)

// This is LZO1X, whose libraries have a licence that we cannot link. It is a row of instructions, each of which copies
// bytes from the input (literals) or from the output so far (a match). The low two bits of a match count the literals after it.

const (
	lzoEnd    = "\x11\x00\x00"
	lzoWindow = 1 << 14 // of the only kind of match that we write
)

func unpackLZO(out, packed []byte, most int) ([]byte, error) {
	d := lzoDecoder{in: packed, out: out, limit: len(out) + most}
	err := wire.Guard(func() {
		for len(d.in) > 0 {
			d.block()
		}
	})
	return d.out, err
}

type lzoDecoder struct {
	in    wire.Bytes
	out   []byte
	limit int
}

func (d *lzoDecoder) block() {
	start, literals := len(d.out), 0
	if d.in[0] > 17 {
		literals = int(d.in.Byte()) - 17
	}
	for {
		d.out = append(d.out, d.in.Take(wire.Size(literals, d.limit-len(d.out)))...)
		var length, distance int
		op := int(d.in.Byte())
		switch {
		case op >= 64:
			length, distance = op>>5+1, int(d.in.Byte())<<3+op>>2&7+1
		case op >= 32:
			length = 2 + d.length(op, 31)
			op = int(binary.LittleEndian.Uint16(d.in.Take(2)))
			distance = op>>2 + 1
		case op >= 16:
			length, distance = 2+d.length(op, 7), op&8<<11
			op = int(binary.LittleEndian.Uint16(d.in.Take(2)))
			if distance += op >> 2; distance == 0 {
				return
			}
			distance += lzoWindow
		case literals == 0:
			literals = 3 + d.length(op, 15)
			continue
		case literals < 4:
			length, distance = 2, int(d.in.Byte())<<2+op>>2+1
		default:
			length, distance = 3, int(d.in.Byte())<<2+op>>2+2049
		}
		from := len(d.out) - wire.Size(distance, len(d.out)-start)
		for end := len(d.out) + wire.Size(length, d.limit-len(d.out)); len(d.out) < end; {
			d.out = append(d.out, d.out[from:min(len(d.out), from+end-len(d.out))]...)
		}
		literals = op & 3
	}
}

// length is the bits of op under the mask. If they are zero, it goes on in the next bytes.
func (d *lzoDecoder) length(op, mask int) int {
	if op&mask != 0 {
		return op & mask
	}
	for length := mask; ; length += 255 {
		if last := d.in.Byte(); last != 0 {
			return length + int(last)
		}
	}
}

func packLZO(out, plain []byte) []byte {
	const hashBits, leastMatch = 13, 4
	var seen [1 << hashBits]int32
	done := 0
	for at := 0; at+leastMatch <= len(plain); {
		word := binary.LittleEndian.Uint32(plain[at:])
		slot := &seen[word*2654435761>>(32-hashBits)]
		from := int(*slot)
		if *slot = int32(at); from == at || at-from > lzoWindow || binary.LittleEndian.Uint32(plain[from:]) != word {
			at++
			continue
		}
		length := leastMatch
		for at+length < len(plain) && plain[from+length] == plain[at+length] {
			length++
		}
		out = appendLZOLength(appendLZOLiterals(out, plain[done:at], done == 0), 32, 31, length-2)
		out = binary.LittleEndian.AppendUint16(out, uint16(at-from-1)<<2)
		at += length
		done = at
	}
	return append(appendLZOLiterals(out, plain[done:], done == 0), lzoEnd...)
}

func appendLZOLiterals(out, literals []byte, first bool) []byte {
	switch count := len(literals); {
	case count == 0:
	case count > 3:
		out = appendLZOLength(out, 0, 15, count-3)
	case first:
		out = append(out, byte(17+count))
	default:
		out[len(out)-2] |= byte(count)
	}
	return append(out, literals...)
}

func appendLZOLength(out []byte, op, mask, length int) []byte {
	if length <= mask {
		return append(out, byte(op|length))
	}
	out = append(out, byte(op))
	for length -= mask; length > 255; length -= 255 {
		out = append(out, 0)
	}
	return append(out, byte(length))
}
