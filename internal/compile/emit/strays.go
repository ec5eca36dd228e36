package emit

import (
	"slices"

	"github.com/gulisql/gulisql/internal/compile/plan"
	"github.com/gulisql/gulisql/internal/hive/types"
	"github.com/gulisql/gulisql/internal/hive/value"
	"github.com/gulisql/gulisql/internal/hive/vector"
)

// A Hive string is any bytes, and DuckDB's must be UTF-8. The engine packs one with stray bytes in a form that
// compares and sorts as they do. This file keeps that form from what would look inside it.

// mayHoldStrays reports whether any string of a plan can have such bytes. Most plans need not pay for them.
func mayHoldStrays(root plan.Rel) (found bool) {
	fromBinary := func(e plan.Expr) bool {
		operands := plan.Operands(e, plan.Cast)
		return operands != nil && operands[0].Type().Contains(types.KindBinary) && e.Type().Contains(types.KindString)
	}
	plan.Transform(root, func(r plan.Rel) plan.Rel {
		switch r := r.(type) {
		case *plan.Scan:
			found = found || mayHoldStrays(r.Source)
		case *plan.Rows:
			found = found || r.Strays
		default:
			found = found || slices.ContainsFunc(plan.Exprs(r), func(e *plan.Expr) bool { return plan.Any(*e, fromBinary) })
		}
		return r
	})
	return found
}

// readsCharacters reports whether DuckDB looks inside the strings of a call, or builds on them.
func readsCharacters(c *plan.Call) bool {
	switch c.Op {
	case plan.Concat, plan.ConcatWith, plan.Length, plan.OctetLength, plan.Instr, plan.Replace, plan.Like, plan.LikeEscaped, plan.SplitAt,
		plan.RegexMatches, plan.RegexExtract, plan.RegexReplace:
		return true
	}
	return c.Op == plan.Cast && c.T.Length > 0
}

// mended returns a call's arguments as Hive's functions of characters see them: with U+FFFD for stray bytes.
func (s *step) mended(c *plan.Call) []plan.Expr {
	if !s.strays || !readsCharacters(c) {
		return c.Args
	}
	args := slices.Clone(c.Args)
	for i, arg := range args {
		if inner, ok := arg.(*plan.Call); ok && readsCharacters(inner) || plan.Is[*plan.Const](arg) || !arg.Type().Contains(types.KindString) {
			continue
		}
		if s.mends[arg] == nil {
			s.mends[arg] = &plan.Go{
				Name: "mend", Kernel: mend, Args: []plan.Expr{arg}, T: arg.Type(), SeesBytes: true, OnlyMends: true,
			}
		}
		args[i] = s.mends[arg]
	}
	return args
}

var mend = vector.Map1(func(text string) (string, bool) { return value.Mend(text), true })
