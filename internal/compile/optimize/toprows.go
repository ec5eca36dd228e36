package optimize

import (
	"slices"
	"sync"

	"github.com/gulisql/gulisql/internal/compile/plan"
)

// Below leastRows a second query costs more than it saves, and so it does above mostTopRows.
const (
	leastRows   = 20_000
	mostTopRows = 10_000
)

// topRows spares a table the decoding of wide rows that a sort and a limit would drop. A first query reads only
// what it needs to find the key of the last row that stays, and that becomes a hint.
//
//	SELECT x, wide FROM t ORDER BY x DESC LIMIT 10
//	SELECT x, wide FROM t /* only where x >= (SELECT x FROM t ORDER BY x DESC LIMIT 9, 1) */ ORDER BY x DESC LIMIT 10
func topRows(root *plan.Project) (changed bool) {
	live := sync.OnceValue(func() map[*plan.Column]bool { return plan.Live(root) })
	var limits []*plan.Limit
	plan.Transform(root, func(r plan.Rel) plan.Rel {
		if limit, ok := r.(*plan.Limit); ok && 0 < limit.Count && max(limit.Count, limit.Offset) <= mostTopRows {
			limits = append(limits, limit)
		}
		return r
	})
	for _, limit := range limits {
		if scan, top := topOf(limit); top != nil && savesWork(top, live()) {
			scan.Top, changed = top, true
		}
	}
	return changed
}

// topOf is nil unless the limit is on the rows of one table, which takes hints, in the order of one of its columns.
func topOf(limit *plan.Limit) (*plan.Scan, *plan.Top) {
	below := limit.Input
	for project, ok := below.(*plan.Project); ok; project, ok = below.(*plan.Project) {
		if computes(project, plan.Is[*plan.Over]) {
			return nil, nil
		}
		below = project.Input
	}
	sort, ok := below.(*plan.Sort)
	if !ok || len(sort.Keys) == 0 || !onlyScans(sort.Input) {
		return nil, nil
	}
	key := sort.Keys[0]
	scan, column := origin(sort.Input, key.Expr)
	sources := hintedSources(scan.Source)
	if sources == nil || column == nil || !column.T.IsPrimitive() {
		return nil, nil
	}
	keys := &plan.Project{Input: sort.Input, Defs: []plan.Def{plan.Define("key", key.Expr)}}
	key.Expr = keys.Defs[0].Column
	sorted := &plan.Sort{Input: keys, Keys: []plan.SortKey{key}, Written: 1}
	last := &plan.Limit{Input: sorted, Offset: limit.Offset + limit.Count - 1, Count: 1}
	key.Expr = column
	return scan, &plan.Top{Last: last, Key: key, Sources: sources}
}

// origin follows steps that only scan down to their table, and gives its column that e stands for, or nil.
func origin(r plan.Rel, e plan.Expr) (*plan.Scan, *plan.Column) {
	if step, ok := r.(*plan.Scan); ok {
		if column, ok := e.(*plan.Column); ok && slices.Contains(step.Cols, column) {
			return step, column
		}
		return step, nil
	}
	e, _ = plan.Definition(r, e)
	return origin(*plan.Inputs(r)[0], e)
}

// hintedSources is nil unless all of a table's sources take hints.
func hintedSources(source plan.Rel) (sources []*plan.Rows) {
	all := true
	plan.Transform(source, func(r plan.Rel) plan.Rel {
		if rows, ok := r.(*plan.Rows); ok && rows.Hint != nil {
			sources = append(sources, rows)
		} else if len(plan.Inputs(r)) == 0 {
			all = false
		}
		return r
	})
	if !all {
		return nil
	}
	return sources
}

// savesWork reports whether the columns that the first query leaves out outweigh those that it reads.
func savesWork(top *plan.Top, live map[*plan.Column]bool) bool {
	var rows, gain int64
	for _, source := range top.Sources {
		rows += source.Estimate
	}
	if rows < leastRows {
		return false
	}
	readTwice, first := plan.Live(top.Last), top.Sources[0]
	for i, weight := range first.Weigh() {
		if readTwice[first.Cols[i]] {
			gain -= weight
		} else if live[first.Cols[i]] {
			gain += weight
		}
	}
	return gain > 0
}
