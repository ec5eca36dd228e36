package emit

import (
	"fmt"
	"slices"

	"github.com/gulisql/gulisql/internal/compile/plan"
	"github.com/gulisql/gulisql/internal/hive/jsonpath"
	"github.com/gulisql/gulisql/internal/hive/types"
	"github.com/gulisql/gulisql/internal/hive/value"
	"github.com/gulisql/gulisql/internal/hive/vector"
)

// kernelFor returns the Go form of a call that DuckDB would get wrong or compute slowly, and else nil.
func kernelFor(c *plan.Call) *plan.Go {
	inGo := &plan.Go{Name: string(c.Op), Args: c.Args, T: c.T}
	switch c.Op {
	case plan.Cast:
		if from := c.Args[0].Type(); castTemplate(from, c.T) == "" {
			inGo.Kernel, inGo.SeesBytes = vector.CastBy(c.Rules, from, c.T), true
		}
		if c.Rules != (value.Rules{}) {
			inGo.Name += fmt.Sprint(" ", c.Rules)
		}
	case plan.Index:
		if whole, ok := c.Args[0].(*plan.Go); ok && whole.Element != nil && plan.Is[*plan.Const](c.Args[1]) {
			inGo.Name, inGo.Kernel, inGo.Args = whole.Name+"[]", whole.Element, slices.Concat(whole.Args, c.Args[1:])
		}
	case plan.SortArray:
		if c.T.Element().Kind != types.KindVoid {
			inGo.Kernel, inGo.SeesBytes = vector.SortArrays(c.T.Element()), true
		}
	case plan.Add, plan.Subtract, plan.Multiply, plan.Divide, plan.Remainder:
		inGo.Kernel = arithmeticKernel(c)
	case plan.JSONPath, plan.JSONPaths:
		var paths []jsonpath.Path
		for _, arg := range c.Args[1:] {
			written, _ := constant[string](arg)
			paths = append(paths, jsonpath.Parse(written))
		}
		// DuckDB copies no volatile call into the filters above it, which would read the text again.
		inGo.Kernel, inGo.Volatile = jsonpath.Kernel(paths...), c.Op == plan.JSONPaths
	}
	if inGo.Kernel == nil {
		return nil
	}
	return inGo
}

func arithmeticKernel(c *plan.Call) vector.Kernel {
	a, b := c.Args[0].Type(), c.Args[1].Type()
	switch {
	case a.Kind == types.KindDecimal && !fitsDuckDB(c):
		return vector.DecimalArithmetic(c.Op[0], a, b, c.T)
	case a.Kind != types.KindBigint: // for those DuckDB would need 128 bits to wrap around
	case c.Op == plan.Add, c.Op == plan.Subtract, c.Op == plan.Multiply:
		return vector.BigintArithmetic(c.Op[0])
	}
	return nil
}
