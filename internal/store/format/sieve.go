package format

import (
	"slices"
	"strings"

	"github.com/gulisql/gulisql/internal/compile/plan"
	"github.com/gulisql/gulisql/internal/hive/types"
	"github.com/gulisql/gulisql/internal/hive/vector"
	"github.com/gulisql/gulisql/internal/store/format/wire"
)

// Sieve tests rows by those of a scan's hints that compare a column with constants. The zero value passes all.
type Sieve struct{ tests []test }

// test is such a hint. It holds if one of its comparisons does.
type test []comparison

type comparison struct {
	column   int
	op       plan.Op // of the column's value with the constant, or IsNull
	constant *vector.Vector
}

// mostComparisons keeps a long list from costing more than it saves.
const mostComparisons = 16

// Sieve is for files with the given columns, among which the table's have the given places.
func (s Scan) Sieve(inFile []types.Type, places []int) (sieve Sieve) {
	stored := map[plan.Expr]int{}
	for i, place := range places {
		if t := s.Table[i].T; place >= 0 && t.IsPrimitive() && t.Equal(inFile[place]) {
			stored[s.Table[i]] = place
		}
	}
	for _, hint := range plan.Conjuncts(plan.And(s.Hints...)) {
		if t := testOf(hint, stored); t != nil && len(t) <= mostComparisons && len(sieve.tests) < mostComparisons {
			sieve.tests = append(sieve.tests, t)
		}
	}
	return sieve
}

var mirrored = map[plan.Op]plan.Op{
	plan.Equals: plan.Equals, plan.Less: plan.Greater, plan.LessOrEqual: plan.GreaterOrEqual,
	plan.Greater: plan.Less, plan.GreaterOrEqual: plan.LessOrEqual,
}

// testOf is nil for a condition of another form.
func testOf(condition plan.Expr, stored map[plan.Expr]int) test {
	call, ok := condition.(*plan.Call)
	if !ok {
		return nil
	}
	switch {
	case call.Op == plan.AnyOf:
		return anyOf(call.Args, func(part plan.Expr) test { return testOf(part, stored) })
	case call.Op == plan.In:
		return anyOf(call.Args[1:], func(e plan.Expr) test { return compare(call.Args[0], plan.Equals, e, stored) })
	case call.Op == plan.IsNull:
		return compare(call.Args[0], call.Op, &plan.Const{T: call.Args[0].Type()}, stored)
	case mirrored[call.Op] == "":
		return nil
	case plan.Is[*plan.Const](call.Args[0]):
		return compare(call.Args[1], mirrored[call.Op], call.Args[0], stored)
	}
	return compare(call.Args[0], call.Op, call.Args[1], stored)
}

func anyOf(parts []plan.Expr, testOf func(plan.Expr) test) (all test) {
	for _, part := range parts {
		t := testOf(part)
		if t == nil {
			return nil
		}
		all = append(all, t...)
	}
	return all
}

func compare(left plan.Expr, op plan.Op, right plan.Expr, stored map[plan.Expr]int) test {
	column, isStored := stored[left]
	constant, ok := right.(*plan.Const)
	if !isStored || !ok || !constant.T.Equal(left.Type()) {
		return nil
	}
	return test{{column, op, vector.Repeat(constant.Value, constant.T, 1)}}
}

// PassesAll reports whether it has no test.
func (s Sieve) PassesAll() bool { return s.tests == nil }

// Tests reports whether the sieve looks at a column.
func (s Sieve) Tests(column int) bool {
	return slices.ContainsFunc(s.tests, func(t test) bool {
		return slices.ContainsFunc(t, func(c comparison) bool { return c.column == column })
	})
}

// Mark says which rows pass, in the memory of marked. A test passes all if the batch lacks one of its columns.
func (s Sieve) Mark(marked []bool, batch *vector.Batch) []bool {
	marked = slices.Grow(marked[:0], 2*batch.Rows)[:2*batch.Rows]
	marked, holds := marked[:batch.Rows], marked[batch.Rows:]
	vector.SetAll(marked)
	for _, t := range s.tests {
		if slices.ContainsFunc(t, func(c comparison) bool { return batch.Columns[c.column] == nil }) {
			continue
		}
		clear(holds)
		for _, c := range t {
			c.mark(vector.FlagBytes(holds), batch.Columns[c.column])
		}
		passing := vector.FlagBytes(marked)
		for row, passes := range vector.FlagBytes(holds)[:len(passing)] {
			passing[row] &= passes
		}
	}
	return marked
}

// mark sets the rows for which the comparison may hold. It takes a NULL for its zero, which can only let more pass.
// Its loops over numbers have no jump, which the processor would guess wrong.
func (c comparison) mark(holds []byte, v *vector.Vector) {
	var allowed [3]byte
	for i := range allowed {
		allowed[i] = wire.Flag(mayHold(c.op, i-1, i-1))
	}
	switch {
	case c.op == plan.IsNull:
		for row, isNull := range vector.FlagBytes(v.Nulls) {
			holds[row] |= isNull
		}
	case v.Dictionary != nil:
		var ofEntries [vector.MostEntries]byte
		c.mark(ofEntries[:], v.Dictionary.Entries)
		for row, code := range v.Codes {
			holds[row] |= ofEntries[code]
		}
	case v.Form() == vector.IntForm:
		markOrdered(holds, v.Ints, c.constant.Ints[0], allowed)
	case v.Form() == vector.FloatForm:
		markOrdered(holds, v.Floats, c.constant.Floats[0], allowed)
	case v.Form() == vector.DecimalForm:
		constant := c.constant.Decimals[0]
		for row, cell := range v.Decimals {
			order := 2*orderOf(cell.High, constant.High) + orderOf(cell.Low, constant.Low)
			holds[row] |= allowed[1+orderOf(order, 0)]
		}
	case v.Form() == vector.TextForm:
		markBy(strings.Compare, holds, v.Texts, c.constant.Texts[0], allowed)
	case v.Form() == vector.SpanForm:
		markBy(compareSpans, holds, v.Spans, c.constant.Spans[0], allowed)
	default:
		for row, truth := range v.Bools {
			holds[row] |= wire.Flag(c.op != plan.Equals || truth == c.constant.Bools[0])
		}
	}
}

func orderOf[N int | int64 | uint64](a, b N) int {
	return int(wire.Flag(a > b)) - int(wire.Flag(a < b))
}

// markOrdered lets every comparison with NaN pass.
func markOrdered[C int64 | float64](holds []byte, cells []C, constant C, allowed [3]byte) {
	for row, cell := range cells {
		less, equal, greater := wire.Flag(cell < constant), wire.Flag(cell == constant), wire.Flag(cell > constant)
		holds[row] |= 1 ^ (less&^allowed[0] | equal&^allowed[1] | greater&^allowed[2])
	}
}

func markBy[C any](compare func(a, b C) int, holds []byte, cells []C, constant C, allowed [3]byte) {
	for row, cell := range cells {
		holds[row] |= allowed[1+compare(cell, constant)]
	}
}

// MayMatch reports whether rows may pass whose values in a column are NULL or lie between two cells, which may be nil.
func (s Sieve) MayMatch(column int, least, greatest any) bool {
	mayHoldThere := func(c comparison) bool {
		if c.column != column || c.op == plan.IsNull {
			return true
		}
		cell := c.cell()
		return mayHold(c.op, CompareCells(least, cell), CompareCells(greatest, cell))
	}
	failsThere := func(t test) bool { return !slices.ContainsFunc(t, mayHoldThere) }
	return least == nil || !slices.ContainsFunc(s.tests, failsThere)
}

// cell is the constant, for the types whose statistics we trust.
func (c comparison) cell() any {
	if c.constant.Form() == vector.TextForm {
		return c.constant.Texts[0]
	}
	return c.constant.Ints[0]
}

// mayHold takes the lowest and highest that a comparison of the operator's two sides gives.
func mayHold(op plan.Op, low, high int) bool {
	switch op {
	case plan.Equals:
		return low <= 0 && 0 <= high
	case plan.Less:
		return low < 0
	case plan.LessOrEqual:
		return low <= 0
	case plan.Greater:
		return high > 0
	case plan.GreaterOrEqual:
		return high >= 0
	}
	return true
}
