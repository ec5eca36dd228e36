package vector

// Truncate takes back all but the first rows, and what was added to the Members for a further one.
func (v *Vector) Truncate(rows int) {
	v.Nulls, v.Bools, v.Ints, v.Floats = head(v.Nulls, rows), head(v.Bools, rows), head(v.Ints, rows), head(v.Floats, rows)
	v.Decimals, v.Spans, v.Texts, v.Ranges = head(v.Decimals, rows), head(v.Spans, rows), head(v.Texts, rows), head(v.Ranges, rows)
	if v.Form() == RangeForm {
		rows = v.rangesEnd()
	}
	for _, member := range v.Members {
		member.Truncate(rows)
	}
}

func head[C any](cells []C, count int) []C { return cells[:min(len(cells), count)] }
