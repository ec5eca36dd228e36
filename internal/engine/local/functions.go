package local

import (
	"regexp"
	"slices"
	"strings"

	"github.com/gulisql/gulisql/internal/compile/analyze"
	"github.com/gulisql/gulisql/internal/compile/function"
	"github.com/gulisql/gulisql/internal/compile/plan"
	"github.com/gulisql/gulisql/internal/compile/sqlerr"
	"github.com/gulisql/gulisql/internal/compile/syntax"
	"github.com/gulisql/gulisql/internal/engine/statement"
	"github.com/gulisql/gulisql/internal/hive/types"
	"github.com/gulisql/gulisql/internal/hive/value"
)

func createMacro(c *statement.Context, s *syntax.CreateMacro) error {
	macro := function.Macro{Body: s.Body, Sees: c.Functions}
	for _, param := range s.Params {
		t, err := analyze.Type(param.Type)
		if err != nil {
			return err
		} else if slices.ContainsFunc(macro.Params, func(other types.Column) bool { return other.Name == param.Name }) {
			return sqlerr.At(param.Pos, "the parameter %s is named twice", param.Name)
		}
		macro.Params = append(macro.Params, types.Column{Name: param.Name, Type: t})
	}
	if _, err := c.Analyzer().Expr(s.Body, plan.NewColumns(macro.Params)); err != nil {
		return err
	}
	c.Functions = c.Functions.With(function.NewMacro(s.Name.Name, macro))
	return nil
}

func (e *Engine) createFunction(s *syntax.CreateFunction) {
	e.state.Functions = e.state.Functions.With(function.NewJava(s.Name.Name, s.Class))
	e.state.Warn("Java functions are not supported, so a call of %[1]s will fail; CREATE TEMPORARY MACRO %[1]s(...) can stand in for it", s.Name.Name)
}

func (e *Engine) dropFunction(s *syntax.DropFunction) error {
	if f := e.state.Functions.Without(s.Name.Name, true).Lookup(s.Name.Name); f != nil && f.Class == "" {
		return sqlerr.At(s.Name.Pos, "%s is built in, and cannot be dropped", s.Name.Name)
	}
	e.state.Functions = e.state.Functions.Without(s.Name.Name, false)
	return nil
}

// FunctionNames lists the built-in functions and the session's own, in order.
func (e *Engine) FunctionNames() []string { return e.state.Functions.Names() }

func (e *Engine) showFunctions(s *syntax.Show, sink value.Sink) error {
	names := e.FunctionNames()
	if s.Pattern != nil {
		pattern := strings.NewReplacer(`\.\*`, ".*", `\*`, ".*", `\|`, "|", `\.`, ".").Replace(regexp.QuoteMeta(*s.Pattern))
		matches, err := function.WholeMatcher("(?i)" + pattern)
		if err != nil {
			return err
		}
		names = slices.DeleteFunc(names, func(name string) bool { return !matches(name) })
	}
	return value.SendLines(sink, "tab_name", names...)
}

func (e *Engine) describeFunction(s *syntax.DescribeFunction, sink value.Sink) error {
	name := s.Name.Name
	lines := []string{"Function '" + name + "' does not exist."}
	if f := e.state.Functions.Lookup(name); f != nil {
		if lines[0] = f.Usage + " - " + f.Help; s.Extended && f.Aliases != nil {
			lines = append(lines, "Synonyms: "+strings.Join(append([]string{f.Name}, f.Aliases...), ", "))
		}
	} else if way := function.Lacking(name); way != "" {
		lines[0] = name + " - Not supported: " + way + "."
	}
	return value.SendLines(sink, "tab_name", lines...)
}
