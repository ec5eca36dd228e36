package analyze

import (
	"fmt"
	"reflect"
	"strings"

	"github.com/gulisql/gulisql/internal/compile/plan"
	"github.com/gulisql/gulisql/internal/compile/syntax"
)

// spelling is the same for subqueries that must give the same rows.
type spelling struct {
	tree, database string
	lastCTE        *cte // which stands for all that are in scope
}

// twinned takes an analyzed subquery of a FROM. Groupings that are written alike become uses of one CTE without a name.
func (a *Analyzer) twinned(r relation, q *syntax.Query, outer *scope) relation {
	sel, ok := q.Body.(*syntax.Select)
	if !ok || sel.GroupBy == nil && !sel.Distinct || outer != nil {
		return r
	}
	var tree strings.Builder
	spell(&tree, reflect.ValueOf(q))
	key := spelling{tree: tree.String(), database: a.database}
	if len(a.ctes) > 0 {
		key.lastCTE = a.ctes[len(a.ctes)-1]
	}
	if a.twins == nil {
		a.twins = map[spelling]*plan.CTE{}
	}
	if a.twins[key] == nil {
		a.twins[key] = &plan.CTE{}
	}
	r.rel.(*plan.Project).Of = a.twins[key]
	return r
}

// spell writes a part of a syntax tree without its positions.
func spell(out *strings.Builder, v reflect.Value) {
	if !v.IsValid() || v.Type() == reflect.TypeFor[syntax.Pos]() {
		return
	}
	if v.Type() == reflect.TypeFor[syntax.Transform]() {
		fmt.Fprint(out, v.Addr().Pointer()) // A script runs each time that it is written.
	}
	out.WriteString(v.Type().Name() + "(")
	switch v.Kind() {
	case reflect.Pointer, reflect.Interface:
		spell(out, v.Elem())
	case reflect.Struct:
		for i := range v.NumField() {
			spell(out, v.Field(i))
			out.WriteByte(',')
		}
	case reflect.Slice:
		for i := range v.Len() {
			spell(out, v.Index(i))
			out.WriteByte(',')
		}
	default:
		fmt.Fprintf(out, "%#v", v)
	}
	out.WriteByte(')')
}
