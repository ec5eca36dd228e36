package duck

import (
	"math/bits"
	"unsafe"

	"github.com/gulisql/gulisql/internal/hive/types"
	"github.com/gulisql/gulisql/internal/hive/value"
	"github.com/gulisql/gulisql/internal/hive/vector"
)

// The layouts of values in DuckDB's vectors, as its C header documents them. Its hugeint is a vector.Int128.
type (
	listEntry struct{ offset, length uint64 }
	// stringSlot holds a short string in its last twelve bytes, and else its first four and a pointer to it all.
	stringSlot struct {
		length uint32
		inline [12]byte
	}
)

const prefixLength = 4

func at[T any](data unsafe.Pointer, row int) *T {
	var item T
	return (*T)(unsafe.Add(data, uintptr(row)*unsafe.Sizeof(item)))
}

func isValid(validity unsafe.Pointer, row int) bool {
	return validity == nil || *at[uint64](validity, row>>6)>>(row&63)&1 != 0
}

func (s *stringSlot) text() string {
	if int(s.length) <= len(s.inline) {
		return unsafe.String(&s.inline[0], s.length)
	}
	return unsafe.String(*(**byte)(unsafe.Pointer(&s.inline[prefixLength])), s.length)
}

func (s *stringSlot) address() *uintptr { return (*uintptr)(unsafe.Pointer(&s.inline[prefixLength])) }

func nanosOf(s value.Span) vector.Int128 {
	high, low := bits.Mul64(uint64(s.Seconds), 1e9)
	if s.Seconds < 0 {
		high -= 1e9
	}
	low, carry := bits.Add64(low, uint64(s.Nanos), 0)
	return vector.Int128{Low: low, High: int64(high + carry)}
}

// storedBits is the width of the slot in which DuckDB holds a primitive type.
func storedBits(t types.Type) int {
	switch form := vector.FormOf(t); {
	case t.IsInteger():
		return t.Bits()
	case form == vector.BoolForm:
		return 8
	case form == vector.TextForm, form == vector.SpanForm:
		return 128
	case t.Kind == types.KindDouble:
		return 64
	case t.Kind != types.KindDecimal:
		return 32
	case t.Precision <= 4:
		return 16
	case t.Precision <= 9:
		return 32
	case t.Precision <= 18:
		return 64
	}
	return 128
}

func loadInteger(data unsafe.Pointer, width, row int) int64 {
	switch width {
	case 8:
		return int64(*at[int8](data, row))
	case 16:
		return int64(*at[int16](data, row))
	case 32:
		return int64(*at[int32](data, row))
	}
	return *at[int64](data, row)
}
