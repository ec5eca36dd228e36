package plan

import (
	"reflect"
	"slices"
)

// Children returns the expressions directly inside e. It does not enter a subquery's relation.
func Children(e Expr) []Expr {
	switch e := e.(type) {
	case *SQL:
		return e.Args
	case *Go:
		return e.Args
	case *Agg:
		return present(append(slices.Clone(e.Args), e.Filter, e.OrderBy))
	case *Over:
		children := append(Children(e.Agg), e.Partition...)
		for _, key := range e.Order {
			children = append(children, key.Expr)
		}
		return children
	case *Subquery:
		return present([]Expr{e.In})
	}
	return nil
}

func present(exprs []Expr) []Expr {
	return slices.DeleteFunc(exprs, func(e Expr) bool { return e == nil })
}

// Any reports whether test holds for e or for an expression inside it.
func Any(e Expr, test func(Expr) bool) bool {
	seen := map[Expr]bool{} // an expression may be shared by many parents
	var visit func(Expr) bool
	visit = func(e Expr) bool {
		if seen[e] {
			return false
		}
		seen[e] = true
		return test(e) || slices.ContainsFunc(Children(e), visit)
	}
	return visit(e)
}

// Is reports whether e is a node of type T; it is a test for Any.
func Is[T Expr](e Expr) bool {
	_, ok := e.(T)
	return ok
}

// IsVolatile reports whether e itself may give another value each time; it is a test for Any.
func IsVolatile(e Expr) bool {
	switch e := e.(type) {
	case *SQL:
		return e.Volatile
	case *Go:
		return e.Volatile
	}
	return false
}

// Rewrite copies e from the top. Where replace returns an expression, that stands for the whole subtree.
func Rewrite(e Expr, replace func(Expr) Expr) Expr {
	return (&rewriter{replace: replace, done: map[Expr]Expr{}}).rewrite(e)
}

type rewriter struct {
	replace func(Expr) Expr
	done    map[Expr]Expr
}

func (r *rewriter) rewrite(e Expr) Expr {
	if e == nil {
		return nil
	}
	if r.done[e] == nil {
		if r.done[e] = r.replace(e); r.done[e] == nil {
			r.done[e] = r.inside(e)
		}
	}
	return r.done[e]
}

func (r *rewriter) each(exprs []Expr) []Expr {
	out := make([]Expr, len(exprs))
	for i, e := range exprs {
		out[i] = r.rewrite(e)
	}
	return out
}

func (r *rewriter) inside(e Expr) Expr {
	switch e := e.(type) {
	case *SQL:
		c := *e
		c.Args = r.each(e.Args)
		return &c
	case *Go:
		c := *e
		c.Args = r.each(e.Args)
		return &c
	case *Agg:
		c := *e
		c.Args, c.Filter, c.OrderBy = r.each(e.Args), r.rewrite(e.Filter), r.rewrite(e.OrderBy)
		return &c
	case *Over:
		c := Over{Agg: r.inside(e.Agg).(*Agg), Partition: r.each(e.Partition), Order: slices.Clone(e.Order), Frame: e.Frame}
		for i := range c.Order {
			c.Order[i].Expr = r.rewrite(c.Order[i].Expr)
		}
		return &c
	case *Subquery:
		return &Subquery{Rel: e.Rel, Exists: e.Exists, In: r.rewrite(e.In)}
	}
	return e
}

// Equal reports whether two expressions are written alike, which is how Hive matches one to a GROUP BY key.
func Equal(a, b Expr) bool { return alikePairs{}.equal(a, b) }

// alikePairs keeps shared subtrees from being compared again and again.
type alikePairs map[[2]Expr]bool

func (known alikePairs) equal(a, b Expr) bool {
	if a == b || known[[2]Expr{a, b}] {
		return true
	}
	if !sameNode(a, b) || !a.Type().Equal(b.Type()) || !slices.EqualFunc(Children(a), Children(b), known.equal) {
		return false
	}
	known[[2]Expr{a, b}] = true
	return true
}

func sameNode(a, b Expr) bool {
	switch a := a.(type) {
	case *Const:
		return reflect.DeepEqual(a, b)
	case *SQL:
		b, ok := b.(*SQL)
		return ok && a.Template == b.Template
	case *Go:
		b, ok := b.(*Go)
		return ok && a.Name == b.Name
	case *Agg:
		b, ok := b.(*Agg)
		return ok && a.Name == b.Name && a.Distinct == b.Distinct && a.IgnoreNulls == b.IgnoreNulls && len(a.Args) == len(b.Args)
	case *Over:
		b, ok := b.(*Over)
		return ok && sameNode(a.Agg, b.Agg) && reflect.DeepEqual(a.Frame, b.Frame) &&
			slices.EqualFunc(a.Order, b.Order, func(x, y SortKey) bool { return x.Desc == y.Desc && x.NullsFirst == y.NullsFirst })
	}
	return false
}
