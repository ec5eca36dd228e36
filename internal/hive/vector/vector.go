// Package vector holds Hive's values a column at a time, in typed slices. Rows travel between files, functions,
// the engine and clients in this form, so that no cell needs an allocation of its own.
package vector

import (
	"strings"
	"unsafe"

	"github.com/gulisql/gulisql/internal/hive/types"
	"github.com/gulisql/gulisql/internal/hive/value"
)

// Vector is a column of values of one type. It uses Nulls and one of the other slices, each with an element for
// every row. The element of a NULL is zero.
type Vector struct {
	T     types.Type
	Nulls []bool

	Bools    []bool
	Ints     []int64      // integers; a date's days since 1970; an interval's months
	Floats   []float64    // float and double
	Decimals []Int128     // the digits, without the point
	Spans    []value.Span // a timestamp's time since 1970; a day-time interval
	Texts    []string     // strings of every kind, and binary
	Ranges   []Range      // which rows of the Members an array or a map has

	// Members are an array's elements; a map's keys and values; a struct's fields; a union's tags and choices.
	Members []*Vector

	// A Split may leave a column of strings coded: it then has no Texts, but each row's place in a Dictionary.
	// Only Splits.Lend shows such a vector.
	Dictionary *Dictionary
	Codes      []uint32

	arena arena
	meter *meter // or nil
}

// Range is the rows from Start up to, and without, End.
type Range struct{ Start, End int }

// Form says which slice of a Vector holds a type's values.
type Form uint8

// The forms. That of a struct or a union has only Members.
const (
	IntForm Form = iota
	BoolForm
	FloatForm
	DecimalForm
	SpanForm
	TextForm
	RangeForm
	StructForm
)

var forms = [...]Form{
	types.KindBoolean: BoolForm, types.KindFloat: FloatForm, types.KindDouble: FloatForm, types.KindDecimal: DecimalForm,
	types.KindTimestamp: SpanForm, types.KindInstant: SpanForm, types.KindDayTime: SpanForm,
	types.KindString: TextForm, types.KindVarchar: TextForm, types.KindChar: TextForm, types.KindBinary: TextForm,
	types.KindArray: RangeForm, types.KindMap: RangeForm, types.KindStruct: StructForm, types.KindUnion: StructForm,
}

// New returns an empty vector.
func New(t types.Type) *Vector {
	v := &Vector{T: t}
	if t.Kind == types.KindUnion {
		v.Members = append(v.Members, New(types.Tinyint))
	}
	for _, member := range t.Members {
		v.Members = append(v.Members, New(member))
	}
	return v
}

// FormOf is that of a vector of the type.
func FormOf(t types.Type) Form { return forms[t.Kind] }

func (v *Vector) Form() Form { return forms[v.T.Kind] }

// Len is the number of rows.
func (v *Vector) Len() int { return len(v.Nulls) }

// Reset empties the vector and keeps its memory. Strings that were read from it are no longer good.
func (v *Vector) Reset() {
	clear(v.Texts) // they may point into the engine's memory
	v.Nulls, v.Bools, v.Ints, v.Floats, v.Decimals = v.Nulls[:0], v.Bools[:0], v.Ints[:0], v.Floats[:0], v.Decimals[:0]
	v.Spans, v.Texts, v.Ranges, v.arena = v.Spans[:0], v.Texts[:0], v.Ranges[:0], v.arena[:0]
	v.Dictionary, v.Codes = nil, v.Codes[:0]
	for _, member := range v.Members {
		member.Reset()
	}
}

func (v *Vector) AddBool(b bool) { v.Bools, v.Nulls = append(v.Bools, b), append(v.Nulls, false) }

func (v *Vector) AddInt(n int64) {
	v.Ints = append(v.Ints, n)
	v.Nulls = append(v.Nulls, false)
}

func (v *Vector) AddFloat(f float64) {
	v.Floats = append(v.Floats, f)
	v.Nulls = append(v.Nulls, false)
}

func (v *Vector) AddDecimal(digits Int128) {
	v.Decimals = append(v.Decimals, digits)
	v.Nulls = append(v.Nulls, false)
}

func (v *Vector) AddSpan(s value.Span) {
	v.Spans = append(v.Spans, s)
	v.Nulls = append(v.Nulls, false)
}

// AddText adds a row to a vector of TextForm, without a copy.
func (v *Vector) AddText(text string) {
	v.count(len(text))
	v.Texts = append(v.Texts, text)
	v.Nulls = append(v.Nulls, false)
}

// AddBytes adds a copy of the bytes to a vector of TextForm.
func (v *Vector) AddBytes(text []byte) { v.AddText(v.Hold(text)) }

// Buffer is an empty slice to append a text to. Giving the result to AddBytes then costs no allocation.
func (v *Vector) Buffer() []byte { return v.arena[len(v.arena):] }

// AddMembers adds an array, map, struct or union, which is made of what was added to the Members since the last row.
func (v *Vector) AddMembers() {
	if v.Nulls = append(v.Nulls, false); v.Form() == RangeForm {
		elements := Range{v.rangesEnd(), v.Members[0].Len()}
		v.count(elementBytes * (elements.End - elements.Start))
		v.Ranges = append(v.Ranges, elements)
	}
}

func (v *Vector) rangesEnd() int {
	if len(v.Ranges) == 0 {
		return 0
	}
	return v.Ranges[len(v.Ranges)-1].End
}

func (v *Vector) AddNull() {
	switch v.Nulls = append(v.Nulls, true); v.Form() {
	case IntForm:
		v.Ints = append(v.Ints, 0)
	case BoolForm:
		v.Bools = append(v.Bools, false)
	case FloatForm:
		v.Floats = append(v.Floats, 0)
	case DecimalForm:
		v.Decimals = append(v.Decimals, Int128{})
	case SpanForm:
		v.Spans = append(v.Spans, value.Span{})
	case TextForm:
		v.Texts = append(v.Texts, "")
	case RangeForm:
		v.Ranges = append(v.Ranges, Range{v.Members[0].Len(), v.Members[0].Len()})
	case StructForm:
		for _, member := range v.Members {
			member.AddNull()
		}
	}
}

// AddRow adds a row of another vector of the same type. The two share its strings.
func (v *Vector) AddRow(from *Vector, row int) {
	if from.Nulls[row] {
		v.AddNull()
		return
	}
	switch v.Form() {
	case IntForm:
		v.AddInt(from.Ints[row])
	case BoolForm:
		v.AddBool(from.Bools[row])
	case FloatForm:
		v.AddFloat(from.Floats[row])
	case DecimalForm:
		v.AddDecimal(from.Decimals[row])
	case SpanForm:
		v.AddSpan(from.Spans[row])
	case TextForm:
		v.AddText(from.Texts[row])
	default:
		rows := Range{row, row + 1}
		if v.Form() == RangeForm {
			rows = from.Ranges[row]
		}
		for i, member := range v.Members {
			for inner := rows.Start; inner < rows.End; inner++ {
				member.AddRow(from.Members[i], inner)
			}
		}
		v.AddMembers()
	}
}

// SameCell compares a row of each of two vectors of one primitive type. Two NULLs are the same.
func SameCell(a *Vector, i int, b *Vector, j int) bool {
	if a.Nulls[i] || b.Nulls[j] {
		return a.Nulls[i] == b.Nulls[j]
	}
	switch a.Form() {
	case TextForm:
		return a.Texts[i] == b.Texts[j]
	case BoolForm:
		return a.Bools[i] == b.Bools[j]
	case FloatForm:
		return a.Floats[i] == b.Floats[j]
	case DecimalForm:
		return a.Decimals[i] == b.Decimals[j]
	case SpanForm:
		return a.Spans[i] == b.Spans[j]
	}
	return a.Ints[i] == b.Ints[j]
}

// View is the bytes as a string, without a copy. They must not change while it is in use.
func View(bytes []byte) string { return unsafe.String(unsafe.SliceData(bytes), len(bytes)) }

// Bytes is the string as bytes, without a copy. They must not be changed.
func Bytes(text string) []byte { return unsafe.Slice(unsafe.StringData(text), len(text)) }

// HasNull searches as fast as the processor can.
func HasNull(nulls []bool) bool { return FirstTrue(nulls) >= 0 }

// FirstTrue is the place of that, or -1.
func FirstTrue(flags []bool) int { return strings.IndexByte(asText(flags), 1) }

func CountTrue(flags []bool) int { return strings.Count(asText(flags), "\x01") }

// SetAll makes them true.
func SetAll(flags []bool) { RepeatStart(flags, copy(flags, []bool{true})) }

// RepeatStart fills a slice with copies of its first cells.
func RepeatStart[C any](cells []C, first int) {
	for done := first; done < len(cells); {
		done += copy(cells[done:], cells[:done])
	}
}

// FlagBytes shows flags as ones and zeros, which can be combined without a jump. No other byte may be stored.
func FlagBytes(flags []bool) []byte { return Bytes(asText(flags)) }

func asText(flags []bool) string {
	return unsafe.String((*byte)(unsafe.Pointer(unsafe.SliceData(flags))), len(flags))
}
