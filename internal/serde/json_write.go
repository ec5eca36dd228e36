package serde

import (
	"bytes"
	"fmt"

	"github.com/gulisql/gulisql/internal/types"
	"github.com/gulisql/gulisql/internal/value"
)

func (j *jsonLines) appendRow(out []byte, row []any) ([]byte, error) {
	w := jsonWriter{out: append(out, '{')}
	for i, v := range row {
		w.key(i, j.keys[i])
		if w.value(v, j.columns[i].Type); w.err != nil {
			return nil, fmt.Errorf("column %s: %w", j.columns[i].Name, w.err)
		}
	}
	return append(w.out, '}'), nil
}

type jsonWriter struct {
	out []byte
	err error
}

func (w *jsonWriter) comma(index int) {
	if index > 0 {
		w.out = append(w.out, ',')
	}
}

func (w *jsonWriter) key(index int, name string) {
	w.comma(index)
	w.out = append(value.AppendQuoted(w.out, name), ':')
}

func (w *jsonWriter) value(v any, t types.Type) {
	switch {
	case v == nil:
		w.out = append(w.out, "null"...)
	case t.Kind == types.KindArray:
		w.out = append(w.out, '[')
		for i, element := range v.([]any) {
			w.comma(i)
			w.value(element, t.Element())
		}
		w.out = append(w.out, ']')
	case t.Kind == types.KindStruct:
		w.out = append(w.out, '{')
		for i, field := range v.([]any) {
			w.key(i, t.Names[i])
			w.value(field, t.Members[i])
		}
		w.out = append(w.out, '}')
	case t.Kind == types.KindMap:
		w.out = append(w.out, '{')
		for i, entry := range v.(value.Map) {
			w.key(i, value.Text(entry.Key, t.Key()))
			w.value(entry.Value, t.Element())
		}
		w.out = append(w.out, '}')
	case t.IsNumeric() || t.Kind == types.KindBoolean:
		start := len(w.out)
		if w.out = value.AppendText(w.out, v, t); t.IsFloating() && bytes.ContainsAny(w.out[start:], "NI") {
			w.err = fmt.Errorf("JSON has no %s; make it NULL, or store the table as Parquet", w.out[start:])
		}
	default:
		w.out = value.AppendQuoted(w.out, value.Text(v, t))
	}
}
