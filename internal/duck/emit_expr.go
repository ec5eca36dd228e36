package duck

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/gulisql/gulisql/internal/plan"
	"github.com/gulisql/gulisql/internal/types"
)

// DuckDB's time to bind an expression grows faster than its depth, and a template may repeat an argument. So an
// argument that is deep, or long and repeated, is computed once in a layer of its own beneath the current step.
const (
	deepestInline   = 12
	longestRepeat   = 800
	layersAtBarrier = 3
)

// code is an emitted expression.
type code struct {
	sql      string
	depth    int
	layer    int // how many layers it needs beneath it
	volatile bool
	subquery bool
}

// step emits the expressions of one relation, and collects the layers that they need.
type step struct {
	*emitter
	layers   [][]string
	noLayers bool // a join's condition has no single input to put them on
	done     map[plan.Expr]code
	named    map[plan.Expr]code
}

func (m *emitter) newStep() *step {
	return &step{emitter: m, done: map[plan.Expr]code{}, named: map[plan.Expr]code{}}
}

// beneath puts the collected layers on top of the step's input.
func (s *step) beneath(input block) block {
	for i, layer := range s.layers {
		input = input.selecting("*, " + strings.Join(layer, ", "))
		if i%layersAtBarrier == layersAtBarrier-1 {
			input.limit = "OFFSET 0" // or DuckDB would push a filter down, and spell every layer out in it again
		}
	}
	return input
}

func (s *step) expr(e plan.Expr) code {
	if c, ok := s.named[e]; ok {
		return c
	}
	if c, shared := s.done[e]; shared {
		if s.costly(c, 2) && !s.noLayers {
			return s.name(e, c)
		}
		return c
	}
	c := s.fresh(e)
	s.done[e] = c
	return c
}

func (*step) costly(c code, uses int) bool {
	return uses > 1 && (c.volatile || len(c.sql) > longestRepeat)
}

func (s *step) name(e plan.Expr, c code) code {
	name := s.temporary()
	for len(s.layers) <= c.layer {
		s.layers = append(s.layers, nil)
	}
	s.layers[c.layer] = append(s.layers[c.layer], c.sql+" AS "+name)
	s.named[e] = code{sql: name, layer: c.layer + 1}
	return s.named[e]
}

func (s *step) fresh(e plan.Expr) code {
	switch e := e.(type) {
	case *plan.Const:
		return code{sql: literal(e.Value, e.T)}
	case *plan.Column:
		return code{sql: s.column(e)}
	case *plan.SQL:
		template := "(" + e.Template + ")"
		// DuckDB picks its own result types, which are sure to be Hive's only for a plain condition or cast.
		plainCondition := e.T.Kind == types.KindBoolean && !strings.Contains(e.Template, "(")
		if !plainCondition && strings.TrimPrefix(e.Template, "TRY_") != "CAST($1 AS $T)" {
			template = "CAST(" + e.Template + " AS $T)"
		}
		c := s.expand(template, e.T, e.Args)
		c.volatile = c.volatile || e.Volatile
		return c
	case *plan.Go:
		return s.goCall(e)
	case *plan.Agg:
		return s.expand(aggTemplate(e), e.T, plan.Children(e))
	case *plan.Over:
		return s.expand(overTemplate(e), e.Type(), plan.Children(e))
	}
	return s.subquery(e.(*plan.Subquery))
}

func (s *step) subquery(e *plan.Subquery) code {
	c := code{}
	switch query := "(" + s.closed(e.Rel).sql() + ")"; {
	case e.Exists:
		c.sql = "(EXISTS " + query + ")"
	case e.In != nil:
		c = s.expr(e.In)
		c.sql = "(" + c.sql + " IN " + query + ")"
	default:
		c.sql = query
	}
	c.subquery = true
	return c
}

func (s *step) goCall(e *plan.Go) code {
	passed := slices.DeleteFunc(slices.Clone(e.Args), plan.Is[*plan.Const])
	params := make([]types.Type, len(passed))
	for i, arg := range passed {
		params[i] = arg.Type()
	}
	signature := fmt.Sprint(e.Name, params, e.T, e.Volatile)
	name, known := s.engine.functions[signature]
	if !known {
		name = fmt.Sprintf("go_%s_%d", plainWord(e.Name), len(s.engine.functions))
		s.engine.functions[signature] = name
		s.engine.registerScalar(name, params, e.T, e.Volatile)
	}
	s.engine.calls = append(s.engine.calls, e)
	args := strings.TrimSuffix(fmt.Sprintf("%d, %s", len(s.engine.calls)-1, plan.Placeholders(0, len(passed), ", ")), ", ")
	c := s.expand(name+"("+args+")", e.T, passed)
	c.volatile = c.volatile || e.Volatile
	return c
}

// expand fills a template in.
func (s *step) expand(template string, t types.Type, args []plan.Expr) code {
	uses := make([]int, len(args))
	substitute(template, t, func(i int) string { uses[i]++; return "" })
	var result code
	var bound []string
	texts, holder := make([]string, len(args)), ""
	for i, arg := range args {
		c := s.expr(arg)
		apart := s.costly(c, uses[i]) || c.subquery && strings.Contains(template, "lambda ")
		if !s.noLayers && (apart || c.depth > deepestInline) {
			c = s.name(arg, c)
		} else if apart {
			if holder == "" {
				holder = s.temporary()
			}
			bound = append(bound, fmt.Sprintf("a%d := %s", i, c.sql))
			c.sql = fmt.Sprintf("%s.a%d", holder, i)
		}
		texts[i] = c.sql
		result.depth, result.layer = max(result.depth, c.depth+1), max(result.layer, c.layer)
		result.volatile, result.subquery = result.volatile || c.volatile, result.subquery || c.subquery
	}
	result.sql = substitute(template, t, func(i int) string { return texts[i] })
	if bound != nil {
		result.sql = fmt.Sprintf("list_transform([struct_pack(%s)], lambda %s: %s)[1]", strings.Join(bound, ", "), holder, result.sql)
	}
	if len(result.sql) > longestSQL {
		s.tooLong, result.sql = true, ""
	}
	return result
}

func substitute(template string, t types.Type, arg func(int) string) string {
	var out strings.Builder
	for {
		before, after, found := strings.Cut(template, "$")
		out.WriteString(before)
		if !found {
			return out.String()
		}
		template = strings.TrimLeft(after, "0123456789")
		if number, err := strconv.Atoi(after[:len(after)-len(template)]); err == nil {
			out.WriteString(arg(number - 1))
		} else if template = after[1:]; after[0] == 'T' {
			out.WriteString(typeSQL(t))
		} else {
			out.WriteByte('$')
		}
	}
}

// aggTemplate numbers its arguments as plan.Children lists them.
func aggTemplate(agg *plan.Agg) string {
	inside, after, used := plan.Placeholders(0, len(agg.Args), ", "), "", len(agg.Args)
	if agg.Distinct {
		inside = "DISTINCT " + inside
	}
	if agg.Filter != nil {
		used++
		after = fmt.Sprintf(" FILTER (WHERE $%d)", used)
	}
	if agg.OrderBy != nil {
		inside += fmt.Sprintf(" ORDER BY $%d", used+1)
	}
	if agg.IgnoreNulls {
		inside += " IGNORE NULLS"
	}
	return agg.Name + "(" + inside + ")" + after
}

func overTemplate(over *plan.Over) string {
	var clauses []string
	used := len(plan.Children(over.Agg))
	if len(over.Partition) > 0 {
		clauses = append(clauses, "PARTITION BY "+plan.Placeholders(used, len(over.Partition), ", "))
		used += len(over.Partition)
	}
	if len(over.Order) > 0 {
		clauses = append(clauses, "ORDER BY "+joinEach(len(over.Order), func(i int) string {
			return fmt.Sprintf("$%d%s", used+i+1, direction(over.Order[i]))
		}))
	}
	if frame := over.Frame; frame != nil {
		unit := "ROWS"
		if frame.Range {
			unit = "RANGE"
		}
		clauses = append(clauses, unit+" BETWEEN "+edge(frame.Start, "PRECEDING")+" AND "+edge(frame.End, "FOLLOWING"))
	}
	return aggTemplate(over.Agg) + " OVER (" + strings.Join(clauses, " ") + ")"
}

func edge(offset *int64, unbounded string) string {
	switch {
	case offset == nil:
		return "UNBOUNDED " + unbounded
	case *offset < 0:
		return fmt.Sprintf("%d PRECEDING", -*offset)
	case *offset > 0:
		return fmt.Sprintf("%d FOLLOWING", *offset)
	}
	return "CURRENT ROW"
}

func direction(key plan.SortKey) string {
	order, nulls := "", " NULLS LAST"
	if key.Desc {
		order = " DESC"
	}
	if key.NullsFirst {
		nulls = " NULLS FIRST"
	}
	return order + nulls
}
