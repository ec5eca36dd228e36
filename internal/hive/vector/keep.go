package vector

// Keep removes the rows that are not marked. The ranges of an array or map must follow each other without gaps.
func (v *Vector) Keep(marked []bool) {
	inner := marked
	if v.Form() == RangeForm {
		inner = make([]bool, 0, v.rangesEnd())
		end := 0
		for row, r := range v.Ranges {
			v.Ranges[row].Start = end
			for range r.End - r.Start {
				inner = append(inner, marked[row])
			}
			if marked[row] {
				end += r.End - r.Start
			}
			v.Ranges[row].End = end
		}
	}
	v.Nulls, v.Bools, v.Ints = kept(v.Nulls, marked), kept(v.Bools, marked), kept(v.Ints, marked)
	v.Floats, v.Decimals, v.Spans = kept(v.Floats, marked), kept(v.Decimals, marked), kept(v.Spans, marked)
	v.Texts, v.Ranges, v.Codes = kept(v.Texts, marked), kept(v.Ranges, marked), kept(v.Codes, marked)
	for _, member := range v.Members {
		member.Keep(inner)
	}
}

// CopyMarked fills an empty vector of a primitive type with the marked ones of another's rows from first on.
func (v *Vector) CopyMarked(from *Vector, first int, marked []bool) {
	v.Nulls, v.Bools = copied(v.Nulls, from.Nulls, first, marked), copied(v.Bools, from.Bools, first, marked)
	v.Ints, v.Floats = copied(v.Ints, from.Ints, first, marked), copied(v.Floats, from.Floats, first, marked)
	v.Decimals, v.Spans = copied(v.Decimals, from.Decimals, first, marked), copied(v.Spans, from.Spans, first, marked)
	v.Texts, v.Codes = copied(v.Texts, from.Texts, first, marked), copied(v.Codes, from.Codes, first, marked)
	v.Dictionary = from.Dictionary
	for row, text := range v.Texts {
		v.Texts[row] = v.Hold(Bytes(text))
	}
}

func copied[C any](to, from []C, first int, marked []bool) []C {
	if len(from) == 0 {
		return to
	}
	return kept(append(to, from[first:first+len(marked)]...), marked)
}

func kept[C any](cells []C, marked []bool) []C {
	count := 0
	for row, cell := range cells {
		if cells[count] = cell; marked[row] { // this needs no jump, which the processor would guess wrong
			count++
		}
	}
	return cells[:count]
}
