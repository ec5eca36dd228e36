package jsonpath

import (
	"encoding/binary"
	"math/bits"
)

// This file has what makes a pass over JSON quick, here and in the SerDes.

// SkipPlain returns the place of the next quote, backslash or control character, or the length of the text.
func SkipPlain(text string, i int) int {
	const ones, highs = 0x0101010101010101, 0x8080808080808080
	for ; i+8 <= len(text); i += 8 {
		word := binary.LittleEndian.Uint64([]byte(text[i : i+8]))
		// With one bit turned, a quote is the first byte after the control characters.
		found := (((word ^ ones*2) - ones*0x21) | ((word ^ ones*'\\') - ones)) &^ word & highs
		if found != 0 {
			return i + bits.TrailingZeros64(found)>>3
		}
	}
	for i < len(text) && text[i] >= ' ' && text[i] != '"' && text[i] != '\\' {
		i++
	}
	return i
}

// WrittenKey is a copy of a key with its quotes and colon, by which to tell if the next text has the same.
type WrittenKey struct {
	// Size is 0 if it has none.
	Size    int
	written [40]byte
	masks   [2]uint64 // of its first 16 bytes
}

// Set leaves it with none if that is too long.
func (k *WrittenKey) Set(written string) {
	if k.Size = copy(k.written[:], written); k.Size < len(written) {
		k.Size = 0
	}
	clear(k.written[k.Size:])
	k.masks = [2]uint64{1<<(8*k.Size) - 1, 1<<(8*max(k.Size-8, 0)) - 1}
}

// Opens is Starts without a call, for a key that has a Size. It looks only at the first 16 bytes.
func (k *WrittenKey) Opens(text *[16]byte) bool {
	le := binary.LittleEndian
	return le.Uint64(text[:])&k.masks[0] == le.Uint64(k.written[:]) &&
		le.Uint64(text[8:])&k.masks[1] == le.Uint64(k.written[8:])
}

// Starts reports whether a text starts with the key.
func (k *WrittenKey) Starts(text string) bool {
	return uint(k.Size-1) < uint(len(text)) && text[:k.Size] == string(k.written[:k.Size])
}
