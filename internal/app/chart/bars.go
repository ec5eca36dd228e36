package chart

import "fmt"

// bar is a point as a stretch of the value axis. Bars in one lane lie end to end.
type bar struct {
	point
	series   int
	lane     int
	from, to float64
}

// barEnd is the label past a bar or a stack.
type barEnd struct {
	lane       int
	at         float64
	text       string
	isNegative bool
}

// barGroup is all that stands at one place.
type barGroup struct {
	bars  []bar
	ends  []barEnd
	total sum
}

// barLayout does not depend on whether the bars stand or lie.
type barLayout struct {
	groups []barGroup
	lanes  int
	values extent
	// The widest labels past the positive and the negative ends.
	widestAbove, widestBelow float64
}

func (c *Chart) isStack() bool { return c.Stacked && len(c.series) > 1 }

func (c *Chart) layBars() barLayout {
	l := barLayout{groups: make([]barGroup, len(c.places)), lanes: len(c.series)}
	if c.isStack() {
		l.lanes = 1
	}
	for i, s := range c.series {
		for _, p := range s.points {
			l.groups[p.place].add(bar{point: p, series: i, lane: i % l.lanes})
		}
	}
	for _, g := range l.groups {
		for _, end := range g.ends {
			if l.values = l.values.with(end.at); end.isNegative {
				l.widestBelow = max(l.widestBelow, textWidth(end.text)+6)
			} else {
				l.widestAbove = max(l.widestAbove, textWidth(end.text)+6)
			}
		}
	}
	return l
}

// add puts a bar at the end of its lane, on its side of zero.
func (g *barGroup) add(b bar) {
	at := 0
	for at < len(g.ends) && (g.ends[at].lane != b.lane || g.ends[at].isNegative != (b.y < 0)) {
		at++
	}
	if at == len(g.ends) {
		g.ends = append(g.ends, barEnd{lane: b.lane, isNegative: b.y < 0})
	}
	end := &g.ends[at]
	b.from, b.to = end.at, end.at+b.y
	end.at, end.text, g.bars = b.to, short(b.to), append(g.bars, b)
	g.total.add(b.y)
}

// drawBar labels a part of a stack inside, if it has room.
func (c *Chart) drawBar(cv *canvas, g barGroup, b bar, area box) {
	s := c.series[b.series]
	hoverText := c.hoverText(s, b.point)
	if c.isStack() {
		hoverText += fmt.Sprintf(" (total %s)", sumText(g.total.value()))
	}
	cv.mark("rect", fmt.Sprintf(`%s fill="%s"`, area.attributes(), cv.fill(s.style)), hoverText)
	x, y := area.middle()
	if spot := valueBox(x, y, short(b.y)); c.isStack() && len(g.bars) > 1 && spot.left > area.left+3 && spot.top > area.top+1 {
		cv.value(short(b.y), spot)
	}
}

// stretch orders two pixels, and keeps them far enough apart to see and to hover on.
func stretch(from, to float64) (low, high float64) {
	low, high = min(from, to), max(from, to)
	missing := max(0, 1-(high-low))
	return low - missing/2, high + missing/2
}
