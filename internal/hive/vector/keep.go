package vector

import "slices"

// Keep removes all but some rows, which are in rising order.
// The ranges of an array or map must follow each other without gaps.
func (v *Vector) Keep(rows []int) {
	inner := rows
	if v.Form() == RangeForm {
		inner = nil
		for _, row := range rows {
			start := len(inner)
			for element := v.Ranges[row].Start; element < v.Ranges[row].End; element++ {
				inner = append(inner, element)
			}
			v.Ranges[row] = Range{start, len(inner)}
		}
	}
	v.pick(v, 0, rows)
	for _, member := range v.Members {
		member.Keep(inner)
	}
}

// CopyRows fills an empty vector of a primitive type with some rows of another, which are counted from first.
func (v *Vector) CopyRows(from *Vector, first int, rows []int) {
	v.pick(from, first, rows)
	for row, text := range v.Texts {
		v.Texts[row] = v.Hold(Bytes(text))
	}
}

func (v *Vector) pick(from *Vector, first int, rows []int) {
	v.Nulls, v.Bools = picked(v.Nulls, from.Nulls, first, rows), picked(v.Bools, from.Bools, first, rows)
	v.Ints, v.Floats = picked(v.Ints, from.Ints, first, rows), picked(v.Floats, from.Floats, first, rows)
	v.Decimals, v.Spans = picked(v.Decimals, from.Decimals, first, rows), picked(v.Spans, from.Spans, first, rows)
	v.Texts, v.Ranges = picked(v.Texts, from.Texts, first, rows), picked(v.Ranges, from.Ranges, first, rows)
	v.Codes, v.Dictionary = picked(v.Codes, from.Codes, first, rows), from.Dictionary
}

// picked uses the memory of to, which may be that of from.
func picked[C any](to, from []C, first int, rows []int) []C {
	if len(from) == 0 {
		return to
	}
	return AppendPicked(to[:0], from[first:], rows)
}

// AppendPicked appends the cells of some rows.
func AppendPicked[C any](to, from []C, rows []int) []C {
	to = slices.Grow(to, len(rows))
	added := to[len(to):][:len(rows)]
	for i, row := range rows {
		added[i] = from[row]
	}
	return to[:len(to)+len(rows)]
}

// PlacesOfTrue lists them in the memory of places.
func PlacesOfTrue(places []int, flags []bool) []int {
	places, count := slices.Grow(places[:0], len(flags))[:len(flags)], 0
	for place, flag := range FlagBytes(flags) { // this needs no jump, which the processor would guess wrong
		places[count] = place
		count += int(flag)
	}
	return places[:count]
}
