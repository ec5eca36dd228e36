package function

import (
	"slices"

	"github.com/gulisql/gulisql/internal/compile/plan"
	"github.com/gulisql/gulisql/internal/hive/jsonpath"
	"github.com/gulisql/gulisql/internal/hive/types"
	"github.com/gulisql/gulisql/internal/hive/vector"
)

func jsonFunctions() []Function {
	return slices.Concat(area("JSON, XML and URLs",
		Function{Name: "get_json_object", Usage: "get_json_object(json, path)", Help: "The value at a path such as '$.a[0].b' or '$.a[*]'; NULL if there is none.", Bind: taking(jsonObject, text, text)},
	), area("Table functions",
		Function{Name: "json_tuple", Kind: Table, Usage: "json_tuple(json, key, ...)", Help: "One row with the values of a JSON object's keys.", Bind: jsonTuple},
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

func jsonTuple(c *Call) (plan.Expr, error) {
	rows, err := tuple(jsonMembers)(c)
	if err != nil || plan.AllConstant(c.Args[0]) {
		return rows, err
	}
	var keys []jsonpath.Path
	for i := range c.Args[1:] {
		written, _ := c.constant(i + 1)
		if written == nil {
			return rows, nil
		}
		keys = append(keys, jsonpath.Key(written.(string)))
	}
	return operator(plan.NewArray, rows.Type(), vectorized(c.Name, rows.Type().Element(), jsonpath.Kernel(keys...), c.Args...)), nil
}

func jsonMembers(source string) func(key string) any {
	return func(key string) any {
		found := vector.New(types.String)
		jsonpath.NewPicker(jsonpath.Key(key)).Pick(source, []*vector.Vector{found})
		return found.Value(0)
	}
}

func jsonObject(c *Call) (plan.Expr, error) {
	if written, _ := c.constant(1); written != nil && !plan.AllConstant(c.Args...) {
		return operator(plan.JSONPath, types.String, c.Args...), nil
	}
	return vectorized(c.Name, types.String, func(rows int, args []*vector.Vector, out *vector.Vector) error {
		pickers, outs := map[string]*jsonpath.Picker{}, []*vector.Vector{out}
		for row, path := range args[1].Texts[:rows] {
			if pickers[path] == nil {
				pickers[path] = jsonpath.NewPicker(jsonpath.Parse(path))
			}
			pickers[path].Pick(args[0].Texts[row], outs)
		}
		return nil
	}, c.Args...), nil
}
