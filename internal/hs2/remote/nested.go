package remote

import (
	"context"
	"encoding/base64"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/gulisql/gulisql/internal/hive/types"
	"github.com/gulisql/gulisql/internal/hive/value"
)

const jsonOptions = `map('ignoreNullFields', 'false', 'timestampFormat', 'yyyy-MM-dd HH:mm:ss.SSSSSS')`

// withNestedAsJSON rewrites a query for Spark, which prints an array's strings without escapes: its ["a","b"] may be
// one string or two. It returns no columns for a query that can go as it is.
func (e *Engine) withNestedAsJSON(ctx context.Context, query string) (string, []types.Column, error) {
	described, err := e.rows(ctx, "DESCRIBE QUERY "+query)
	if errors.As(err, new(refusal)) {
		return query, nil, nil // the query itself will say what is wrong, and where
	} else if err != nil {
		return query, nil, err
	}
	columns := make([]types.Column, len(described))
	aliases, items := make([]string, len(described)), make([]string, len(described))
	for i, row := range described {
		columns[i].Name, aliases[i] = row[0], fmt.Sprint("c", i)
		items[i] = aliases[i]
		if t, err := types.Parse(row[1]); err == nil && !t.IsPrimitive() && survivesJSON(t) {
			columns[i].Type, items[i] = t, fmt.Sprintf("to_json(%s, %s)", aliases[i], jsonOptions)
		}
	}
	if slices.Equal(items, aliases) {
		return query, nil, nil
	}
	return fmt.Sprintf("SELECT %s FROM (\n%s\n) AS t(%s)", strings.Join(items, ", "), query, strings.Join(aliases, ", ")), columns, nil
}

// survivesJSON is false for the map keys that to_json writes in Spark's inner form.
func survivesJSON(t types.Type) bool {
	if t.Kind == types.KindMap && (t.Key().IsTime() || t.Key().Kind == types.KindBinary) {
		return false
	}
	return !slices.ContainsFunc(t.Members, func(member types.Type) bool { return !survivesJSON(member) })
}

func fromJSON(text string, t types.Type) (any, bool) {
	r := jsonReader{tokens: json.NewDecoder(strings.NewReader(text))}
	r.tokens.UseNumber()
	v := r.read(t)
	return v, !r.failed
}

// jsonReader reads tokens, since a Go map would lose the order of the keys.
type jsonReader struct {
	tokens *json.Decoder
	failed bool
}

func (r *jsonReader) next() json.Token {
	token, err := r.tokens.Token()
	r.failed = r.failed || err != nil
	return token
}

func (r *jsonReader) read(t types.Type) any {
	token := r.next()
	if _, opens := token.(json.Delim); token == nil || opens == t.IsPrimitive() {
		r.failed = r.failed || token != nil
		return nil
	} else if !opens {
		return r.primitive(fmt.Sprint(token), t)
	}
	items, entries := []any{}, value.Map{}
	for !r.failed && r.tokens.More() {
		switch {
		case t.Kind == types.KindArray:
			items = append(items, r.read(t.Element()))
		case t.Kind == types.KindMap:
			entries = append(entries, value.Entry{Key: r.read(t.Key()), Value: r.read(t.Element())})
		case len(items) < len(t.Members):
			r.next() // the field's name
			items = append(items, r.read(t.Members[len(items)]))
		default:
			r.failed = true
		}
	}
	if r.next(); t.Kind == types.KindMap {
		return entries
	}
	r.failed = r.failed || t.Kind == types.KindStruct && len(items) < len(t.Members)
	return items
}

func (r *jsonReader) primitive(text string, t types.Type) any {
	if t.Kind == types.KindBinary {
		raw, err := base64.StdEncoding.DecodeString(text)
		r.failed = r.failed || err != nil
		return raw
	}
	v, ok := fromText(text, t)
	r.failed = r.failed || !ok
	return v
}
