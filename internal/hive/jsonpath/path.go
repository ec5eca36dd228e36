// Package jsonpath finds values in JSON texts as Hive's get_json_object and json_tuple do.
package jsonpath

import (
	"strconv"
	"strings"

	"github.com/gulisql/gulisql/internal/hive/lazy"
	"github.com/gulisql/gulisql/internal/hive/value"
)

// Path is the way to a value. A nil Path leads nowhere.
type Path []step

// step is one part of a path, such as a[0][*]. The first has no key if the text is an array.
type step struct {
	key     string
	keyless bool
	indexes []int // -1 for *
}

var (
	keyForm   = lazy.Regexp(`^[\w\-:\s]+`)
	indexForm = lazy.Regexp(`\[(\d+|\*)\]`)
)

// Parse reads a path such as $.a[0].b. As in Hive, a key is ASCII.
func Parse(text string) Path {
	path := Path{}
	if text == "$" {
		return path
	} else if !strings.HasPrefix(text, "$.") && !strings.HasPrefix(text, "$[") {
		return nil
	}
	for i, part := range strings.Split(strings.TrimPrefix(text[1:], "."), ".") {
		next := step{key: keyForm().FindString(part)}
		if next.keyless = next.key == ""; next.keyless && (i > 0 || !strings.HasPrefix(part, "[")) {
			return nil
		}
		for _, match := range indexForm().FindAllStringSubmatch(part, -1) {
			index, _ := strconv.Atoi(strings.Replace(match[1], "*", "-1", 1))
			next.indexes = append(next.indexes, index)
		}
		path = append(path, next)
	}
	return path
}

// Key is the path to a member of the outermost object, whatever its name.
func Key(name string) Path { return Path{{key: name}} }

// inDocument follows the path from the top of a decoded text, which must be of the kind that the path expects.
func (p Path) inDocument(v any) any {
	_, isArray := v.([]any)
	_, isObject := v.(value.Map)
	if p == nil || !isArray && !isObject || len(p) > 0 && isArray != p[0].keyless {
		return nil
	}
	return p.follow(v)
}

func (p Path) follow(v any) any {
	for _, next := range p {
		if !next.keyless {
			v = member(v, next.key)
		}
		v = indexed(v, next.indexes)
	}
	return v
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
