// Package wire reads the bytes of binary files, which may be cut or damaged anywhere.
//
// A decoder calls Fail from any depth, and Guard turns that into an error. So its inner loops pass no errors around.
package wire

import (
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"math/bits"
	"slices"
)

// MostBytes is the largest block of a file that is held in memory, and MostElements the most that the arrays
// and maps of one batch may have. They keep a damaged number from taking all the memory.
const (
	MostBytes    = 1 << 30
	MostElements = 1 << 25
)

type failure struct{ error }

// Fail ends the work of the nearest Guard.
func Fail(format string, args ...any) { panic(failure{fmt.Errorf(format, args...)}) }

// Damaged fails, and names the part that makes no sense.
func Damaged(part string) { Fail("it is cut or damaged (%s)", part) }

// Check fails if there is an error.
func Check(err error) {
	if errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF) {
		endsEarly()
	} else if err != nil {
		panic(failure{err})
	}
}

// Must is Check for a call that has a result.
func Must[T any](v T, err error) T {
	Check(err)
	return v
}

func endsEarly() { Damaged("the data ends early") }

// Guard returns the failure of work, if it has one.
func Guard(work func()) (err error) {
	defer func() {
		if cause := recover(); cause != nil {
			failed, ours := cause.(failure)
			if !ours {
				panic(cause)
			}
			err = failed.error
		}
	}()
	work()
	return nil
}

// Size checks a number that a file gives as a size or a count.
func Size[N int | int32 | int64 | uint32 | uint64](n N, most int) int {
	if n < 0 || uint64(n) > uint64(max(most, 0)) {
		Damaged(fmt.Sprint("a size of ", n))
	}
	return int(n)
}

// ReadAt returns a part of a file of the given size.
func ReadAt(file io.ReaderAt, size, offset, length int64) []byte {
	return ReadInto(new([]byte), file, size, offset, length)
}

// ReadInto is ReadAt into a buffer, which grows if it must.
func ReadInto(buffer *[]byte, file io.ReaderAt, size, offset, length int64) []byte {
	if offset < 0 || length < 0 || offset > size || length > size-offset {
		endsEarly()
	}
	*buffer = slices.Grow((*buffer)[:0], int(length))
	part := (*buffer)[:length:length]
	if length > 0 {
		Must(file.ReadAt(part, offset))
	}
	return part
}

// Bytes is what is left to read.
type Bytes []byte

// Take reads n bytes.
func (b *Bytes) Take(n int) Bytes {
	if uint(n) > uint(len(*b)) {
		endsEarly()
	}
	taken := (*b)[:n]
	*b = (*b)[n:]
	return taken
}

// Byte reads one.
func (b *Bytes) Byte() byte {
	if len(*b) == 0 {
		endsEarly()
	}
	first := (*b)[0]
	*b = (*b)[1:]
	return first
}

// Int32 reads four, the highest first.
func (b *Bytes) Int32() int32 { return int32(binary.BigEndian.Uint32(b.Take(4))) }

// Uvarint reads a number in groups of seven bits, the lowest first.
func (b *Bytes) Uvarint() uint64 {
	if len(*b) > 8 {
		if n, size := ShortUvarint(binary.LittleEndian.Uint64(*b)); size <= 8 {
			*b = (*b)[size:]
			return n
		}
	}
	n, size := binary.Uvarint(*b)
	if size <= 0 {
		Damaged("a number does not end")
	}
	*b = (*b)[size:]
	return n
}

// ShortUvarint decodes the number that starts eight bytes, with no branch on its size. That is 9 if it is longer.
func ShortUvarint(word uint64) (n uint64, size int) {
	const highBits = 0x8080808080808080
	ends := ^word & highBits
	return joinGroups(word & (ends ^ (ends - 1))), bits.TrailingZeros64(ends)>>3 + 1
}

func joinGroups(n uint64) uint64 {
	n = n&0x007f007f007f007f | n&0x7f007f007f007f00>>1
	n = n&0x00003fff00003fff | n&0x3fff00003fff0000>>2
	return n&0x0fffffff | n&0x0fffffff00000000>>4
}

// ShortUvarints reads numbers of up to eight bytes, and says how many. It stops at a longer one, and may stop
// short of the end of either slice. It finds the ends in 64 bytes at once, so no number waits for the one before.
func (b *Bytes) ShortUvarints(to []uint64) (count int) {
	const block, highBits, gatherBits = 64, 0x8080808080808080, 0x0002040810204081
	for len(*b) >= block+8 && count < len(to) && ^binary.LittleEndian.Uint64(*b)&highBits != 0 {
		bytes, ends := (*[block + 8]byte)(*b), uint64(0)
		for i := 0; i < block; i += 8 {
			ends = ends>>8 | ^binary.LittleEndian.Uint64(bytes[i:])&highBits*gatherBits&(0xff<<56)
		}
		var starts [block + 1]uint8
		found := 0
		for ; ends != 0; ends &= ends - 1 {
			found++
			starts[found] = uint8(bits.TrailingZeros64(ends) + 1)
		}
		rest := to[count:min(count+found, len(to))]
		for i := range rest {
			word := binary.LittleEndian.Uint64(bytes[starts[i%block]%block:])
			stops := ^word & highBits
			if stops == 0 {
				rest = rest[:i]
				break
			}
			rest[i] = joinGroups(word & (stops ^ (stops - 1)))
		}
		*b, count = (*b)[starts[len(rest)]:], count+len(rest)
	}
	return count
}

// Varint is Uvarint with the sign in the lowest bit.
func (b *Bytes) Varint() int64 { return Unzigzag(b.Uvarint()) }

// Unzigzag takes a number's sign from its lowest bit.
func Unzigzag(n uint64) int64 { return int64(n>>1) ^ -int64(n&1) }

// Zigzag puts it there.
func Zigzag(n int64) uint64 { return uint64(n<<1 ^ n>>63) }

// Flag is the byte for a boolean.
func Flag(set bool) byte {
	if set {
		return 1
	}
	return 0
}

// BlameFile, when it is deferred, takes any panic for damage. It is for calls of a library that reads the file.
func BlameFile() {
	switch cause := recover().(type) {
	case nil:
	case failure:
		panic(cause)
	default:
		Damaged(fmt.Sprint(cause))
	}
}
