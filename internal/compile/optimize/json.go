package optimize

import (
	"slices"
	"strconv"

	"github.com/gulisql/gulisql/internal/compile/plan"
	"github.com/gulisql/gulisql/internal/hive/types"
)

// jsonOnce reads a JSON text once for all the paths that a select takes from it.
//
//	SELECT get_json_object(line, '$.a') FROM t WHERE get_json_object(line, '$.b') = 'x'
//	SELECT j.p0 FROM (SELECT json_paths(line, '$.a', '$.b') j FROM t) q WHERE j.p1 = 'x'
func jsonOnce(root *plan.Project) (changed bool) {
	var steps []plan.Rel
	plan.Transform(root, func(r plan.Rel) plan.Rel {
		steps = append(steps, r)
		return r
	})
	done := map[plan.Rel]bool{}
	for _, top := range slices.Backward(steps) {
		// Each of these steps sees every column of those beneath it.
		var chain []plan.Rel
		for r := top; !done[r] && len(plan.Inputs(r)) == 1 && (r == top || keepsColumns(r)); r = *plan.Inputs(r)[0] {
			chain, done[r] = append(chain, r), true
		}
		for _, text := range jsonTexts(chain) {
			if len(text.paths) > 1 {
				text.readOnce(chain)
				changed = true
			}
		}
	}
	return changed
}

func keepsColumns(r plan.Rel) bool {
	switch r.(type) {
	case *plan.Extend, *plan.Filter, *plan.Unnest:
		return true
	}
	return false
}

// jsonText is a column from which steps take paths.
type jsonText struct {
	column *plan.Column
	paths  []plan.Expr
	lowest plan.Rel // of those steps
}

func (t *jsonText) place(path plan.Expr) int {
	return slices.IndexFunc(t.paths, func(known plan.Expr) bool { return plan.Equal(known, path) })
}

func jsonTexts(chain []plan.Rel) (texts []*jsonText) {
	for _, r := range chain {
		for _, e := range plan.Exprs(r) {
			plan.Any(*e, func(e plan.Expr) bool {
				args := plan.Operands(e, plan.JSONPath)
				if args == nil || !plan.Is[*plan.Column](args[0]) {
					return false
				}
				i := slices.IndexFunc(texts, func(t *jsonText) bool { return t.column == args[0] })
				if i < 0 {
					i, texts = len(texts), append(texts, &jsonText{column: args[0].(*plan.Column)})
				}
				if texts[i].lowest = r; texts[i].place(args[1]) < 0 {
					texts[i].paths = append(texts[i].paths, args[1])
				}
				return false
			})
		}
	}
	return texts
}

func (t *jsonText) readOnce(chain []plan.Rel) {
	var names []string
	for i := range t.paths {
		names = append(names, "p"+strconv.Itoa(i))
	}
	fields := types.Struct(names, slices.Repeat([]types.Type{types.String}, len(names)))
	values := plan.Define("json", plan.NewCall(plan.JSONPaths, fields, append([]plan.Expr{t.column}, t.paths...)...))
	for _, r := range chain {
		plan.RewriteAll(plan.Exprs(r), func(e plan.Expr) plan.Expr {
			if args := plan.Operands(e, plan.JSONPath); args != nil && args[0] == plan.Expr(t.column) {
				return plan.NewCall(plan.Field, types.String, values.Column, plan.Bigint(int64(t.place(args[1]))))
			}
			return nil
		})
	}
	input := plan.Inputs(t.lowest)[0]
	*input = &plan.Extend{Input: *input, Defs: []plan.Def{values}}
}
