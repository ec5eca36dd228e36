package orc

import (
	"slices"

	"github.com/gulisql/gulisql/internal/hive/vector"
	"github.com/gulisql/gulisql/internal/store/format/wire"
)

// cursor reads some columns of a stripe. It does no work for the rows that it passes over until it reads a later one.
type cursor struct {
	*stripe
	nodes   []*node // nil for the other columns
	readers []readRows
	absent  func(count int) []bool
	passed  int
	skipped *vector.Batch // takes those rows
	kept    []int         // for its memory
	// pace is how many rows make a batch. Nothing tells the size of a row before it is read, so it starts small.
	pace int
}

func (s *stripe) newCursor(has func(column int) bool) *cursor {
	const firstPace = 8
	nodes, _ := s.columns()
	c := &cursor{stripe: s, nodes: make([]*node, len(nodes)), pace: firstPace}
	for i, n := range nodes {
		if has(i) {
			c.nodes[i] = n
		}
	}
	return c
}

func (c *cursor) newBatch() *vector.Batch {
	batch := &vector.Batch{Columns: make([]*vector.Vector, len(c.nodes))}
	for i, n := range c.nodes {
		if n != nil {
			batch.Columns[i] = vector.New(n.t)
		}
	}
	return batch
}

// read fills its columns, which are empty, with the next rows.
func (c *cursor) read(columns []*vector.Vector, count int) {
	if c.readers == nil {
		c.readers, c.absent = make([]readRows, len(c.nodes)), c.absentRows()
		for i, n := range c.nodes {
			if n != nil {
				c.readers[i] = c.reader(n)
			}
		}
	}
	if c.passed > 0 {
		c.catchUp()
	}
	c.fill(columns, count)
}

func (c *cursor) catchUp() {
	if c.skipped == nil {
		c.skipped = c.newBatch()
	}
	pace := c.pace
	for c.skipping = true; c.passed > 0; c.skipped.Reset() {
		count := min(c.passed, c.pace)
		c.fill(c.skipped.Columns, count)
		c.passed -= count
	}
	c.skipping, c.pace = false, pace // those rows had no strings
}

func (c *cursor) fill(columns []*vector.Vector, count int) {
	const fastestGrowth = 16
	absent := c.absent(count)
	for i, read := range c.readers {
		if read != nil {
			read(columns[i], count, absent)
		}
	}
	filled := vector.Batch{Rows: count, Columns: columns}
	c.pace = min(max(c.pace, fastestGrowth*count), filled.RowsWithin(2*vector.BatchBytes))
}

// read gives the rows that pass the sieve. It reads the tested columns first, and the others only where it must.
func (s *stripe) read(batch *vector.Batch, send func() error) {
	defer s.close()
	early := s.newCursor(func(i int) bool { return batch.Columns[i] != nil && s.sieve.Tests(i) })
	late := s.newCursor(func(i int) bool { return batch.Columns[i] != nil && !s.sieve.Tests(i) })
	tested, leader := early.newBatch(), late
	if slices.ContainsFunc(early.nodes, func(n *node) bool { return n != nil }) {
		leader = early
	}
	var marked []bool
	for left := s.rows; left > 0; left -= len(marked) {
		tested.Reset()
		tested.Rows = min(left, leader.pace)
		if leader == early {
			early.read(tested.Columns, tested.Rows)
		}
		if marked = s.sieve.Mark(marked, tested); s.strike != nil {
			s.strike(marked)
		}
		for next := 0; next < len(marked); {
			rows := nextMarked(marked, next, late.pace)
			late.passed += rows.Start - next
			if next = rows.End; rows.Start < rows.End {
				late.readMarked(batch, tested, rows, marked[rows.Start:rows.End])
				wire.Check(send())
			}
		}
	}
}

// nextMarked is the next range of at most so many rows whose first and last are marked, or an empty one at the end.
func nextMarked(marked []bool, from, most int) vector.Range {
	first := vector.FirstTrue(marked[from:])
	if first < 0 {
		return vector.Range{Start: len(marked), End: len(marked)}
	}
	rows := vector.Range{Start: from + first, End: min(from+first+most, len(marked))}
	for !marked[rows.End-1] {
		rows.End--
	}
	return rows
}

// readMarked fills a batch with the marked ones of the next rows, which are those of a range in the tested columns.
func (c *cursor) readMarked(batch, tested *vector.Batch, rows vector.Range, marked []bool) {
	c.read(batch.Columns, len(marked))
	count := vector.CountTrue(marked)
	if count < len(marked) || !c.sieve.PassesAll() {
		c.kept = vector.PlacesOfTrue(c.kept, marked)
	}
	for i, n := range c.nodes {
		if n != nil && count < len(marked) {
			batch.Columns[i].Keep(c.kept)
		}
		if from := tested.Columns[i]; from != nil {
			batch.Columns[i].CopyRows(from, rows.Start, c.kept)
		}
	}
	batch.Rows = count // only now, since a failure sends the rows that are counted
}
