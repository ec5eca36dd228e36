package function

import (
	"fmt"
	"strings"
	"sync"
	"sync/atomic"

	"github.com/gulisql/gulisql/internal/hive/vector"
)

// remembering makes compile cheap for the patterns that a column repeats. It keeps a bounded number of them.
func remembering[T any](compile func(string) (T, error)) func(string) (T, error) {
	const mostKept = 1000
	var known sync.Map
	var count atomic.Int64
	return func(pattern string) (T, error) {
		if compiled, ok := known.Load(pattern); ok {
			typed, _ := compiled.(T) // a nil interface is kept as nil
			return typed, nil
		}
		kept := strings.Clone(pattern) // a kernel's strings do not outlive its call
		compiled, err := compile(kept)
		if err == nil && count.Add(1) <= mostKept {
			known.Store(kept, compiled)
		}
		return compiled, err
	}
}

// latest is the last pattern that one call of a kernel compiled, so that a constant is looked up once for a batch.
type latest[T any] struct {
	compile  func(string) (T, error)
	pattern  string
	compiled T
	good     bool
}

func (l *latest[T]) get(pattern string) (_ T, err error) {
	if !l.good || pattern != l.pattern {
		l.compiled, err = l.compile(pattern)
		l.pattern, l.good = pattern, err == nil
	}
	return l.compiled, err
}

// rowFunc adds to out the result for one row of the arguments, given that row's compiled pattern.
type rowFunc[T any] func(out *vector.Vector, args []*vector.Vector, row int, compiled T) error

// patterned is the kernel of a function whose second argument is a pattern. A NULL argument gives NULL.
func patterned[T any](name string, compile func(string) (T, error), add rowFunc[T]) vector.Kernel {
	compile = remembering(compile)
	return func(rows int, args []*vector.Vector, out *vector.Vector) error {
		patterns := latest[T]{compile: compile}
		for row := range rows {
			if hasNull(args, row) {
				out.AddNull()
				continue
			}
			compiled, err := patterns.get(args[1].Texts[row])
			if err != nil {
				return fmt.Errorf("%s: %w", name, err)
			} else if err := add(out, args, row, compiled); err != nil {
				return err
			}
		}
		return nil
	}
}

func hasNull(args []*vector.Vector, row int) bool {
	for _, arg := range args {
		if arg.Nulls[row] {
			return true
		}
	}
	return false
}

// eachRow is the kernel of a function with any number of arguments. A NULL argument gives NULL.
func eachRow(add func(out *vector.Vector, args []*vector.Vector, row int) error) vector.Kernel {
	return func(rows int, args []*vector.Vector, out *vector.Vector) error {
		for row := range rows {
			if hasNull(args, row) {
				out.AddNull()
			} else if err := add(out, args, row); err != nil {
				return err
			}
		}
		return nil
	}
}

func addTextIf(out *vector.Vector, text string, ok bool) {
	if ok {
		out.AddText(text)
	} else {
		out.AddNull()
	}
}
