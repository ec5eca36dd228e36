package orc

import (
	"encoding/binary"
	"io"
	"math/bits"
	"slices"

	"github.com/gulisql/gulisql/internal/store/format/wire"
)

// runs reads a stream in one of the run-length encodings.
type runs[T any] struct {
	in     *stream
	decode func(in *wire.Bytes, run []T) []T
	run    []T
	next   int
}

const (
	longestRun = 512
	// mostRunBytes leaves room for a run of the longest numbers, with its patches.
	mostRunBytes = 10*longestRun + 512
)

// append reads n values.
func (r *runs[T]) append(to []T, n int) []T {
	for n > 0 {
		taken := r.take(n)
		to, n = append(to, taken...), n-len(taken)
	}
	return to
}

// take reads the next values of one run, which are good until the next call.
func (r *runs[T]) take(most int) []T {
	if r.next == len(r.run) && !r.nextRun() {
		wire.Check(io.ErrUnexpectedEOF)
	}
	taken := r.run[r.next:min(r.next+most, len(r.run))]
	r.next += len(taken)
	return taken
}

// nextRun reports whether there is one.
func (r *runs[T]) nextRun() bool {
	if r.in.fill(mostRunBytes); len(r.in.Bytes) == 0 {
		return false
	}
	r.run, r.next = r.decode(&r.in.Bytes, r.run[:0]), 0
	return true
}

const leastRepeat = 3

func decodeBytes(in *wire.Bytes, run []byte) []byte {
	header := int(int8(in.Byte()))
	if header < 0 {
		return append(run, in.Take(-header)...)
	}
	repeated := in.Byte()
	for range header + leastRepeat {
		run = append(run, repeated)
	}
	return run
}

func decodeBits(in *wire.Bytes, run []bool) []bool {
	var room [longestRun]byte
	for _, b := range decodeBytes(in, room[:0]) {
		run = append(run, b&128 != 0, b&64 != 0, b&32 != 0, b&16 != 0, b&8 != 0, b&4 != 0, b&2 != 0, b&1 != 0)
	}
	return run
}

// signedness says whether a stream's integers have their sign in the lowest bit.
type signedness bool

const signed, unsigned signedness = true, false

func (s signedness) decode(n uint64) int64 {
	if s {
		return wire.Unzigzag(n)
	}
	return int64(n)
}

func (s signedness) decodeV1(in *wire.Bytes, run []int64) []int64 {
	header := int(int8(in.Byte()))
	if header >= 0 {
		step := int64(int8(in.Byte()))
		return appendSteps(run, s.decode(in.Uvarint()), step, header+leastRepeat)
	}
	for range -header {
		run = append(run, s.decode(in.Uvarint()))
	}
	return run
}

func appendSteps(run []int64, first, step int64, count int) []int64 {
	start := len(run)
	run = resized(run, start+count)
	for i := start; i < len(run); i++ {
		run[i], first = first, first+step
	}
	return run
}

// The kinds of run in the second encoding.
const (
	shortRepeatRun = iota
	directRun
	patchedRun
	deltaRun
)

// widths has the number of bits that each code stands for.
var widths = []int{1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16, 17, 18, 19, 20, 21, 22, 23, 24, 26, 28, 30, 32, 40, 48, 56, 64}

func (s signedness) decodeV2(in *wire.Bytes, run []int64) []int64 {
	header := int(in.Byte())
	if header>>6 == shortRepeatRun {
		return appendSteps(run, s.decode(bigEndian(in.Take(header>>3&7+1))), 0, header&7+leastRepeat)
	}
	code, count := header>>1&31, header&1<<8+int(in.Byte())+1
	switch header >> 6 {
	case patchedRun:
		return decodePatched(in, run, widths[code], count)
	case deltaRun:
		first, step := s.decode(in.Uvarint()), in.Varint()
		if code == 0 {
			return appendSteps(run, first, step, count)
		}
		run = unpackBits(in, append(run, first, first+step), widths[code], wire.Size(count-2, longestRun))
		for i, sign := 2, step>>63|1; i < len(run); i++ {
			run[i] = run[i-1] + sign*run[i]
		}
		return run
	}
	if run = unpackBits(in, run, widths[code], count); s {
		for i, n := range run {
			run[i] = wire.Unzigzag(uint64(n))
		}
	}
	return run
}

func decodePatched(in *wire.Bytes, run []int64, width, count int) []int64 {
	sizes, patching := int(in.Byte()), int(in.Byte())
	baseBytes, patchWidth, gapWidth := sizes>>5+1, widths[sizes&31], patching>>5+1
	sign := int64(1) << (8*baseBytes - 1)
	base := int64(bigEndian(in.Take(baseBytes)))
	if base&sign != 0 {
		base = -(base &^ sign)
	}
	run = unpackBits(in, run, width, count)
	code, _ := slices.BinarySearch(widths, min(patchWidth+gapWidth, 64))
	var room [32]int64
	place := 0
	for _, patch := range unpackBits(in, room[:0], widths[code], patching&31) {
		place += wire.Size(uint64(patch)>>patchWidth, count-1-place)
		run[place] |= patch & (1<<patchWidth - 1) << width
	}
	for i := range run {
		run[i] += base
	}
	return run
}

func bigEndian(bytes []byte) (n uint64) {
	for _, b := range bytes {
		n = n<<8 | uint64(b)
	}
	return n
}

// unpackBits reads numbers of a width, the highest bit first. A width past 56 is whole bytes.
func unpackBits(in *wire.Bytes, run []int64, width, count int) []int64 {
	size := (count*width + 7) / 8
	packed := []byte(*in)
	if in.Take(size); len(*in) < 8 {
		packed = append(packed[:size:size], make([]byte, 8)...)
	}
	start := len(run)
	run = resized(run, start+count)
	numbers := run[start:]
	bit, spare := uint(0), (64-uint(width))&63
	if width <= 16 { // four at a time
		for mask := uint64(1)<<(width&63) - 1; len(numbers) >= 4; numbers = numbers[4:] {
			word := binary.BigEndian.Uint64(packed[bit>>3:bit>>3+8]) << (bit & 7)
			step := width & 63
			word = bits.RotateLeft64(word, step)
			numbers[0] = int64(word & mask)
			word = bits.RotateLeft64(word, step)
			numbers[1] = int64(word & mask)
			word = bits.RotateLeft64(word, step)
			numbers[2], numbers[3] = int64(word&mask), int64(bits.RotateLeft64(word, step)&mask)
			bit += 4 * uint(width)
		}
	}
	for i := range numbers {
		numbers[i] = int64(binary.BigEndian.Uint64(packed[bit>>3:bit>>3+8]) << (bit & 7) >> spare)
		bit += uint(width)
	}
	return run
}
