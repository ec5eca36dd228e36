package orc

import (
	"slices"

	"github.com/gulisql/gulisql/internal/hive/types"
	"github.com/gulisql/gulisql/internal/hive/vector"
	"github.com/gulisql/gulisql/internal/store/format/wire"
)

// readRows fills an empty vector. The file has nothing for the rows that are absent, as the fields of a NULL struct
// are. If none is, absent may be nil.
type readRows func(out *vector.Vector, rows int, absent []bool)

// readValues is given a vector that has only its Nulls, and the number of the other rows.
type readValues func(out *vector.Vector, count int)

func (s *stripe) reader(n *node) readRows {
	values := s.values(n)
	var present *runs[bool]
	if s.streams[streamID{uint64(n.id), presentStream}].length > 0 {
		present = s.bits(n, presentStream)
	}
	var bits []bool
	return func(out *vector.Vector, rows int, absent []bool) {
		out.Nulls = append(out.Nulls, make([]bool, rows)...)
		count := rows
		if absent != nil {
			copy(out.Nulls, absent)
			count = countFalse(absent)
		}
		if present != nil {
			bits = present.append(bits[:0], count)
			for row, next := 0, 0; row < rows; row++ {
				if !out.Nulls[row] {
					out.Nulls[row], next = !bits[next], next+1
				}
			}
			count = countFalse(out.Nulls)
		}
		values(out, count)
	}
}

func countFalse(bits []bool) int { return len(bits) - vector.CountTrue(bits) }

// cells makes a readValues of a function that appends the cells of the rows that are not NULL.
func cells[C vector.Cell](read func(to []C, count int) []C) readValues {
	return func(out *vector.Vector, count int) {
		held := vector.Cells[C](out)
		*held = spread(read(*held, count), out.Nulls)
	}
}

// resized has at least the length that the cells have. The new ones may hold anything.
func resized[C any](cells []C, length int) []C { return slices.Grow(cells, length-len(cells))[:length] }

// spread makes room among the cells for the NULLs.
func spread[C any](cells []C, nulls []bool) []C { return spreadWith(cells, nulls, *new(C)) }

func spreadWith[C any](cells []C, nulls []bool, null C) []C {
	from := len(cells)
	cells = resized(cells, len(nulls))
	for row := len(nulls) - 1; row >= from; row-- {
		cell := null
		if !nulls[row] {
			from--
			cell = cells[from]
		}
		cells[row] = cell
	}
	return cells
}

func (s *stripe) values(n *node) readValues {
	if n.t.IsPrimitive() {
		return s.primitives(n)
	}
	members := make([]readRows, len(n.members))
	for i, member := range n.members {
		members[i] = s.reader(member)
	}
	switch n.t.Kind {
	case types.KindStruct:
		return func(out *vector.Vector, _ int) {
			for i, read := range members {
				read(out.Members[i], out.Len(), out.Nulls)
			}
		}
	case types.KindUnion:
		return unions(s.bytes(n), members)
	}
	return collections(s.integers(n, lengthStream, unsigned), members)
}

//go:noinline
func collections(lengths *runs[int64], members []readRows) readValues {
	var sizes []int64
	return func(out *vector.Vector, count int) {
		total := 0
		sizes = spread(lengths.append(sizes[:0], count), out.Nulls)
		ranges := resized(out.Ranges, len(sizes))
		for row, size := range sizes {
			start := total
			total += wire.Size(size, wire.MostElements-total)
			ranges[row] = vector.Range{Start: start, End: total}
		}
		out.Ranges = ranges
		for i, read := range members {
			read(out.Members[i], total, nil)
		}
		if out.T.Kind == types.KindMap && slices.Contains(out.Members[0].Nulls, true) {
			wire.Fail("a map has a NULL key, which is not supported")
		}
	}
}

func unions(tags *runs[byte], choices []readRows) readValues {
	return func(out *vector.Vector, count int) {
		chosen := out.Members[0]
		chosen.Nulls = append(chosen.Nulls, out.Nulls...)
		for _, tag := range spread(tags.append(nil, count), out.Nulls) {
			chosen.Ints = append(chosen.Ints, int64(wire.Size(int(tag), len(choices)-1)))
		}
		absent := make([]bool, out.Len())
		for i, read := range choices {
			for row, tag := range chosen.Ints {
				absent[row] = out.Nulls[row] || tag != int64(i)
			}
			read(out.Members[i+1], len(absent), absent)
		}
	}
}
