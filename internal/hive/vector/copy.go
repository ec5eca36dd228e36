package vector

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
