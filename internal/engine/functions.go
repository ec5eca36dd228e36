package engine

import (
	"regexp"
	"slices"
	"strings"

	"github.com/gulisql/gulisql/internal/compile/analyze"
	"github.com/gulisql/gulisql/internal/compile/function"
	"github.com/gulisql/gulisql/internal/compile/plan"
	"github.com/gulisql/gulisql/internal/compile/sqlerr"
	"github.com/gulisql/gulisql/internal/compile/syntax"
	"github.com/gulisql/gulisql/internal/hive/types"
	"github.com/gulisql/gulisql/internal/hive/vector"
)

func (s *Session) createMacro(analyzer *analyze.Analyzer, statement *syntax.CreateMacro) error {
	macro := function.Macro{Body: statement.Body, Sees: s.functions}
	for _, param := range statement.Params {
		t, err := analyze.Type(param.Type)
		if err != nil {
			return err
		} else if slices.ContainsFunc(macro.Params, func(other types.Column) bool { return other.Name == param.Name }) {
			return sqlerr.At(param.Pos, "the parameter %s is named twice", param.Name)
		}
		macro.Params = append(macro.Params, types.Column{Name: param.Name, Type: t})
	}
	if _, err := analyzer.Expr(statement.Body, plan.NewColumns(macro.Params)); err != nil {
		return err
	}
	s.functions = s.functions.With(function.NewMacro(statement.Name.Name, macro))
	return nil
}

func (s *Session) createFunction(statement *syntax.CreateFunction) {
	s.functions = s.functions.With(function.NewJava(statement.Name.Name, statement.Class))
	s.warn("Java functions are not supported, so a call of %[1]s will fail; CREATE TEMPORARY MACRO %[1]s(...) can stand in for it", statement.Name.Name)
}

func (s *Session) dropFunction(statement *syntax.DropFunction) error {
	if f := s.functions.Without(statement.Name.Name, true).Lookup(statement.Name.Name); f != nil && f.Class == "" {
		return sqlerr.At(statement.Name.Pos, "%s is built in, and cannot be dropped", statement.Name.Name)
	}
	s.functions = s.functions.Without(statement.Name.Name, false)
	return nil
}

func (s *Session) showFunctions(statement *syntax.Show) (vector.Rows, error) {
	names := s.functions.Names()
	if statement.Pattern != nil {
		pattern := strings.NewReplacer(`\.\*`, ".*", `\*`, ".*", `\|`, "|", `\.`, ".").Replace(regexp.QuoteMeta(*statement.Pattern))
		matches, err := function.WholeMatcher("(?i)" + pattern)
		if err != nil {
			return nil, err
		}
		names = slices.DeleteFunc(names, func(name string) bool { return !matches(name) })
	}
	return vector.FromLines("tab_name", names...), nil
}

func (s *Session) describeFunction(statement *syntax.DescribeFunction) vector.Rows {
	name := statement.Name.Name
	lines := []string{"Function '" + name + "' does not exist."}
	if f := s.functions.Lookup(name); f != nil {
		if lines[0] = f.Usage + " - " + f.Help; statement.Extended && f.Aliases != nil {
			lines = append(lines, "Synonyms: "+strings.Join(append([]string{f.Name}, f.Aliases...), ", "))
		}
	} else if way := function.Lacking(name); way != "" {
		lines[0] = name + " - Not supported: " + way + "."
	}
	return vector.FromLines("tab_name", lines...)
}
