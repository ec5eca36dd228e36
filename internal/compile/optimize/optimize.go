// Package optimize rewrites a plan into one that gives the same rows sooner. DuckDB has an optimizer of its own,
// so a rule belongs here only if it needs to know Hive's tables or functions.
package optimize

import "github.com/gulisql/gulisql/internal/compile/plan"

// A rule changes a plan below its root, and reports whether it found anything to do.
type rule struct {
	name  string
	apply func(root *plan.Project) bool
}

// rules run once each, in this order.
var rules = []rule{
	{"unseen-sorts", unseenSorts},
	{"prune-partitions", prunePartitions},
	{"cte-once", cteOnce},
	{"window-once", everyStep(windowOnce)},
	{"first-occurrences", everyStep(firstOccurrences)},
	{"top-n", topN},
	{"json-once", jsonOnce},
}

// sourceRules run once the scans have their sources.
var sourceRules = []rule{{"places-in-files", everyStep(placesInFiles)}}

// WithSources is the part of Plan that comes after those are set.
func WithSources(root *plan.Project) (fired []string) { return run(sourceRules, root) }

// Plan optimizes a plan in place, and names the rules that changed it.
func Plan(root *plan.Project) (fired []string) { return run(rules, root) }

func run(rules []rule, root *plan.Project) (fired []string) {
	for _, r := range rules {
		if r.apply(root) {
			fired = append(fired, r.name)
		}
	}
	return fired
}

// everyStep makes a rule of a function that returns a better form of one step, or nil.
func everyStep(improve func(plan.Rel) plan.Rel) func(*plan.Project) bool {
	return func(root *plan.Project) (changed bool) {
		plan.Transform(root, func(r plan.Rel) plan.Rel {
			if better := improve(r); better != nil {
				r, changed = better, true
			}
			return r
		})
		return changed
	}
}
