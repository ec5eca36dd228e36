package duck

import (
	"encoding/hex"
	"fmt"
	"math/big"
	"strconv"
	"strings"
	"time"

	"github.com/duckdb/duckdb-go/v2/mapping"
	"github.com/shopspring/decimal"

	"github.com/gulisql/gulisql/internal/types"
	"github.com/gulisql/gulisql/internal/value"
)

// primitives is how DuckDB holds each of Hive's simple types. Timestamps and day-time intervals are counts of
// nanoseconds: none of DuckDB's own types has both Hive's digits and its years 1 to 9999.
var primitives = map[types.Kind]struct {
	name string
	id   mapping.Type
}{
	types.KindVoid:      {"INTEGER", mapping.TypeInteger},
	types.KindBoolean:   {"BOOLEAN", mapping.TypeBoolean},
	types.KindTinyint:   {"TINYINT", mapping.TypeTinyInt},
	types.KindSmallint:  {"SMALLINT", mapping.TypeSmallInt},
	types.KindInt:       {"INTEGER", mapping.TypeInteger},
	types.KindBigint:    {"BIGINT", mapping.TypeBigInt},
	types.KindFloat:     {"FLOAT", mapping.TypeFloat},
	types.KindDouble:    {"DOUBLE", mapping.TypeDouble},
	types.KindString:    {"VARCHAR", mapping.TypeVarchar},
	types.KindVarchar:   {"VARCHAR", mapping.TypeVarchar},
	types.KindChar:      {"VARCHAR", mapping.TypeVarchar},
	types.KindBinary:    {"BLOB", mapping.TypeBlob},
	types.KindDate:      {"DATE", mapping.TypeDate},
	types.KindTimestamp: {"HUGEINT", mapping.TypeHugeInt},
	types.KindYearMonth: {"INTEGER", mapping.TypeInteger},
	types.KindDayTime:   {"HUGEINT", mapping.TypeHugeInt},
}

// fields lists the fields of the DuckDB struct that holds a struct or a union.
func fields(t types.Type) ([]string, []types.Type) {
	if t.Kind == types.KindStruct {
		return t.Names, t.Members
	}
	names := []string{"tag"}
	for i := range t.Members {
		names = append(names, "field"+strconv.Itoa(i))
	}
	return names, append([]types.Type{types.Tinyint}, t.Members...)
}

func typeSQL(t types.Type) string {
	switch t.Kind {
	case types.KindDecimal:
		return fmt.Sprintf("DECIMAL(%d,%d)", t.Precision, t.Scale)
	case types.KindArray:
		return typeSQL(t.Element()) + "[]"
	case types.KindMap:
		return "MAP(" + typeSQL(t.Key()) + ", " + typeSQL(t.Element()) + ")"
	case types.KindStruct, types.KindUnion:
		names, members := fields(t)
		return "STRUCT(" + joinEach(len(names), func(i int) string { return quoteName(names[i]) + " " + typeSQL(members[i]) }) + ")"
	}
	return primitives[t.Kind].name
}

// withLogicalType lends DuckDB's handle for a type to use.
func withLogicalType(t types.Type, use func(mapping.LogicalType)) {
	handle := logicalType(t)
	defer mapping.DestroyLogicalType(&handle)
	use(handle)
}

func logicalType(t types.Type) mapping.LogicalType {
	if t.Kind == types.KindDecimal {
		return mapping.CreateDecimalType(uint8(t.Precision), uint8(t.Scale))
	}
	if t.IsPrimitive() {
		return mapping.CreateLogicalType(primitives[t.Kind].id)
	}
	names, members := t.Names, t.Members
	if t.Kind == types.KindUnion {
		names, members = fields(t)
	}
	handles := make([]mapping.LogicalType, len(members))
	for i, member := range members {
		handles[i] = logicalType(member)
		defer mapping.DestroyLogicalType(&handles[i])
	}
	switch t.Kind {
	case types.KindArray:
		return mapping.CreateListType(handles[0])
	case types.KindMap:
		return mapping.CreateMapType(handles[0], handles[1])
	}
	return mapping.CreateStructType(handles, names)
}

func joinEach(count int, item func(int) string) string {
	items := make([]string, count)
	for i := range items {
		items[i] = item(i)
	}
	return strings.Join(items, ", ")
}

func quoteName(name string) string { return `"` + strings.ReplaceAll(name, `"`, `""`) + `"` }

func quoteText(text string) string {
	if strings.Contains(text, "\x00") {
		return "decode(unhex('" + hex.EncodeToString([]byte(text)) + "'))"
	}
	return "'" + strings.ReplaceAll(text, "'", "''") + "'"
}

// literal spells a value so that DuckDB reads it with exactly its type.
func literal(v any, t types.Type) string {
	var text string
	switch v := v.(type) {
	case nil:
		text = "NULL"
	case bool:
		return strconv.FormatBool(v)
	case string:
		return quoteText(value.Mend(v))
	case []byte:
		return "unhex('" + hex.EncodeToString(v) + "')"
	case int64:
		if text = strconv.FormatInt(v, 10); t.Kind == types.KindInt && v >= 0 {
			return text
		}
	case float32, float64, decimal.Decimal:
		text = quoteText(value.Text(v, t))
	case time.Time:
		if t.Kind == types.KindDate {
			return fmt.Sprintf("make_date(%d, %d, %d)", v.Year(), v.Month(), v.Day())
		}
		text = totalNanos(value.Span{Seconds: v.Unix(), Nanos: int64(v.Nanosecond())}).String()
	case value.Span:
		text = totalNanos(v).String()
	case value.Map:
		text = "map([" + joinEach(len(v), func(i int) string { return literal(v[i].Key, t.Key()) }) + "], [" +
			joinEach(len(v), func(i int) string { return literal(v[i].Value, t.Element()) }) + "])"
	case []any:
		if t.Kind == types.KindArray {
			text = "[" + joinEach(len(v), func(i int) string { return literal(v[i], t.Element()) }) + "]"
		} else {
			_, members := fields(t)
			text = "row(" + joinEach(len(v), func(i int) string { return literal(v[i], members[i]) }) + ")"
		}
	}
	return "CAST(" + text + " AS " + typeSQL(t) + ")"
}

var billion = big.NewInt(1e9)

func totalNanos(s value.Span) *big.Int {
	total := big.NewInt(s.Seconds)
	return total.Add(total.Mul(total, billion), big.NewInt(s.Nanos))
}
