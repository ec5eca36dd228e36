package chart

import "fmt"

const swatchRoom = 30

// drawLegend flows the series' names over as many rows as they need. The axis already names a lone y column.
func (c *Chart) drawLegend(cv *canvas) {
	if len(c.series) == 1 && c.Series == "" {
		return
	}
	x, top := 2.0, cv.height
	for _, s := range c.series {
		lines := wrap(s.name, cv.width-swatchRoom-4)
		width := swatchRoom + textWidth(lines...)
		if x > 2 && x+width > cv.width {
			x, top = 2, cv.height
		}
		c.drawLegendEntry(cv, s.style, x, top, lines)
		x += width + 14
	}
	cv.height += 4
}

func (c *Chart) drawLegendEntry(cv *canvas, s style, left, top float64, lines []string) {
	x, y := left+12, top+lineHeight/2.0
	if c.Kind == "line" {
		fmt.Fprintf(&cv.shapes, `<path d="M%.1f %.1fh26" %s/>`, x-13, y, s.stroke())
	}
	if c.Kind == "line" || c.Kind == "scatter" {
		fmt.Fprintf(&cv.shapes, `<path %s/>`, s.marker(x, y))
	} else {
		fmt.Fprintf(&cv.shapes, `<rect %s rx="2" fill="%s"/>`, boxAround(x, y, 24, 14).attributes(), cv.fill(s))
	}
	cv.text("legend", "start", left+swatchRoom, top, lines...)
	cv.height = max(cv.height, top+max(lineHeight, textHeight(lines))+5)
}
