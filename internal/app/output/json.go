package output

import (
	"fmt"
	"math"

	"github.com/gulisql/gulisql/internal/hive/types"
	"github.com/gulisql/gulisql/internal/hive/value"
)

// JSONLines writes an object for each row.
func JSONLines(columns []types.Column) Lines {
	names, members := make([]string, len(columns)), make([]types.Type, len(columns))
	taken := map[string]bool{}
	for i, column := range columns {
		// Most readers keep only one of two equal keys.
		name := column.Name
		for n := 1; taken[name]; n++ {
			name = fmt.Sprintf("%s_%d", column.Name, n)
		}
		taken[name], names[i], members[i] = true, name, column.Type
	}
	return Lines{Append: func(out []byte, row []any) []byte { return appendObject(out, row, names, members) }}
}

// jsonArray writes an array of objects. The commas come first, so that no row waits for the next.
func jsonArray(columns []types.Column) Lines {
	objects, before := JSONLines(columns), " "
	return Lines{Header: []byte("[\n"), Footer: []byte("]\n"), Append: func(out []byte, row []any) []byte {
		out, before = append(out, before...), ","
		return objects.Append(out, row)
	}}
}

// appendJSON writes true JSON, which Hive's way of printing nested values is not.
func appendJSON(out []byte, v any, t types.Type) []byte {
	switch {
	case v == nil:
		return append(out, "null"...)
	case t.Kind == types.KindString:
		return value.AppendQuoted(out, v.(string))
	case t.Kind == types.KindBoolean, t.IsNumeric() && isFinite(v):
		return value.AppendText(out, v, t)
	case t.Kind == types.KindArray:
		out = append(out, '[')
		for i, element := range v.([]any) {
			out = appendJSON(comma(out, i), element, t.Element())
		}
		return append(out, ']')
	case t.Kind == types.KindMap:
		out = append(out, '{')
		for i, entry := range v.(value.Map) {
			out = append(appendString(comma(out, i), entry.Key, t.Key()), ':')
			out = appendJSON(out, entry.Value, t.Element())
		}
		return append(out, '}')
	case t.Kind == types.KindStruct:
		return appendObject(out, v.([]any), t.Names, t.Members)
	case t.Kind == types.KindUnion:
		places := v.([]any)
		tag := places[0].(int64)
		return append(appendJSON(fmt.Appendf(out, `{"%d":`, tag), places[tag+1], t.Members[tag]), '}')
	}
	return appendString(out, v, t)
}

func appendObject(out []byte, fields []any, names []string, members []types.Type) []byte {
	out = append(out, '{')
	for i, field := range fields {
		out = append(value.AppendQuoted(comma(out, i), names[i]), ':')
		out = appendJSON(out, field, members[i])
	}
	return append(out, '}')
}

func appendString(out []byte, v any, t types.Type) []byte {
	if v == nil {
		return append(out, `"null"`...)
	}
	return value.AppendQuoted(out, string(appendPlain(nil, v, t)))
}

// isFinite is false for the numbers that JSON lacks.
func isFinite(v any) bool {
	switch f := v.(type) {
	case float32:
		return isFinite(float64(f))
	case float64:
		return !math.IsNaN(f) && !math.IsInf(f, 0)
	}
	return true
}

func comma(out []byte, index int) []byte {
	if index > 0 {
		return append(out, ',')
	}
	return out
}
