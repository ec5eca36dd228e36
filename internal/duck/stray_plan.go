package duck

import (
	"regexp"
	"slices"

	"github.com/gulisql/gulisql/internal/plan"
	"github.com/gulisql/gulisql/internal/types"
	"github.com/gulisql/gulisql/internal/value"
)

// readsCharacters finds the templates that look inside a string, or build on it.
var readsCharacters = regexp.MustCompile(`\|\||\bI?LIKE\b|string_agg|\b(?:regexp_\w+|str(?:ing)?_?(?:len|pos|split\w*)|split_part|` +
	`substr(?:ing)?|length|left|right|[lr]?trim|[lr]pad|upper|lower|instr|position|replace|translate|reverse|repeat|` +
	`concat(?:_ws)?|array_to_string|contains|(?:starts|ends)_with|prefix|suffix|ascii|unicode|printf|format|levenshtein|json_\w+)\(`)

const (
	// Only a packed string, and hardly any other, has the last of all characters.
	mendTemplate = "CASE WHEN contains($1, chr(1114111)) THEN $2 ELSE $1 END"
	// BytesTemplate casts the string $1 to binary. $2 is Go's answer.
	BytesTemplate = "CASE WHEN contains($1, chr(1114111)) THEN $2 ELSE encode($1) END"
)

// MendForFunctions changes a plan whose tables are open, so that DuckDB's functions of characters see U+FFFD for
// stray bytes, as Hive's do. It reports whether the plan can meet such bytes; one that cannot stays as it is.
func MendForFunctions(rel plan.Rel) bool {
	w := &strayWalk{seen: map[any]bool{}}
	if w.rel(rel); !w.strays {
		return false
	}
	mended := map[plan.Expr]plan.Expr{}
	for _, reader := range w.readers {
		reader.Args = slices.Clone(reader.Args)
		for i, arg := range reader.Args {
			if mended[arg] == nil {
				mended[arg] = mend(arg)
			}
			reader.Args[i] = mended[arg]
		}
	}
	return true
}

func mend(e plan.Expr) plan.Expr {
	switch t := e.Type(); {
	case !mayBePacked(e):
	case t.Kind == types.KindString:
		same := func(args []any) (any, error) { return args[0], nil } // textReader has mended it
		return plan.NewSQL(t, mendTemplate, e, &plan.Go{Name: "mend", Args: []plan.Expr{e}, T: t, Fn: same})
	case t.Equal(types.Array(types.String)):
		exact := &plan.Go{Name: "mend", Args: []plan.Expr{e}, T: t, Fn: mendElements}
		return plan.NewSQL(t, mendArrayTemplate, e, exact)
	}
	return e
}

const mendArrayTemplate = "CASE WHEN contains(list_aggr($1, 'string_agg', ''), chr(1114111)) THEN $2 ELSE $1 END"

func mendElements(args []any) (any, error) {
	elements := slices.Clone(args[0].([]any))
	for i, element := range elements {
		if text, ok := element.(string); ok {
			elements[i] = value.Mend(text)
		}
	}
	return elements, nil
}

func mayBePacked(e plan.Expr) bool {
	switch e := e.(type) {
	case *plan.Const:
		return false
	case *plan.SQL:
		return !readsCharacters.MatchString(e.Template)
	}
	return true
}

// strayWalk visits each node of a plan once.
type strayWalk struct {
	seen    map[any]bool
	readers []*plan.SQL
	strays  bool
}

func (w *strayWalk) first(node any) bool {
	seen := w.seen[node]
	w.seen[node] = true
	return !seen
}

func (w *strayWalk) rel(rel plan.Rel) {
	if rel == nil || !w.first(rel) {
		return
	}
	switch r := rel.(type) {
	case *plan.Rows:
		w.strays = w.strays || slices.ContainsFunc(r.Cols, func(c *plan.Column) bool { return c.T.Contains(types.KindString) })
	case *plan.Scan:
		w.rel(r.Source)
	case *plan.Project:
		w.step(r.Input, r.Defs...)
	case *plan.Extend:
		w.step(r.Input, r.Defs...)
	case *plan.Unnest:
		w.step(r.Input, r.Def)
	case *plan.Aggregate:
		w.step(r.Input, r.Aggs...)
	case *plan.Filter:
		w.step(r.Input, plan.Def{Expr: r.Cond})
	case *plan.Limit:
		w.rel(r.Input)
	case *plan.Join:
		w.rel(r.Left)
		w.step(r.Right, plan.Def{Expr: r.On})
	case *plan.Sort:
		w.rel(r.Input)
		for _, key := range r.Keys {
			w.expr(key.Expr)
		}
	case *plan.SetOp:
		for _, input := range r.Inputs {
			w.rel(input)
		}
	}
}

func (w *strayWalk) step(input plan.Rel, defs ...plan.Def) {
	w.rel(input)
	for _, def := range defs {
		w.expr(def.Expr)
	}
}

func (w *strayWalk) expr(e plan.Expr) {
	if e == nil || !w.first(e) {
		return
	}
	switch e := e.(type) {
	case *plan.Subquery:
		w.rel(e.Rel)
	case *plan.Go:
		w.strays = w.strays || slices.Contains(seeBytes, e.Name) && e.T.Contains(types.KindString) &&
			slices.ContainsFunc(e.Args, func(arg plan.Expr) bool { return arg.Type().Contains(types.KindBinary) })
	case *plan.SQL:
		own := e.Template == mendTemplate || e.Template == mendArrayTemplate || e.Template == BytesTemplate
		hasText := slices.ContainsFunc(e.Args, func(arg plan.Expr) bool { return arg.Type().Contains(types.KindString) })
		if hasText && !own && readsCharacters.MatchString(e.Template) {
			w.readers = append(w.readers, e)
		}
	}
	for _, child := range plan.Children(e) {
		w.expr(child)
	}
}
