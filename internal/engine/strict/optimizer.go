package strict

import (
	"cmp"
	"slices"
	"strings"

	"github.com/gulisql/gulisql/internal/compile/syntax"
)

// optimizer stands for Hive's cost-based optimizer. Some forms run only through it, and others anywhere in the
// statement make Hive do without it. The second of the two that is met gets the refusal.
type optimizer struct{ obstacle, needed, hint string }

func (o *optimizer) need(at syntax.Node, what, hint string) error {
	o.needed, o.hint = what, hint
	return o.conflict(at)
}

func (o *optimizer) hinder(at syntax.Node, what string) error {
	o.obstacle = cmp.Or(o.obstacle, what)
	return o.conflict(at)
}

func (o *optimizer) conflict(at syntax.Node) error {
	if o.obstacle == "" || o.needed == "" {
		return nil
	}
	return refuse(at, "%s needs Hive's cost-based optimizer, which %s switches off", o.needed, o.obstacle).WithHint("%s", o.hint)
}

func (c *Checker) obstacles(b block) error {
	if spreading := b.spreading(); len(spreading) > 0 {
		return c.optimizer.hinder(spreading[0].exprs[0], spreading[0].name)
	} else if b.Transform != nil {
		return c.optimizer.hinder(b.Transform, "TRANSFORM")
	}
	for _, view := range sources[*syntax.LateralView](b.From) {
		if view.Outer || view.Call.Name != "inline" { // the optimizer knows inline, which VALUES stands for
			return c.optimizer.hinder(view, "LATERAL VIEW")
		}
	}
	for _, t := range sources[*syntax.Table](b.From) {
		if t.Sample != nil {
			return c.optimizer.hinder(t.Sample, "TABLESAMPLE")
		}
	}
	return nil
}

func (c *Checker) optimizedForms(b block) error {
	if op, ok := b.query.Body.(*syntax.SetOp); ok {
		for ; ok; op, ok = op.Inputs[0].(*syntax.SetOp) {
			if op.Op != "union" {
				return c.optimizer.need(op, strings.ToUpper(op.Op), twoSteps)
			}
		}
	}
	if e := find(isSubquery, b.selected()...); e != nil {
		return c.optimizer.need(e, "a subquery in the select list", joinInstead)
	} else if b.Having != nil && !b.isGrouped() {
		return c.optimizer.need(b.Having, "HAVING without GROUP BY", "aggregate in a subquery, and use WHERE")
	}
	return cmp.Or(c.optimizedCondition(b.Where), c.optimizedCondition(b.Having))
}

const (
	twoSteps    = "store one part in a temporary table first"
	joinInstead = "join the subquery in FROM, or " + twoSteps
)

// optimizedCondition knows what Hive's older planner takes: one IN or EXISTS, which all the rows must meet.
func (c *Checker) optimizedCondition(condition syntax.Expr) error {
	for i, e := range findAll(isSubquery, condition) {
		_, scalar := e.(*syntax.Subquery)
		switch inner := innermost(subqueryOf(e)); {
		case scalar:
			return c.optimizer.need(e, "a subquery as a value", joinInstead)
		case i > 0:
			return c.optimizer.need(e, "a second subquery in one condition", joinInstead)
		case !isConjunct(e, condition):
			return c.optimizer.need(e, "a subquery that is not joined to its condition by AND", joinInstead)
		case find(isSubquery, inner.Where) != nil:
			return c.optimizer.need(e, "a subquery inside another", joinInstead)
		}
	}
	return nil
}

// isConjunct reports whether e, or its negation, is the condition or one of those that it joins with AND.
func isConjunct(e, condition syntax.Expr) bool {
	return e == condition || slices.Contains(operands(condition, "not"), e) ||
		slices.ContainsFunc(operands(condition, "and"), func(part syntax.Expr) bool { return isConjunct(e, part) })
}
