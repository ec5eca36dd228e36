package vector

import (
	"slices"

	"github.com/gulisql/gulisql/internal/hive/value"
)

// Kernel is a function on whole vectors: it adds a result to out for each of the first rows of its arguments.
// It runs on many threads at once, and may keep no string of its arguments but in out.
type Kernel func(rows int, args []*Vector, out *Vector) error

// Cell is how a vector holds a primitive value.
type Cell interface {
	bool | int64 | float64 | Int128 | value.Span | string
}

// Cells returns the vector's slice for a kind of cell.
func Cells[C Cell](v *Vector) *[]C {
	var slice any
	switch any(*new(C)).(type) {
	case bool:
		slice = &v.Bools
	case int64:
		slice = &v.Ints
	case float64:
		slice = &v.Floats
	case Int128:
		slice = &v.Decimals
	case value.Span:
		slice = &v.Spans
	default:
		slice = &v.Texts
	}
	return slice.(*[]C)
}

// AddCells adds rows that are not NULL, for the caller to fill. Strings need AddTextsIn.
func AddCells[C Cell](v *Vector, count int) []C {
	cells := Cells[C](v)
	*cells, v.Nulls = slices.Grow(*cells, count)[:len(*cells)+count], append(v.Nulls, make([]bool, count)...)
	return (*cells)[len(*cells)-count:]
}

// Go inlines no call in the closures of a function that is itself inlined. So the makers of hot closures, here and
// in the readers of files, say noinline.

// Each1 makes a kernel of a function that adds one row to out. A NULL argument gives NULL, without a call.
//
//go:noinline
func Each1[A Cell](add func(out *Vector, a A) error) Kernel {
	return func(rows int, args []*Vector, out *Vector) error {
		for row, a := range (*Cells[A](args[0]))[:rows] {
			if args[0].Nulls[row] {
				out.AddNull()
			} else if err := add(out, a); err != nil {
				return err
			}
		}
		return nil
	}
}

// Each2 is Each1 for two arguments.
//
//go:noinline
func Each2[A, B Cell](add func(out *Vector, a A, b B) error) Kernel {
	return func(rows int, args []*Vector, out *Vector) error {
		as, bs := *Cells[A](args[0]), *Cells[B](args[1])
		for row := range rows {
			if args[0].Nulls[row] || args[1].Nulls[row] {
				out.AddNull()
			} else if err := add(out, as[row], bs[row]); err != nil {
				return err
			}
		}
		return nil
	}
}

// Each3 is Each1 for three arguments.
//
//go:noinline
func Each3[A, B, C Cell](add func(out *Vector, a A, b B, c C) error) Kernel {
	return func(rows int, args []*Vector, out *Vector) error {
		as, bs, cs := *Cells[A](args[0]), *Cells[B](args[1]), *Cells[C](args[2])
		for row := range rows {
			if args[0].Nulls[row] || args[1].Nulls[row] || args[2].Nulls[row] {
				out.AddNull()
			} else if err := add(out, as[row], bs[row], cs[row]); err != nil {
				return err
			}
		}
		return nil
	}
}

// Map1 makes a kernel of a function that cannot fail, and says whether it has a value. A NULL argument gives NULL.
//
//go:noinline
func Map1[A, R Cell](f func(A) (R, bool)) Kernel {
	return func(rows int, args []*Vector, out *Vector) error {
		as, results := *Cells[A](args[0]), sized[R](out, rows)
		absent, nulls := args[0].Nulls[:rows], out.Nulls[:rows]
		for row := range results {
			if !absent[row] {
				if result, ok := f(as[row]); ok {
					results[row], nulls[row] = result, false
					countCell(out, row)
				}
			}
		}
		return nil
	}
}

// Map2 is Map1 for two arguments.
//
//go:noinline
func Map2[A, B, R Cell](f func(A, B) (R, bool)) Kernel {
	return func(rows int, args []*Vector, out *Vector) error {
		as, bs, results := *Cells[A](args[0]), *Cells[B](args[1]), sized[R](out, rows)
		for row := range results {
			if !args[0].Nulls[row] && !args[1].Nulls[row] {
				if result, ok := f(as[row], bs[row]); ok {
					results[row], out.Nulls[row] = result, false
					countCell(out, row)
				}
			}
		}
		return nil
	}
}

func countCell(v *Vector, row int) {
	if row < len(v.Texts) {
		v.count(len(v.Texts[row]))
	}
}

// sized fills an empty vector with NULLs, and returns their cells.
func sized[C Cell](v *Vector, rows int) []C {
	cells := Cells[C](v)
	*cells, v.Nulls = slices.Grow(*cells, rows)[:rows], slices.Grow(v.Nulls, rows)[:rows]
	clear(*cells)
	SetAll(v.Nulls)
	return *cells
}

// NullWhere gives an empty vector the NULLs of another, and returns its cells, all of which the caller must set.
// It is for a hot kernel that makes zero of zero, and so need not look at them.
func NullWhere[C Cell](out, like *Vector, rows int) []C {
	cells := Cells[C](out)
	*cells, out.Nulls = slices.Grow(*cells, rows)[:rows], append(out.Nulls, like.Nulls[:rows]...)
	return *cells
}

// OfValues makes a kernel of a function on single values, NULLs among them. It serves functions that take any type,
// and costs an allocation for most cells.
func OfValues(f func(args []any) (any, error)) Kernel {
	return func(rows int, args []*Vector, out *Vector) error {
		values := make([]any, len(args))
		for row := range rows {
			for i, arg := range args {
				values[i] = arg.Value(row)
			}
			result, err := f(values)
			if err != nil {
				return err
			}
			out.Add(result)
		}
		return nil
	}
}

// OfPresentValues is like OfValues, but a NULL argument gives NULL without a call.
func OfPresentValues(f func(args []any) (any, error)) Kernel {
	return OfValues(func(args []any) (any, error) {
		if slices.Contains(args, nil) {
			return nil, nil
		}
		return f(args)
	})
}
