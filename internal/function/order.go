package function

import (
	"fmt"
	"strings"

	"github.com/gulisql/gulisql/internal/plan"
	"github.com/gulisql/gulisql/internal/types"
)

// SortKey returns a value that DuckDB orders as Hive orders e. Inside an array or struct, Hive puts NULL first and DuckDB last.
func SortKey(e plan.Expr) plan.Expr {
	if e.Type().IsPrimitive() {
		return e
	}
	return sql(types.Binary, "CASE WHEN $1 IS NOT NULL THEN create_sort_key("+nullsFirst("$1", e.Type(), 0)+", 'ASC NULLS FIRST') END", e)
}

// nullsFirst is a template in which a flag comes before every value.
func nullsFirst(v string, t types.Type, depth int) string {
	item, inner := fmt.Sprint("item", depth), v
	switch t.Kind {
	case types.KindArray:
		inner = fmt.Sprintf("list_transform(%s, lambda %s: %s)", v, item, nullsFirst(item, t.Element(), depth+1))
	case types.KindMap:
		entries := types.Array(types.Struct([]string{"key", "value"}, t.Members))
		inner = fmt.Sprintf("cardinality(%s), %s", v, nullsFirst("list_sort(map_entries("+v+"))", entries, depth))
	case types.KindStruct:
		fields := make([]string, len(t.Members))
		for i, member := range t.Members {
			fields[i] = nullsFirst(fmt.Sprintf("struct_extract_at(%s, %d)", v, i+1), member, depth+1)
		}
		inner = strings.Join(fields, ", ")
	}
	return "row(" + v + " IS NOT NULL, " + inner + ")"
}
