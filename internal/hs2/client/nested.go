package client

import (
	"context"
	"encoding/base64"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/gulisql/gulisql/internal/hive/lazy"
	"github.com/gulisql/gulisql/internal/hive/types"
	"github.com/gulisql/gulisql/internal/hive/value"
)

const jsonOptions = `map('ignoreNullFields', 'false', 'timestampFormat', 'yyyy-MM-dd HH:mm:ss.SSSSSS')`

var (
	nestedType = lazy.Regexp(`^(?:array|map|struct)<`)
	// timeKey is a map's key that to_json would write as a number.
	timeKey = lazy.Regexp(`map<(?:date|timestamp\w*|interval[ a-z]*),`)
)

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
		if !nestedType().MatchString(row[1]) {
			continue
		} else if strings.Contains(row[1], "map<binary,") {
			return query, nil, fmt.Errorf("the column %s has a map with binary keys, which Spark cannot send whole; turn them into text, as with transform_keys(m, (k, v) -> hex(k))", row[0])
		} else if timeKey().MatchString(row[1]) {
			items[i] = fmt.Sprintf("CAST(%s AS %s)", items[i], timeKey().ReplaceAllString(row[1], "map<string,"))
		}
		items[i] = fmt.Sprintf("to_json(%s, %s)", items[i], jsonOptions)
		if t, err := types.Parse(row[1]); err == nil { // a type that Hive lacks stays JSON text
			columns[i].Type = t
		}
	}
	if slices.Equal(items, aliases) {
		return query, nil, nil
	}
	return fmt.Sprintf("SELECT %s FROM (\n%s\n) AS t(%s)", strings.Join(items, ", "), query, strings.Join(aliases, ", ")), columns, nil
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
