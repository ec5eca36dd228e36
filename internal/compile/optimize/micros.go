package optimize

import (
	"fmt"
	"slices"
	"time"

	"github.com/gulisql/gulisql/internal/compile/plan"
	"github.com/gulisql/gulisql/internal/hive/javatime"
	"github.com/gulisql/gulisql/internal/hive/types"
	"github.com/gulisql/gulisql/internal/hive/value"
	"github.com/gulisql/gulisql/internal/hive/vector"
)

// inMicros sorts, compares and takes apart the timestamps of Parquet files as the 64-bit numbers that they are there.
// Ours have 128 bits.
//
//	SELECT unix_timestamp(lag(ts) OVER (ORDER BY ts)) FROM t
//	SELECT floor(lag(micros) OVER (ORDER BY micros) / 1000000) FROM t
func inMicros(root *plan.Project) bool {
	m := micros{results: map[*plan.Column]*plan.Column{}}
	plan.Transform(root, m.improve)
	return m.changed
}

type micros struct {
	// results has the numbers for the timestamps that aggregates give.
	results map[*plan.Column]*plan.Column
	changed bool
}

func (m *micros) improve(r plan.Rel) plan.Rel {
	inputs := plan.Inputs(r)
	if len(inputs) != 1 {
		return r
	}
	input := *inputs[0]
	if computes(r, func(e plan.Expr) bool { return slices.ContainsFunc(plan.Children(e), isTimestamp) }) {
		plan.RewriteAll(plan.Exprs(r), func(e plan.Expr) plan.Expr { return m.call(input, e) })
	}
	if sort, ok := r.(*plan.Sort); ok {
		sort.Keys = m.keys(input, sort.Keys)
	}
	if _, ok := r.(*plan.Project); ok {
		return r
	}
	var back []plan.Def
	defs := plan.Defs(r)
	for i, def := range defs {
		switch e := def.Expr.(type) {
		case *plan.Over:
			defs[i].Expr = &plan.Over{
				Agg: m.picking(input, e.Agg), Partition: e.Partition, Order: m.keys(input, e.Order), Frame: e.Frame,
			}
		case *plan.Agg:
			defs[i].Expr = m.picking(input, e)
		}
		if defs[i].Expr.Type().Kind != def.Expr.Type().Kind {
			defs[i] = plan.Define(def.Column.Name, defs[i].Expr)
			m.results[def.Column] = defs[i].Column
			timestamp := ofMicros("timestamp", vector.FromMicros(javatime.Clock{}), def.Column.T, defs[i].Column)
			back = append(back, plan.Def{Column: def.Column, Expr: timestamp})
		}
	}
	if back == nil {
		return r
	}
	return &plan.Extend{Input: r, Defs: back}
}

func ofMicros(what string, kernel vector.Kernel, t types.Type, number *plan.Column) plan.Expr {
	return &plan.Go{Name: what + "_of_micros", Kernel: kernel, Args: []plan.Expr{number}, T: t}
}

func isTimestamp(e plan.Expr) bool {
	return plan.Is[*plan.Column](e) && e.Type().Kind == types.KindTimestamp
}

// call has a cast, a comparison or a kernel take a number for its timestamp. It is nil if it cannot.
func (m *micros) call(input plan.Rel, e plan.Expr) plan.Expr {
	switch e := e.(type) {
	case *plan.Call:
		if e.Op == plan.Cast {
			return m.cast(input, e)
		}
		return m.comparison(input, e)
	case *plan.Go:
		isComputed := func(arg plan.Expr) bool { return !plan.Is[*plan.Const](arg) && !plan.Is[*plan.Column](arg) }
		place := slices.IndexFunc(e.Args, isTimestamp)
		if place < 0 || e.Element != nil || slices.ContainsFunc(e.Args, isComputed) {
			return nil
		}
		if number := m.carry(input, e.Args[place]); number != nil {
			taking := *e
			taking.Name, taking.Kernel = fmt.Sprint(e.Name, " of micros ", place), vector.OfMicros(e.Kernel, place)
			taking.Args = slices.Replace(slices.Clone(e.Args), place, place+1, plan.Expr(number))
			return &taking
		}
	}
	return nil
}

func (m *micros) cast(input plan.Rel, cast *plan.Call) plan.Expr {
	clock := cast.Rules.Clock
	if !cast.T.Is(types.KindBigint, types.KindDate) || !clock.IsUTC() || cast.Rules != (value.Rules{Clock: clock}) {
		return nil
	}
	switch number := m.carry(input, cast.Args[0]); {
	case number == nil:
		return nil
	case cast.T.Kind == types.KindBigint:
		return ofMicros("seconds", vector.SecondsOfMicros, cast.T, number)
	default:
		return ofMicros("date", vector.OfMicros(vector.CastBy(cast.Rules, types.Timestamp, cast.T), 0), cast.T, number)
	}
}

func (m *micros) comparison(input plan.Rel, c *plan.Call) plan.Expr {
	compares := []plan.Op{plan.Equals, plan.Less, plan.LessOrEqual, plan.Greater, plan.GreaterOrEqual}
	place := slices.IndexFunc(c.Args, isTimestamp)
	if place < 0 || !slices.Contains(compares, c.Op) {
		return nil
	}
	constant, ok := c.Args[1-place].(*plan.Const)
	if !ok || constant.T.Kind != types.KindTimestamp {
		return nil
	}
	moment, ok := constant.Value.(time.Time)
	if !ok || !time.UnixMicro(moment.UnixMicro()).Equal(moment) {
		return nil
	}
	number := m.carry(input, c.Args[place])
	if number == nil {
		return nil
	}
	args := make([]plan.Expr, 2)
	args[place], args[1-place] = number, &plan.Const{Value: moment.UnixMicro(), T: types.Bigint}
	return plan.Test(c.Op, args...)
}

func (m *micros) keys(input plan.Rel, keys []plan.SortKey) []plan.SortKey {
	keys = slices.Clone(keys)
	for i, key := range keys {
		if number := m.carry(input, key.Expr); number != nil {
			keys[i].Expr = number
		}
	}
	return keys
}

// picking gives an aggregate that picks one of some timestamps their numbers instead.
func (m *micros) picking(input plan.Rel, agg *plan.Agg) *plan.Agg {
	const withDefault = 3 // arguments of lag
	picks := []plan.Op{plan.Min, plan.Max, plan.Lag, plan.Lead, plan.FirstValue, plan.LastValue}
	if !slices.Contains(picks, agg.Op) || len(agg.Args) >= withDefault || agg.Finish != nil {
		return agg
	}
	number := m.carry(input, agg.Args[0])
	if number == nil {
		return agg
	}
	picked := *agg
	picked.Args, picked.T = slices.Concat([]plan.Expr{number}, agg.Args[1:]), types.Bigint
	return &picked
}

// carry gives a relation a column with the number of one of its timestamps, if that comes straight from a file.
func (m *micros) carry(r plan.Rel, e plan.Expr) *plan.Column {
	column, ok := e.(*plan.Column)
	if !ok || column.T.Kind != types.KindTimestamp {
		return nil
	}
	below, isOwn := plan.Definition(r, column)
	switch r := r.(type) {
	case *plan.Files:
		return m.read(r, column)
	case *plan.Scan:
		i := slices.Index(r.Cols, column)
		if i < 0 {
			return nil
		}
		number := m.carry(r.Source, r.Source.Columns()[i])
		if number != nil && !slices.Contains(r.Cols, number) {
			r.Cols = append(slices.Clip(r.Cols), number)
		}
		return number
	case *plan.Project:
		if !isOwn {
			return nil
		}
		number := m.carry(r.Input, below)
		if number != nil && !slices.Contains(r.Columns(), number) {
			r.Defs = append(r.Defs, plan.Def{Column: number, Expr: number})
		}
		return number
	case *plan.Extend:
		if !isOwn {
			return m.carry(r.Input, column)
		}
		if number := m.results[column]; number != nil {
			return number
		}
		return m.carry(r.Input, below)
	case *plan.Filter, *plan.Sort, *plan.Unnest:
		return m.carry(*plan.Inputs(r)[0], column)
	}
	return nil
}

func (m *micros) read(files *plan.Files, column *plan.Column) *plan.Column {
	i := slices.Index(files.Cols, column)
	if i < 0 || files.Stored[i].Nanos || files.Stored[i].Exact || !files.Stored[i].Clock.IsUTC() {
		return nil
	}
	for _, def := range files.Micros {
		if def.Expr == plan.Expr(column) {
			return def.Column
		}
	}
	number := &plan.Column{Name: column.Name, T: types.Bigint}
	files.Micros, m.changed = append(files.Micros, plan.Def{Column: number, Expr: column}), true
	return number
}
