package serde

import (
	"encoding/base64"
	"fmt"
	"slices"
	"strconv"

	"github.com/gulisql/gulisql/internal/hive/types"
	"github.com/gulisql/gulisql/internal/hive/value"
)

// Text is a delimited row, as Hive's LazySimpleSerDe has it.
type Text struct {
	// Delimiters go by depth: between fields, between items, between a map's key and value, and so on.
	Delimiters []byte
	// Null stands for NULL.
	Null string

	escaped    bool
	escape     byte
	escapeCRLF bool
	// wideField is MultiDelimitSerDe's field delimiter, which replaces the first of Delimiters.
	wideField string
}

// DefaultText is the format of a table that has no ROW FORMAT.
func DefaultText() Text {
	return Text{Delimiters: []byte{1, 2, 3, 4, 5, 6, 7, 8}, Null: `\N`}
}

// Check refuses columns that nest deeper than the delimiters reach. Append only what it accepts.
func (f Text) Check(columns []types.Column) error {
	for _, column := range columns {
		if needed := levels(column.Type); needed >= len(f.Delimiters) {
			return fmt.Errorf("column %s nests %d levels deep, and a text row holds %d; use Parquet",
				column.Name, needed, len(f.Delimiters)-1)
		}
	}
	return nil
}

// levels counts the delimiters that a value of type t takes.
func levels(t types.Type) int {
	if t.IsPrimitive() {
		return 0
	}
	deepest := 0
	for _, member := range t.Members {
		deepest = max(deepest, levels(member))
	}
	if t.Kind == types.KindMap {
		return deepest + 2
	}
	return deepest + 1
}

// AppendRow appends a row without its line end. As in Hive, a delimiter inside a value stays bare
// unless the table has an escape.
func (f Text) AppendRow(out []byte, row []any, columns []types.Column) []byte {
	for i, v := range row {
		if i > 0 && f.wideField != "" {
			out = append(out, f.wideField...)
		} else {
			out = f.delimit(out, i, 0)
		}
		out = f.appendValue(out, v, columns[i].Type, 1)
	}
	return out
}

func (f *Text) appendValue(out []byte, v any, t types.Type, depth int) []byte {
	if v == nil {
		return append(out, f.Null...)
	}
	switch t.Kind {
	case types.KindBinary:
		return base64.StdEncoding.AppendEncode(out, v.([]byte))
	case types.KindArray:
		for i, element := range v.([]any) {
			out = f.appendValue(f.delimit(out, i, depth), element, t.Element(), depth+1)
		}
	case types.KindStruct:
		for i, field := range v.([]any) {
			out = f.appendValue(f.delimit(out, i, depth), field, t.Members[i], depth+1)
		}
	case types.KindMap:
		for i, entry := range v.(value.Map) {
			out = f.appendValue(f.delimit(out, i, depth), entry.Key, t.Key(), depth+2)
			out = f.appendValue(append(out, f.Delimiters[depth+1]), entry.Value, t.Element(), depth+2)
		}
	case types.KindUnion:
		places := v.([]any)
		tag := places[0].(int64)
		out = append(strconv.AppendInt(out, tag, 10), f.Delimiters[depth])
		return f.appendValue(out, places[tag+1], t.Members[tag], depth+1)
	default:
		if f.escaped && t.IsText() {
			return f.appendEscaped(out, value.Text(v, t))
		}
		return value.AppendText(out, v, t)
	}
	return out
}

func (f *Text) appendEscaped(out []byte, text string) []byte {
	for i := range len(text) {
		switch c := text[i]; {
		case c == '\n' && f.escapeCRLF:
			out = append(out, f.escape, 'n')
		case c == '\r' && f.escapeCRLF:
			out = append(out, f.escape, 'r')
		case c == f.escape || slices.Contains(f.Delimiters, c):
			out = append(out, f.escape, c)
		default:
			out = append(out, c)
		}
	}
	return out
}

func (f *Text) delimit(out []byte, index, depth int) []byte {
	if index > 0 {
		return append(out, f.Delimiters[depth])
	}
	return out
}
