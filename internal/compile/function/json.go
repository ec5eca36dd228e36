package function

import (
	"encoding/json"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/gulisql/gulisql/internal/compile/plan"
	"github.com/gulisql/gulisql/internal/compile/syntax"
	"github.com/gulisql/gulisql/internal/hive/types"
	"github.com/gulisql/gulisql/internal/hive/value"
)

func jsonFunctions() []Function {
	return slices.Concat(area("JSON, XML and URLs",
		Function{Name: "get_json_object", Usage: "get_json_object(json, path)", Help: "What a path such as '$.a[0].b' or '$.a[*]' leads to; NULL if nothing.", Bind: taking(jsonObject, text, text)},
	), area("Table functions",
		Function{Name: "json_tuple", Kind: Table, Usage: "json_tuple(json, key, ...)", Help: "One row with the values of a JSON object's keys.", Bind: tuple(jsonMembers)},
	))
}

// tuple binds a table function that gives one row, with a string for each argument after the first.
func tuple(open func(source string) (pick func(key string) any)) Binder {
	return taking(func(c *Call) (plan.Expr, error) {
		width := len(c.Args) - 1
		row := types.Struct(numbered("c", 0, width), slices.Repeat([]types.Type{types.String}, width))
		return nativeWithNulls(c.Name, types.Array(row), func(args []any) (any, error) {
			source, _ := args[0].(string)
			pick, cells := open(source), make([]any, width)
			for i := range cells {
				if key, ok := args[i+1].(string); ok {
					cells[i] = pick(key)
				}
			}
			return []any{cells}, nil
		}, c.Args...), nil
	}, onlyText, onlyText, onlyText.more())
}

func jsonMembers(source string) func(key string) any {
	object, _ := parseJSON(source).(value.Map)
	return func(key string) any { return jsonText(member(object, key)) }
}

// looseEscape finds what Hive allows in a JSON string and the standard does not: a raw control character, or a backslash before anything.
var (
	jsonString  = regexp.MustCompile(`(?s)"(?:[^"\\]|\\.)*"`)
	looseEscape = regexp.MustCompile(`(?s)\\.|[\x00-\x1f]`)
)

// parseJSON gives objects as value.Map, so that they keep their order. It ignores what follows the value, and gives nil for a fault.
func parseJSON(source string) any {
	if v, ok := decodeJSON(source); ok {
		return v
	}
	v, ok := decodeJSON(jsonString.ReplaceAllStringFunc(source, func(quoted string) string {
		return looseEscape.ReplaceAllStringFunc(quoted, func(found string) string {
			if len(found) == 2 && strings.Contains(`"\/bfnrtu`, found[1:]) {
				return found
			}
			escaped := value.AppendQuoted(nil, strings.TrimPrefix(found, `\`))
			return string(escaped[1 : len(escaped)-1])
		})
	}))
	return value.OrNull(v, ok)
}

func decodeJSON(source string) (any, bool) {
	decoder := json.NewDecoder(strings.NewReader(source))
	decoder.UseNumber()
	return nextJSON(decoder, syntax.MaxDepth)
}

func nextJSON(decoder *json.Decoder, depth int) (any, bool) {
	token, err := decoder.Token()
	opener, nested := token.(json.Delim)
	if err != nil || !nested || depth == 0 {
		return token, err == nil && !nested
	}
	items := []any{}
	for decoder.More() {
		item, ok := nextJSON(decoder, depth-1)
		if !ok {
			return nil, false
		}
		items = append(items, item)
	}
	if _, err = decoder.Token(); err != nil || opener == '[' {
		return items, err == nil
	}
	object := value.Map{}
	for i := 0; i+1 < len(items); i += 2 {
		object = object.Put(items[i], items[i+1])
	}
	return object, true
}

func jsonText(v any) any {
	if _, isText := v.(string); isText || v == nil {
		return v
	}
	return string(appendJSON(nil, v))
}

func appendJSON(out []byte, v any) []byte {
	switch v := v.(type) {
	case string:
		return value.AppendQuoted(out, v)
	case bool:
		return strconv.AppendBool(out, v)
	case json.Number:
		if !strings.ContainsAny(string(v), ".eE") {
			return append(out, v...)
		}
		return value.AppendText(out, value.Cast(string(v), types.String, types.Double), types.Double)
	case []any:
		out = append(out, '[')
		for _, item := range v {
			out = append(appendJSON(out, item), ',')
		}
		return append(out[:len(out)-min(1, len(v))], ']')
	case value.Map:
		out = append(out, '{')
		for _, entry := range v {
			out = append(appendJSON(append(appendJSON(out, entry.Key), ':'), entry.Value), ',')
		}
		return append(out[:len(out)-min(1, len(v))], '}')
	}
	return append(out, "null"...)
}

// jsonStep is one part of a path, such as a[0][*]. The first has no key if the text is an array.
type jsonStep struct {
	key     string
	indexes []int // -1 for *
}

var (
	jsonKey   = regexp.MustCompile(`^[\w\-:\s]+`)
	jsonIndex = regexp.MustCompile(`\[(\d+|\*)\]`)
)

// parseJSONPath gives nil for a path that leads nowhere. As in Hive, a key is ASCII.
func parseJSONPath(path string) ([]jsonStep, error) {
	steps := []jsonStep{}
	if path == "$" {
		return steps, nil
	} else if !strings.HasPrefix(path, "$.") && !strings.HasPrefix(path, "$[") {
		return nil, nil
	}
	for i, part := range strings.Split(strings.TrimPrefix(path[1:], "."), ".") {
		step := jsonStep{key: jsonKey.FindString(part)}
		if step.key == "" && (i > 0 || !strings.HasPrefix(part, "[")) {
			return nil, nil
		}
		for _, match := range jsonIndex.FindAllStringSubmatch(part, -1) {
			index, _ := strconv.Atoi(strings.Replace(match[1], "*", "-1", 1))
			step.indexes = append(step.indexes, index)
		}
		steps = append(steps, step)
	}
	return steps, nil
}

func jsonObject(c *Call) (plan.Expr, error) {
	parsePath := remembering(parseJSONPath)
	return native(c.Name, types.String, func(args []any) (any, error) {
		steps, err := parsePath(args[1].(string))
		v := parseJSON(args[0].(string))
		_, isArray := v.([]any)
		_, isObject := v.(value.Map)
		if steps == nil || !isArray && !isObject || len(steps) > 0 && isArray != (steps[0].key == "") {
			return nil, err
		}
		for _, step := range steps {
			if step.key != "" {
				v = member(v, step.key)
			}
			v = indexed(v, step.indexes)
		}
		return jsonText(v), nil
	}, c.Args...), nil
}

// member of an array is the array of its objects' members.
func member(v any, key string) any {
	if object, ok := v.(value.Map); ok && object.Index(key) >= 0 {
		return object[object.Index(key)].Value
	}
	items, _ := v.([]any)
	var found []any
	for _, item := range items {
		object, _ := item.(value.Map)
		switch inner := member(object, key).(type) {
		case nil:
		case []any:
			found = append(found, inner...)
		default:
			found = append(found, inner)
		}
	}
	return value.OrNull(found, len(found) > 0)
}

func indexed(v any, indexes []int) any {
	found := []any{v}
	for _, index := range indexes {
		var next []any
		for _, candidate := range found {
			if items, _ := candidate.([]any); index < 0 {
				next = append(next, items...)
			} else if index < len(items) {
				next = append(next, items[index])
			}
		}
		found = next
	}
	if len(found) == 1 {
		return found[0]
	}
	return value.OrNull(found, len(found) > 0)
}
