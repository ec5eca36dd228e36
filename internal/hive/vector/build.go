package vector

// Truncate takes back all but the first rows, and what was added to the Members for a further one.
func (v *Vector) Truncate(rows int) {
	v.Nulls, v.Bools, v.Ints, v.Floats = head(v.Nulls, rows), head(v.Bools, rows), head(v.Ints, rows), head(v.Floats, rows)
	v.Decimals, v.Spans, v.Texts, v.Ranges = head(v.Decimals, rows), head(v.Spans, rows), head(v.Texts, rows), head(v.Ranges, rows)
	if v.Codes = head(v.Codes, rows); v.Form() == RangeForm {
		rows = v.rangesEnd()
	}
	for _, member := range v.Members {
		member.Truncate(rows)
	}
}

func head[C any](cells []C, count int) []C { return cells[:min(len(cells), count)] }

// AddChoice adds a union, and returns the member to which the caller must add its value.
func (v *Vector) AddChoice(tag int) *Vector {
	v.Members[0].AddInt(int64(tag))
	for i, member := range v.Members[1:] {
		if i != tag {
			member.AddNull()
		}
	}
	v.AddMembers()
	return v.Members[1+tag]
}

// AddDigits adds a decimal as Java stores one, or NULL if it does not fit.
func (v *Vector) AddDigits(bigEndian []byte, scale int) {
	digits, fits := FromBigEndian(bigEndian)
	if digits, inType := v.Fit(digits, scale); fits && inType {
		v.AddDecimal(digits)
	} else {
		v.AddNull()
	}
}

// Fit is Rescale to the vector's type.
func (v *Vector) Fit(digits Int128, scale int) (_ Int128, fits bool) {
	if m, _ := split(digits); scale == v.T.Scale && m.less(powersOfTen[v.T.Precision]) {
		return digits, true
	}
	return Rescale(digits, scale, v.T)
}

// CopyFrom makes the batch a copy of another with the same columns, and shares no memory with that.
func (b *Batch) CopyFrom(from *Batch) {
	b.Reset()
	b.Rows = from.Rows
	for i, column := range b.Columns {
		column.fill(from.Columns[i])
	}
}

func (v *Vector) fill(from *Vector) {
	for _, text := range from.Texts {
		v.AddBytes(Bytes(text))
	}
	v.Nulls, v.Bools, v.Ints = append(v.Nulls[:0], from.Nulls...), append(v.Bools, from.Bools...), append(v.Ints, from.Ints...)
	v.Floats, v.Decimals = append(v.Floats, from.Floats...), append(v.Decimals, from.Decimals...)
	v.Spans, v.Ranges = append(v.Spans, from.Spans...), append(v.Ranges, from.Ranges...)
	for i, member := range v.Members {
		member.fill(from.Members[i])
	}
}
