package duck

import (
	"math/bits"
	"slices"
	"sync"
	"unsafe"

	"github.com/duckdb/duckdb-go/v2/mapping"

	"github.com/gulisql/gulisql/internal/hive/types"
	"github.com/gulisql/gulisql/internal/hive/value"
	"github.com/gulisql/gulisql/internal/hive/vector"
)

// absent stands among row numbers for a field of a NULL struct, whose memory means nothing.
const absent = -1

var counting = sync.OnceValue(func() []int {
	rows := make([]int, vector.BatchRows)
	for i := range rows {
		rows[i] = i
	}
	return rows
})

func firstRows(count int) []int { return counting()[:count] }

// load copies rows of one of DuckDB's flat vectors into an empty one of ours. The strings stay in DuckDB's memory.
// It reports whether they are strings, and one has stray bytes.
func load(to *vector.Vector, from mapping.Vector, rows []int) (strays bool) {
	data, validity, width := mapping.VectorGetData(from), mapping.VectorGetValidity(from), storedBits(to.T)
	nulls := slices.Grow(to.Nulls, len(rows))[:len(rows)]
	whole := len(rows) > 0 && &rows[0] == &counting()[0]
	if clear(nulls); validity != nil && whole {
		for first := 0; first < len(nulls); first += 64 {
			for invalid := ^*at[uint64](validity, first/64); invalid != 0; invalid &= invalid - 1 {
				if row := first + bits.TrailingZeros64(invalid); row < len(nulls) {
					nulls[row] = true
				}
			}
		}
	} else if !whole {
		for i, row := range rows {
			nulls[i] = row == absent || !isValid(validity, row)
		}
	}
	if to.Nulls = nulls; whole && loadFirstRows(to, data, width) {
		return false
	}
	switch to.Form() {
	case vector.IntForm:
		gather(&to.Ints, nulls, rows, func(row int) int64 { return loadInteger(data, width, row) })
	case vector.BoolForm:
		gather(&to.Bools, nulls, rows, func(row int) bool { return *at[bool](data, row) })
	case vector.FloatForm:
		if to.T.Kind == types.KindFloat {
			gather(&to.Floats, nulls, rows, func(row int) float64 { return float64(*at[float32](data, row)) })
		} else {
			gather(&to.Floats, nulls, rows, func(row int) float64 { return *at[float64](data, row) })
		}
	case vector.DecimalForm:
		if width == 128 {
			gather(&to.Decimals, nulls, rows, func(row int) vector.Int128 { return *at[vector.Int128](data, row) })
		} else {
			gather(&to.Decimals, nulls, rows, func(row int) vector.Int128 { return vector.Wide(loadInteger(data, width, row)) })
		}
	case vector.SpanForm:
		gather(&to.Spans, nulls, rows, func(row int) value.Span { return vector.SpanOfNanos(*at[vector.Int128](data, row)) })
	case vector.TextForm:
		loadTexts(to, data, rows)
		if to.T.IsText() && anyPacked.Load() {
			for i, text := range to.Texts {
				if to.Texts[i] = unpack(text); len(to.Texts[i]) != len(text) {
					strays = true
				}
			}
		}
	case vector.RangeForm:
		loadLists(to, from, data, rows)
	case vector.StructForm:
		present := slices.Clone(rows)
		for i := range present {
			if nulls[i] {
				present[i] = absent
			}
		}
		loadFields(to, from, present)
	}
	return strays
}

// loadTexts is gather without a call for each cell.
func loadTexts(to *vector.Vector, data unsafe.Pointer, rows []int) {
	texts, nulls := slices.Grow(to.Texts, len(rows))[:len(rows)], to.Nulls
	for i, row := range rows {
		if nulls[i] {
			texts[i] = ""
		} else {
			texts[i] = at[stringSlot](data, row).text()
		}
	}
	to.Texts = texts
}

// loadFirstRows is a faster way for the commonest numbers, and reports whether these are such.
func loadFirstRows(to *vector.Vector, data unsafe.Pointer, width int) bool {
	switch form := to.Form(); {
	case form == vector.IntForm && width == 64:
		to.Ints = withoutNulls(append(to.Ints, unsafe.Slice((*int64)(data), to.Len())...), to.Nulls)
	case form == vector.DecimalForm && width == 128:
		to.Decimals = withoutNulls(append(to.Decimals, unsafe.Slice((*vector.Int128)(data), to.Len())...), to.Nulls)
	case form == vector.DecimalForm && width == 64:
		wide := slices.Grow(to.Decimals, to.Len())[:to.Len()]
		for i, n := range unsafe.Slice((*int64)(data), len(wide)) {
			wide[i] = vector.Wide(n)
		}
		to.Decimals = withoutNulls(wide, to.Nulls)
	case form == vector.IntForm && width == 32:
		wide := slices.Grow(to.Ints, to.Len())[:to.Len()]
		for i, n := range unsafe.Slice((*int32)(data), len(wide)) {
			wide[i] = int64(n)
		}
		to.Ints = withoutNulls(wide, to.Nulls)
	case form == vector.FloatForm && width == 64:
		to.Floats = withoutNulls(append(to.Floats, unsafe.Slice((*float64)(data), to.Len())...), to.Nulls)
	case form == vector.SpanForm:
		spans := slices.Grow(to.Spans, to.Len())[:to.Len()]
		for i, n := range unsafe.Slice((*vector.Int128)(data), len(spans)) {
			if n.High == 0 {
				spans[i] = value.Span{Seconds: int64(n.Low / 1e9), Nanos: int64(n.Low % 1e9)}
			} else if !to.Nulls[i] {
				spans[i] = vector.SpanOfNanos(n)
			}
		}
		to.Spans = withoutNulls(spans, to.Nulls)
	default:
		return false
	}
	return true
}

func withoutNulls[C any](cells []C, nulls []bool) []C {
	for done := 0; ; done++ {
		next := vector.FirstTrue(nulls[done:])
		if next < 0 {
			return cells
		}
		done += next
		cells[done] = *new(C)
	}
}

func gather[C any](cells *[]C, nulls []bool, rows []int, read func(row int) C) {
	into := slices.Grow(*cells, len(rows))[:len(rows)]
	for i, row := range rows {
		var cell C
		if !nulls[i] {
			cell = read(row)
		}
		into[i] = cell
	}
	*cells = into
}

// loadLists takes only the elements of its own rows. After a filter or a join, DuckDB's vector holds many more.
func loadLists(to *vector.Vector, from mapping.Vector, entries unsafe.Pointer, rows []int) {
	total := 0
	for i, row := range rows {
		start := total
		if !to.Nulls[i] {
			total += int(at[listEntry](entries, row).length)
		}
		to.Ranges = append(to.Ranges, vector.Range{Start: start, End: total})
	}
	elements := make([]int, total)
	for i, list := range to.Ranges {
		for place := range list.End - list.Start {
			elements[list.Start+place] = int(at[listEntry](entries, rows[i]).offset) + place
		}
	}
	if child := mapping.ListVectorGetChild(from); to.T.Kind == types.KindMap {
		loadFields(to, child, elements)
	} else {
		load(to.Members[0], child, elements)
	}
}

func loadFields(to *vector.Vector, from mapping.Vector, rows []int) {
	for i, member := range to.Members {
		load(member, mapping.StructVectorGetChild(from, mapping.IdxT(i)), rows)
	}
}
