package vector

import (
	"math"
	"slices"

	"github.com/gulisql/gulisql/internal/hive/value"
)

// Distinct is the kernel that keeps each different element of an array where it first comes.
func Distinct(rows int, args []*Vector, out *Vector) error {
	switch elements := args[0].Members[0]; elements.Form() {
	case IntForm:
		keepFirst(rows, args[0], out, func(i int) int64 { return elements.Ints[i] })
	case TextForm:
		keepFirst(rows, args[0], out, func(i int) string { return elements.Texts[i] })
	case FloatForm:
		keepFirst(rows, args[0], out, func(i int) uint64 {
			if f := elements.Floats[i]; !math.IsNaN(f) {
				return math.Float64bits(f)
			}
			return math.MaxUint64
		})
	default:
		keepFirst(rows, args[0], out, func(i int) string { return value.Text(elements.Value(i), elements.T) })
	}
	return nil
}

func keepFirst[K comparable](rows int, arrays, out *Vector, key func(element int) K) {
	const mostSearched = 24 // a short list is searched faster than it is hashed
	var few []K
	for row, elements := range arrays.Ranges[:rows] {
		if arrays.Nulls[row] {
			out.AddNull()
			continue
		}
		var many map[K]bool
		few = few[:0]
		for i := elements.Start; i < elements.End; i++ {
			k := key(i)
			if slices.Contains(few, k) || many[k] {
				continue
			} else if len(few) < mostSearched {
				few = append(few, k)
			} else if many == nil {
				many = map[K]bool{k: true}
			} else {
				many[k] = true
			}
			out.Members[0].AddRow(arrays.Members[0], i)
		}
		out.AddMembers()
	}
}
