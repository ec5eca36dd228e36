package orc

import (
	"encoding/binary"
	"math/bits"
	"slices"

	"github.com/gulisql/gulisql/internal/store/format/wire"
)

func appendBytes(out, values []byte) []byte {
	const mostLiterals, mostRepeats = 128, 127 + leastRepeat
	literals := func(values []byte) {
		for run := range slices.Chunk(values, mostLiterals) {
			out = append(append(out, byte(-len(run))), run...)
		}
	}
	done := 0
	for at := 0; at < len(values); {
		end := at + 1
		for end < min(len(values), at+mostRepeats) && values[end] == values[at] {
			end++
		}
		if end-at >= leastRepeat {
			literals(values[done:at])
			out, done = append(out, byte(end-at-leastRepeat), values[at]), end
		}
		at = end
	}
	literals(values[done:])
	return out
}

// appendBits writes a one for each value that equals one.
func appendBits(out []byte, values []bool, one bool) []byte {
	packed := make([]byte, (len(values)+7)/8)
	for i, value := range values {
		if value == one {
			packed[i/8] |= 128 >> (i % 8)
		}
	}
	return appendBytes(out, packed)
}

func (s signedness) encode(n int64) uint64 {
	if s {
		return wire.Zigzag(n)
	}
	return uint64(n)
}

// appendIntegers writes the second encoding: runs of equal steps, and direct runs between them.
func appendIntegers[N int32 | int64](out []byte, values []N, s signedness) []byte {
	const leastSteps = 16 // shorter runs save little, and hide the rest from the codec
	done := 0
	for at := 0; at+leastSteps <= len(values); {
		step, end := int64(values[at+1])-int64(values[at]), at+2
		for last := min(len(values), at+longestRun); end < last && int64(values[end])-int64(values[end-1]) == step; {
			end++
		}
		if end-at < leastSteps {
			at = end - 1
			continue
		}
		out = appendRunHeader(appendDirect(out, values[done:at], s), deltaRun, 0, end-at)
		out = binary.AppendVarint(binary.AppendUvarint(out, s.encode(int64(values[at]))), step)
		at, done = end, end
	}
	return appendDirect(out, values[done:], s)
}

func appendRunHeader(out []byte, kind, widthCode, count int) []byte {
	return append(out, byte(kind<<6|widthCode<<1|(count-1)>>8), byte(count-1))
}

// appendDirect keeps to widths that line up with bytes, in which a codec finds the repeats.
func appendDirect[N int32 | int64](out []byte, values []N, s signedness) []byte {
	for run := range slices.Chunk(values, longestRun) {
		var all uint64
		for _, n := range run {
			all |= s.encode(int64(n))
		}
		width := (bits.Len64(all) + 7) &^ 7
		if all < 16 {
			width = 1 << bits.Len(uint(bits.Len64(all|1)-1))
		}
		out = appendRunHeader(out, directRun, slices.Index(widths, width), len(run))
		size := (len(run)*width + 7) / 8
		packed := append(out, make([]byte, size+8)...)
		for i, n := range run {
			if at, high := len(out)+i*width>>3, s.encode(int64(n))<<(64-width); width < 8 {
				packed[at] |= byte(high >> 56 >> (i * width & 7))
			} else {
				binary.BigEndian.PutUint64(packed[at:], high)
			}
		}
		out = packed[:len(out)+size]
	}
	return out
}
