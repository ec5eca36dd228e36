package parquet

import (
	"fmt"
	"slices"

	meta "github.com/parquet-go/parquet-go/format"

	"github.com/gulisql/gulisql/internal/hive/types"
	"github.com/gulisql/gulisql/internal/store/format"
)

// newGroup encodes a row group, and keeps what the footer says of it. Its offsets count from each column's start.
type newGroup struct {
	meta.RowGroup
	compression
	hasNanos bool
}

func (g *newGroup) encode(rows *format.Dense) ([]byte, error) {
	w := workspaces.Get().(*groupWriter)
	defer workspaces.Put(w)
	w.newGroup, w.out, g.NumRows = g, make([]byte, 0, rows.Size()/2), int64(len(rows.Nulls))
	err := w.members(rows, nil, levels{defined: make([]byte, len(rows.Nulls))})
	out := w.out
	w.newGroup, w.out = nil, nil
	return out, err
}

// levels have a place for each value of a column, and for each NULL or empty collection above it.
// The places at which defined is deepest are the rows of the column's Dense.
type levels struct {
	defined, repeated  []byte // repeated is nil outside any collection
	deepest, innermost byte
}

// optional goes into a column that may be NULL.
func (l levels) optional(nulls []bool) levels {
	defined := slices.Clone(l.defined)
	for i, level := range defined {
		if level == l.deepest {
			if !nulls[0] {
				defined[i]++
			}
			nulls = nulls[1:]
		}
	}
	return levels{defined, l.repeated, l.deepest + 1, l.innermost}
}

// elements goes into collections of the given lengths.
func (l levels) elements(lengths []int32, total int) levels {
	most := len(l.defined) + total
	inner := levels{slices.Repeat([]byte{l.deepest + 1}, most), slices.Repeat([]byte{l.innermost + 1}, most), l.deepest + 1, l.innermost + 1}
	at := 0
	for i, level := range l.defined {
		if inner.repeated[at] = 0; l.repeated != nil {
			inner.repeated[at] = l.repeated[i]
		}
		length := 0
		if level == l.deepest {
			length, lengths = int(lengths[0]), lengths[1:]
		}
		if length == 0 {
			inner.defined[at] = level
		}
		at += max(length, 1)
	}
	inner.defined, inner.repeated = inner.defined[:at], inner.repeated[:at]
	return inner
}

func (w *groupWriter) members(d *format.Dense, path []string, l levels) (err error) {
	wrapper, names := inside(d.T)
	if wrapper != "" {
		path, l = append(path, wrapper), l.elements(d.Lengths, len(d.Members[0].Nulls))
	}
	for i, member := range d.Members {
		own, ownPath := l, append(slices.Clip(path), names[i])
		if d.T.Kind != types.KindMap || i > 0 {
			own = l.optional(member.Nulls)
		} else if slices.Contains(member.Nulls, true) {
			return fmt.Errorf("column %s has a map with a NULL key, which Parquet cannot store", path[0])
		}
		if member.T.IsPrimitive() {
			err = w.chunk(member, ownPath, own)
		} else {
			err = w.members(member, ownPath, own)
		}
		if err != nil {
			return err
		}
	}
	return nil
}
