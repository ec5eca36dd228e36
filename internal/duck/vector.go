package duck

import (
	"math/big"
	"math/bits"
	"time"
	"unsafe"

	"github.com/duckdb/duckdb-go/v2/mapping"
	"github.com/shopspring/decimal"

	"github.com/gulisql/gulisql/internal/types"
	"github.com/gulisql/gulisql/internal/value"
)

// The layouts of values in DuckDB's vectors, as its C header documents them.
type (
	hugeint struct {
		low  uint64
		high int64
	}
	listEntry struct{ offset, length uint64 }
	// stringSlot holds a short string in its last twelve bytes, and else a pointer in its last eight.
	stringSlot struct {
		length uint32
		inline [12]byte
	}
)

const secondsADay = 86400

func at[T any](data unsafe.Pointer, row int) *T {
	var item T
	return (*T)(unsafe.Add(data, uintptr(row)*unsafe.Sizeof(item)))
}

func (s *stringSlot) bytes() []byte {
	if int(s.length) <= len(s.inline) {
		return s.inline[:s.length]
	}
	return unsafe.Slice(*(**byte)(unsafe.Pointer(&s.inline[4])), s.length)
}

func (h hugeint) big() *big.Int {
	if h.high == int64(h.low)>>63 {
		return big.NewInt(int64(h.low))
	}
	n := big.NewInt(h.high)
	return n.Add(n.Lsh(n, 64), new(big.Int).SetUint64(h.low))
}

func newHugeint(n *big.Int) hugeint {
	if n.IsInt64() {
		return hugeint{uint64(n.Int64()), n.Int64() >> 63}
	}
	high := new(big.Int).Rsh(n, 64)
	return hugeint{new(big.Int).Sub(n, new(big.Int).Lsh(high, 64)).Uint64(), high.Int64()}
}

func (h hugeint) span() value.Span {
	if h.high == int64(h.low)>>63 {
		return value.NewSpan(0, int64(h.low))
	}
	seconds, nanos := new(big.Int).DivMod(h.big(), billion, new(big.Int))
	return value.Span{Seconds: seconds.Int64(), Nanos: nanos.Int64()}
}

func spanHugeint(s value.Span) hugeint {
	high, low := bits.Mul64(uint64(s.Seconds), 1e9)
	if s.Seconds < 0 {
		high -= 1e9
	}
	low, carry := bits.Add64(low, uint64(s.Nanos), 0)
	return hugeint{low, int64(high + carry)}
}

// storedBits is the width of the integer in which DuckDB holds a type.
func storedBits(t types.Type) int {
	switch {
	case t.IsInteger():
		return t.Bits()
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

func storeInteger(data unsafe.Pointer, width, row int, n int64) {
	switch width {
	case 8:
		*at[int8](data, row) = int8(n)
	case 16:
		*at[int16](data, row) = int16(n)
	case 32:
		*at[int32](data, row) = int32(n)
	default:
		*at[int64](data, row) = n
	}
}

// reader returns the function that copies a row of a flat vector into Go.
func reader(vector mapping.Vector, t types.Type) func(row int) any {
	read := valueReader(vector, t)
	validity := mapping.VectorGetValidity(vector)
	if validity == nil {
		return read
	}
	return func(row int) any {
		if *at[uint64](validity, row/64)>>(row%64)&1 == 0 {
			return nil
		}
		return read(row)
	}
}

func valueReader(vector mapping.Vector, t types.Type) func(row int) any {
	data, width := mapping.VectorGetData(vector), storedBits(t)
	switch t.Kind {
	case types.KindBoolean:
		return func(row int) any { return *at[bool](data, row) }
	case types.KindFloat:
		return func(row int) any { return *at[float32](data, row) }
	case types.KindDouble:
		return func(row int) any { return *at[float64](data, row) }
	case types.KindString, types.KindVarchar, types.KindChar:
		return func(row int) any { return unpack(at[stringSlot](data, row).bytes()) }
	case types.KindBinary:
		return func(row int) any { return append([]byte{}, at[stringSlot](data, row).bytes()...) }
	case types.KindDecimal:
		if width == 128 {
			return func(row int) any { return decimal.NewFromBigInt(at[hugeint](data, row).big(), int32(-t.Scale)) }
		}
		return func(row int) any { return decimal.New(loadInteger(data, width, row), int32(-t.Scale)) }
	case types.KindDate:
		return func(row int) any { return time.Unix(loadInteger(data, width, row)*secondsADay, 0).UTC() }
	case types.KindDayTime:
		return func(row int) any { return at[hugeint](data, row).span() }
	case types.KindTimestamp:
		return func(row int) any {
			since := at[hugeint](data, row).span()
			return time.Unix(since.Seconds, since.Nanos).UTC()
		}
	case types.KindArray:
		return listReader[[]any](data, reader(mapping.ListVectorGetChild(vector), t.Element()))
	case types.KindMap:
		entries := mapping.ListVectorGetChild(vector)
		keys, values := reader(mapping.StructVectorGetChild(entries, 0), t.Key()), reader(mapping.StructVectorGetChild(entries, 1), t.Element())
		return listReader[value.Map](data, func(i int) value.Entry { return value.Entry{Key: keys(i), Value: values(i)} })
	case types.KindStruct, types.KindUnion:
		return structReader(vector, t)
	}
	return func(row int) any { return loadInteger(data, width, row) }
}

func listReader[List ~[]Item, Item any](data unsafe.Pointer, item func(int) Item) func(row int) any {
	return func(row int) any {
		entry := at[listEntry](data, row)
		list := make(List, entry.length)
		for i := range list {
			list[i] = item(int(entry.offset) + i)
		}
		return list
	}
}

func structReader(vector mapping.Vector, t types.Type) func(row int) any {
	_, members := fields(t)
	readers := make([]func(int) any, len(members))
	for i, member := range members {
		readers[i] = reader(mapping.StructVectorGetChild(vector, mapping.IdxT(i)), member)
	}
	return func(row int) any {
		values := make([]any, len(readers))
		for i, read := range readers {
			values[i] = read(row)
		}
		return values
	}
}

// fill writes values into a fresh vector, from its first row on.
func fill(vector mapping.Vector, t types.Type, values []any) {
	var validity unsafe.Pointer
	for row, v := range values {
		if v != nil {
			continue
		}
		if validity == nil {
			mapping.VectorEnsureValidityWritable(vector)
			validity = mapping.VectorGetValidity(vector)
		}
		*at[uint64](validity, row/64) &^= 1 << (row % 64)
	}
	switch t.Kind {
	case types.KindArray:
		elements := fillEntries[[]any](vector, values)
		fill(mapping.ListVectorGetChild(vector), t.Element(), elements)
	case types.KindMap:
		entries := fillEntries[value.Map](vector, values)
		pairs := make([]any, len(entries))
		for i, entry := range entries {
			pairs[i] = []any{entry.Key, entry.Value}
		}
		fillFields(mapping.ListVectorGetChild(vector), t.Members, pairs)
	case types.KindStruct, types.KindUnion:
		_, members := fields(t)
		fillFields(vector, members, values)
	default:
		fillPrimitives(vector, t, values)
	}
}

// fillEntries lays lists end to end, makes room for their items, and returns those.
func fillEntries[List ~[]Item, Item any](vector mapping.Vector, lists []any) []Item {
	data, total := mapping.VectorGetData(vector), 0
	for row, v := range lists {
		length := 0
		if v != nil {
			length = len(v.(List))
		}
		*at[listEntry](data, row) = listEntry{uint64(total), uint64(length)}
		total += length
	}
	if mapping.ListVectorReserve(vector, mapping.IdxT(total)) == mapping.StateError {
		panic("no memory for a list")
	}
	mapping.ListVectorSetSize(vector, mapping.IdxT(total))
	items := make([]Item, 0, total)
	for _, v := range lists {
		list, _ := v.(List)
		items = append(items, list...)
	}
	return items
}

func fillFields(vector mapping.Vector, members []types.Type, structs []any) {
	column := make([]any, len(structs))
	for i, member := range members {
		for row, v := range structs {
			if column[row] = nil; v != nil {
				column[row] = v.([]any)[i]
			}
		}
		fill(mapping.StructVectorGetChild(vector, mapping.IdxT(i)), member, column)
	}
}

func fillPrimitives(vector mapping.Vector, t types.Type, values []any) {
	data, width := mapping.VectorGetData(vector), storedBits(t)
	for row, v := range values {
		switch {
		case v == nil:
		case t.IsText():
			storeText(vector, data, row, pack(v.(string)))
		case t.IsInteger() || t.Kind == types.KindYearMonth:
			storeInteger(data, width, row, v.(int64))
		case t.Kind == types.KindDouble:
			*at[float64](data, row) = v.(float64)
		case t.Kind == types.KindFloat:
			*at[float32](data, row) = v.(float32)
		case t.Kind == types.KindBoolean:
			*at[bool](data, row) = v.(bool)
		case t.Kind == types.KindBinary:
			mapping.VectorAssignStringElementLen(vector, mapping.IdxT(row), v.([]byte))
		case t.Kind == types.KindDate:
			storeInteger(data, width, row, value.Midnight(v.(time.Time)).Unix()/secondsADay)
		case t.Kind == types.KindTimestamp:
			*at[hugeint](data, row) = spanHugeint(value.Span{Seconds: v.(time.Time).Unix(), Nanos: int64(v.(time.Time).Nanosecond())})
		case t.Kind == types.KindDayTime:
			*at[hugeint](data, row) = spanHugeint(v.(value.Span))
		case width == 128:
			*at[hugeint](data, row) = newHugeint(v.(decimal.Decimal).Shift(int32(t.Scale)).BigInt())
		default:
			storeInteger(data, width, row, v.(decimal.Decimal).Shift(int32(t.Scale)).IntPart())
		}
	}
}

// storeText spares short strings the call into C.
func storeText(vector mapping.Vector, data unsafe.Pointer, row int, text string) {
	slot := stringSlot{length: uint32(len(text))}
	if len(text) > len(slot.inline) {
		mapping.VectorAssignStringElement(vector, mapping.IdxT(row), text)
		return
	}
	copy(slot.inline[:], text)
	*at[stringSlot](data, row) = slot
}
