package duck

import (
	"encoding/binary"
	"slices"
	"unsafe"

	"github.com/duckdb/duckdb-go/v2/mapping"

	"github.com/gulisql/gulisql/internal/hive/types"
	"github.com/gulisql/gulisql/internal/hive/vector"
)

// store copies one of our vectors into one of DuckDB's that has room for it.
func store(to mapping.Vector, from *vector.Vector) {
	storeNulls(to, from.Nulls)
	data, width := mapping.VectorGetData(to), storedBits(from.T)
	switch from.Form() {
	case vector.IntForm:
		storeIntegers(data, width, from.Ints, 1)
	case vector.BoolForm:
		copy(unsafe.Slice((*bool)(data), from.Len()), from.Bools)
	case vector.FloatForm:
		if from.T.Kind == types.KindDouble {
			copy(unsafe.Slice((*float64)(data), from.Len()), from.Floats)
			return
		}
		for row, f := range from.Floats {
			*at[float32](data, row) = float32(f)
		}
	case vector.DecimalForm:
		if width == 128 {
			copy(unsafe.Slice((*vector.Int128)(data), from.Len()), from.Decimals)
			return
		}
		halves := unsafe.Slice((*int64)(unsafe.Pointer(unsafe.SliceData(from.Decimals))), 2*from.Len())
		storeIntegers(data, width, halves, 2)
	case vector.SpanForm:
		nanos := unsafe.Slice((*vector.Int128)(data), from.Len())
		for row, s := range from.Spans {
			nanos[row] = nanosOf(s)
		}
	case vector.TextForm:
		storeTexts(to, unsafe.Slice((*stringSlot)(data), from.Len()), from.Texts, !from.T.IsText())
	case vector.RangeForm:
		storeLists(to, data, from)
	case vector.StructForm:
		storeFields(to, from)
	}
}

// repeatFirst fills a vector of a primitive type with the one row that was stored in it.
func repeatFirst(to mapping.Vector, first *vector.Vector, rows int) {
	storeNulls(to, slices.Repeat(first.Nulls, rows))
	width := storedBits(first.T) / 8
	vector.RepeatStart(unsafe.Slice((*byte)(mapping.VectorGetData(to)), width*rows), width)
}

// storeIntegers takes the first of every so many.
func storeIntegers(data unsafe.Pointer, width int, from []int64, step int) {
	switch width {
	case 8:
		narrow[int8](data, from, step)
	case 16:
		narrow[int16](data, from, step)
	case 32:
		narrow[int32](data, from, step)
	default:
		narrow[int64](data, from, step)
	}
}

func narrow[N int8 | int16 | int32 | int64](data unsafe.Pointer, from []int64, step int) {
	to, first := unsafe.Slice((*N)(data), len(from)/step), unsafe.Pointer(unsafe.SliceData(from))
	if same, ok := any(to).([]int64); ok && step == 1 {
		copy(same, from)
		return
	}
	for row := range to {
		to[row] = N(*at[int64](first, row*step))
	}
}

func storeNulls(to mapping.Vector, nulls []bool) {
	if vector.HasNull(nulls) {
		mapping.VectorEnsureValidityWritable(to)
	}
	validity := mapping.VectorGetValidity(to)
	if validity == nil {
		return
	}
	// DuckDB may hand over a vector that still holds the last call's NULLs.
	const gatherBits = 0x0102040810204080
	flags, valid := vector.FlagBytes(nulls), unsafe.Slice((*byte)(validity), (len(nulls)+63)/64*8)
	for i := range valid {
		var eight uint64
		if len(flags) >= 8 {
			eight, flags = binary.LittleEndian.Uint64(flags), flags[8:]
		} else {
			eight, _ = shortWords(flags)
			flags = nil
		}
		valid[i] = ^byte(eight * gatherBits >> 56)
	}
}

func storeLists(to mapping.Vector, entries unsafe.Pointer, from *vector.Vector) {
	for row, list := range from.Ranges {
		*at[listEntry](entries, row) = listEntry{uint64(list.Start), uint64(list.End - list.Start)}
	}
	total := mapping.IdxT(from.Members[0].Len())
	mustFit(16 * int(total))
	if mapping.ListVectorReserve(to, total) == mapping.StateError {
		panic("no memory for a list")
	}
	mapping.ListVectorSetSize(to, total)
	if child := mapping.ListVectorGetChild(to); from.T.Kind == types.KindMap {
		storeNulls(child, make([]bool, total))
		storeFields(child, from)
	} else {
		store(child, from.Members[0])
	}
}

func storeFields(to mapping.Vector, from *vector.Vector) {
	for i, member := range from.Members {
		store(mapping.StructVectorGetChild(to, mapping.IdxT(i)), member)
	}
}
