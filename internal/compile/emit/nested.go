package emit

import (
	"fmt"
	"strings"

	"github.com/gulisql/gulisql/internal/compile/plan"
	"github.com/gulisql/gulisql/internal/hive/types"
)

// nested has the operators whose SQL follows the shape of their first argument.
func nested(c *plan.Call) string {
	t := c.Args[0].Type()
	switch {
	case c.Op == plan.Index && t.Kind == types.KindMap:
		return "map_extract_value($1, $2)"
	case c.Op == plan.Index:
		if place, known := constant[int64](c.Args[1]); known && 0 <= place && place < 1<<31 {
			return fmt.Sprintf("list_extract($1, %d)", place+1)
		}
		return "list_extract($1, CASE WHEN $2 BETWEEN 0 AND 2147483647 THEN $2 + 1 END)"
	case c.Op == plan.Field && t.Kind == types.KindArray:
		return "list_transform($1, lambda item: " + field("item", position(c.Args[1])) + ")"
	case c.Op == plan.Field:
		return field("$1", position(c.Args[1]))
	case c.Op == plan.Size && t.Kind == types.KindMap:
		return "coalesce(CAST(cardinality($1) AS BIGINT), -1)"
	case c.Op == plan.Size:
		return "coalesce(len($1), -1)"
	case c.Op == plan.SortArray && t.Element().IsPrimitive():
		return "list_sort($1, 'ASC', 'NULLS FIRST')"
	case c.Op == plan.SortArray:
		return "list_select($1, list_grade_up(list_transform($1, lambda item: " + nullsFirst("item", t.Element(), 0) + ")))"
	case c.Op == plan.SortArrayBy:
		return sortArrayBy(t.Element(), c.Args[1], c.Args[2:])
	}
	return "CASE WHEN $1 IS NOT NULL THEN create_sort_key(" + nullsFirst("$1", t, 0) + ", 'ASC NULLS FIRST') END"
}

func position(e plan.Expr) int { return int(e.(*plan.Const).Value.(int64)) }

func field(sql string, position int) string {
	return fmt.Sprintf("struct_extract_at(%s, %d)", sql, position+1)
}

func sortArrayBy(element types.Type, descending plan.Expr, fields []plan.Expr) string {
	direction, tie := "ASC", "place"
	if isDescending, _ := constant[bool](descending); isDescending {
		direction, tie = "DESC", "-place"
	}
	keys := joinEach(len(fields), func(i int) string {
		return nullsFirst(field("item", position(fields[i])), element.Members[position(fields[i])], 0)
	})
	return fmt.Sprintf("list_select($1, list_grade_up(list_transform($1, lambda item, place: row(%s, %s)), '%s'))", keys, tie, direction)
}

// nullsFirst puts a flag before every value. Inside an array or struct, Hive sorts NULL first and DuckDB last.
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
			fields[i] = nullsFirst(field(v, i), member, depth+1)
		}
		inner = strings.Join(fields, ", ")
	}
	return "row(" + v + " IS NOT NULL, " + inner + ")"
}

// convertMembers rebuilds a nested value with each member passed through convert.
func convertMembers(sql string, t types.Type, depth int, convert func(i int, member string, t types.Type) string) string {
	item := fmt.Sprint("item", depth)
	switch t.Kind {
	case types.KindArray:
		return fmt.Sprintf("list_transform(%s, lambda %s: %s)", sql, item, convert(0, item, t.Element()))
	case types.KindMap:
		return fmt.Sprintf("map_from_entries(list_transform(map_entries(%s), lambda %s: row(%s, %s)))",
			sql, item, convert(0, item+".key", t.Key()), convert(1, item+".value", t.Element()))
	}
	names, members := Fields(t)
	packed := joinEach(len(names), func(i int) string { return quoteName(names[i]) + " := " + convert(i, field(sql, i), members[i]) })
	return fmt.Sprintf("CASE WHEN %s IS NOT NULL THEN struct_pack(%s) END", sql, packed)
}
