package chart

import (
	"fmt"
	"slices"
	"sort"
)

// gatherSlices keeps the largest positive values, largest first, and joins all the others.
func (c *Chart) gatherSlices(points pass) error {
	var largest []point
	var rest sum
	joined, leftOut := 0, 0
	joinSmallest := func() {
		rest.add(largest[len(largest)-1].y)
		largest, joined = largest[:len(largest)-1], joined+1
	}
	err := points(func(_ int, p point) error {
		if p.isNull() || p.y <= 0 {
			leftOut++
			return nil
		}
		rank := sort.Search(len(largest), func(i int) bool { return largest[i].y < p.y })
		if largest = slices.Insert(largest, rank, p); len(largest) > mostSeries {
			joinSmallest()
		}
		return nil
	})
	if joined > 0 {
		joinSmallest()
	}
	c.series = nil
	names := map[string]bool{}
	for _, p := range largest {
		c.series, names[p.label] = append(c.series, series{name: p.label, points: []point{p}}), true
	}
	if joined > 0 {
		c.series = append(c.series, series{name: fmt.Sprint(joined, " others"), isOthers: true, points: []point{{y: rest.value(), value: sumText(rest.value())}}})
	}
	if leftOut > 0 {
		c.note("The pie leaves out %d row(s) whose value is not positive.", leftOut)
	}
	if len(names) < len(largest) {
		c.note("Each row is a slice of its own; group by %s to join those of one name.", c.xName())
	}
	return err
}
