package plan

// Inputs returns the places that hold the relations directly under r. That of a Shared belongs to its With.
func Inputs(r Rel) []*Rel {
	switch r := r.(type) {
	case *Project:
		return []*Rel{&r.Input}
	case *Extend:
		return []*Rel{&r.Input}
	case *Unnest:
		return []*Rel{&r.Input}
	case *Filter:
		return []*Rel{&r.Input}
	case *Aggregate:
		return []*Rel{&r.Input}
	case *Sort:
		return []*Rel{&r.Input}
	case *Limit:
		return []*Rel{&r.Input}
	case *Join:
		return []*Rel{&r.Left, &r.Right}
	case *With:
		return []*Rel{&r.Shared.Input, &r.Body}
	case *SetOp:
		inputs := make([]*Rel, len(r.Inputs))
		for i := range inputs {
			inputs[i] = &r.Inputs[i]
		}
		return inputs
	}
	return nil
}

// Defs returns the definitions of a Project, an Extend or an Aggregate, and else nil.
func Defs(r Rel) []Def {
	switch r := r.(type) {
	case *Project:
		return r.Defs
	case *Extend:
		return r.Defs
	case *Aggregate:
		return r.Aggs
	}
	return nil
}

// Definition returns what e stands for, if it is a column that r defines. Else it returns e.
func Definition(r Rel, e Expr) (_ Expr, defined bool) {
	for _, def := range Defs(r) {
		if Expr(def.Column) == e {
			return def.Expr, true
		}
	}
	return e, false
}

// Exprs returns the places that hold r's own expressions.
func Exprs(r Rel) (exprs []*Expr) {
	defs := Defs(r)
	switch r := r.(type) {
	case *Unnest:
		return []*Expr{&r.Def.Expr}
	case *Filter:
		return []*Expr{&r.Cond}
	case *Join:
		return []*Expr{&r.On}
	case *Sort:
		for i := range r.Keys {
			exprs = append(exprs, &r.Keys[i].Expr)
		}
	}
	for i := range defs {
		exprs = append(exprs, &defs[i].Expr)
	}
	return exprs
}

// Subqueries lists the subqueries in r's own expressions.
func Subqueries(r Rel) (found []*Subquery) {
	// Every walk of a plan comes here, so unlike Any it does not note the many columns and constants.
	seen := map[Expr]bool{}
	var visit func(Expr)
	visit = func(e Expr) {
		if Is[*Column](e) || Is[*Const](e) || seen[e] {
			return
		}
		seen[e] = true
		if subquery, ok := e.(*Subquery); ok {
			found = append(found, subquery)
		}
		for _, child := range Children(e) {
			visit(child)
		}
	}
	for _, e := range Exprs(r) {
		visit(*e)
	}
	return found
}

// Transform replaces each relation under root, those of subqueries too, by what change makes of it.
// It starts at the leaves, and meets each relation once.
func Transform(root Rel, change func(Rel) Rel) Rel {
	done := map[Rel]Rel{}
	var visit func(Rel) Rel
	visit = func(r Rel) Rel {
		if done[r] == nil {
			for _, input := range Inputs(r) {
				*input = visit(*input)
			}
			for _, subquery := range Subqueries(r) {
				subquery.Rel = visit(subquery.Rel)
			}
			done[r] = change(r)
		}
		return done[r]
	}
	return visit(root)
}

// Scans lists the tables that a plan reads.
func Scans(root Rel) (scans []*Scan) {
	Transform(root, func(r Rel) Rel {
		if scan, ok := r.(*Scan); ok {
			scans = append(scans, scan)
		}
		return r
	})
	return scans
}
