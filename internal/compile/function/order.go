package function

import (
	"github.com/gulisql/gulisql/internal/compile/plan"
	"github.com/gulisql/gulisql/internal/hive/types"
)

// SortKey returns a value that the engine orders as Hive orders e.
func SortKey(e plan.Expr) plan.Expr {
	if e.Type().IsPrimitive() {
		return e
	}
	return operator(plan.OrderKey, types.Binary, e)
}
