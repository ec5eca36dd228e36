package function

import (
	"sync"

	"github.com/gulisql/gulisql/internal/compile/plan"
	"github.com/gulisql/gulisql/internal/hive/types"
	"github.com/gulisql/gulisql/internal/hive/vector"
)

// javaRandom is the generator that java.util.Random specifies.
type javaRandom struct{ state uint64 }

const randomMultiplier = 0x5DEECE66D

func newJavaRandom(seed int64) *javaRandom { return &javaRandom{uint64(seed) ^ randomMultiplier} }

func (r *javaRandom) next(bits int) uint64 {
	r.state = (r.state*randomMultiplier + 0xB) & (1<<48 - 1)
	return r.state >> (48 - bits)
}

func (r *javaRandom) float() float64 { return float64(r.next(26)<<27+r.next(27)) / (1 << 53) }

func random(c *Call) (plan.Expr, error) {
	if len(c.Args) == 0 {
		return operator(plan.Random, types.Double), nil
	}
	var mutex sync.Mutex
	var generator *javaRandom
	return &plan.Go{Name: c.Name, Args: c.Args, T: types.Double, Volatile: true, Kernel: func(rows int, args []*vector.Vector, out *vector.Vector) error {
		mutex.Lock()
		defer mutex.Unlock()
		if generator == nil {
			generator = newJavaRandom(args[0].Ints[0])
		}
		for range rows {
			out.AddFloat(generator.float())
		}
		return nil
	}}, nil
}
