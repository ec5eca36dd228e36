package chart

import (
	"fmt"
	"html"
	"math"
	"regexp"
	"strconv"
	"strings"

	"github.com/go-analyze/charts"
)

var palette = strings.Fields("#3f7fd6 #ec8b3c #3fa87a #d9596b #8f72d1 #35a9c4 #c9a227 #c96fb4 #7a9a3c #8a93a3")

// The library draws text and lines in these two colours, which then give way to the page's own, light or dark.
var inkColor, gridColor = charts.ColorRGB(1, 2, 3), charts.ColorRGB(4, 5, 6)

func theme() charts.ColorPalette {
	options := charts.ThemeOption{AxisStrokeColor: gridColor, AxisSplitLineColor: gridColor, TextColor: inkColor, BackgroundColor: charts.ColorTransparent}
	for _, color := range palette {
		options.SeriesColors = append(options.SeriesColors, charts.ParseColor(color))
	}
	return charts.MakeTheme(options)
}

var (
	libraryText = regexp.MustCompile(`(<text x="-?\d+" y="-?\d+") style="[^"]*"`)
	pageColors  = strings.NewReplacer("rgb(4,5,6)", "rgba(128,136,150,0.3)", "rgb(1,2,3)", "currentColor")
)

// SVG draws the chart that many pixels wide. Text takes the colour of the page around it, unless the picture stands alone.
func (c *Chart) SVG(width int, alone bool) (string, error) {
	legend, top := c.legend(width)
	body, height := textAt(width/2, 44, "middle", "Nothing to draw"), 80
	if low, high := c.extent(); low <= high {
		draw := map[string]func(width int) (string, int, error){"bar": c.bars, "line": c.lines, "pie": c.pie, "scatter": c.scatter}[c.Kind]
		var err error
		if body, height, err = draw(width); err != nil {
			return "", fmt.Errorf("the chart cannot be drawn: %w", err)
		}
		body = strings.TrimSuffix(body[strings.IndexByte(body, '>')+1:], "</svg>")
		body = pageColors.Replace(libraryText.ReplaceAllString(body, `$1 fill="currentColor"`))
	}
	ground := ""
	if alone {
		ground = `<style>svg{color:#24292f}</style><rect width="100%" height="100%" fill="#fff"/>`
	}
	return fmt.Sprintf(`<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 %d %d" width="%[1]d" height="%[2]d" role="img" aria-label="%s" `+
		`font-family="system-ui,sans-serif" font-size="%d">%s%s<g transform="translate(0 %d)">%s</g></svg>`,
		width, top+height, html.EscapeString(c.Description()), fontSize, ground, legend, top, body), nil
}

// Description says in words what the chart shows.
func (c *Chart) Description() string {
	return fmt.Sprintf("%s chart of %s by %s", c.Kind, strings.Join(c.Y, ", "), c.xName())
}

// legend flows the series' names over as many rows as they need. A pie's carries the values.
func (c *Chart) legend(width int) (svg string, height int) {
	const swatch, gap = 16, 18
	total := 0.0
	for _, s := range c.series {
		total += s.values[0]
	}
	x, y := 4, 4
	for i, s := range c.series {
		name := s.name
		if c.Kind == "pie" {
			name += fmt.Sprintf(": %s (%.1f%%)", short(s.values[0]), 100*s.values[0]/total)
		}
		lines := wrap(name, width-swatch-8)
		widest, _ := block(lines, width)
		if x > 4 && x+swatch+widest > width {
			x, y = 4, height
		}
		svg += fmt.Sprintf(`<rect x="%d" y="%d" width="11" height="11" rx="2" fill="%s"/>`, x, y+2, palette[i]) + textAt(x+swatch, y+12, "start", lines...)
		x, height = x+swatch+widest+gap, max(height, y+max(1, len(lines))*lineHeight+4)
	}
	return svg, height
}

func newPainter(width, height int) *charts.Painter {
	return charts.NewPainter(charts.PainterOptions{OutputFormat: charts.ChartOutputSVG, Width: width, Height: height, Theme: theme()})
}

func finish(p *charts.Painter, drawErr error) (string, error) {
	if drawErr != nil {
		return "", drawErr
	}
	svg, err := p.Bytes()
	return string(svg), err
}

// The library takes sizes in points.
var (
	font     = charts.FontStyle{FontSize: 11, FontColor: inkColor}
	noLegend = charts.LegendOption{Show: charts.Ptr(false)}
)

func (s scale) axis() charts.ValueAxisOption {
	return charts.ValueAxisOption{Min: &s.low, Max: &s.high, LabelCount: s.ticks(), ValueFormatter: s.label, LabelFontStyle: font, SplitLineShow: charts.Ptr(true)}
}

func withNulls(values []float64) []float64 {
	marked := make([]float64, len(values))
	for i, v := range values {
		if marked[i] = v; math.IsNaN(v) {
			marked[i] = charts.GetNullValue()
		}
	}
	return marked
}

// The library neither wraps a label nor measures Chinese, so it gets a numbered stand-in for each, which tells us its place.
func standIns(count int) []string {
	names := make([]string, count)
	for i := range names {
		names[i] = fmt.Sprint("#", i)
	}
	return names
}

var (
	standIn  = regexp.MustCompile(`<text x="-?\d+" y="(-?\d+)"[^>]*>#(\d+)</text>`)
	gridLine = regexp.MustCompile(`<path d="M (\d+) \d+\sL (\d+) \d+" style="[^"]*rgb\(4,5,6\)`)
)

func replaceStandIns(svg string, label func(i, y int) string) string {
	return standIn.ReplaceAllStringFunc(svg, func(found string) string {
		parts := standIn.FindStringSubmatch(found)
		y, _ := strconv.Atoi(parts[1])
		i, _ := strconv.Atoi(parts[2])
		return label(i, y)
	})
}

// labelsBelow writes the labels under their places in the plot, and passes over one that would touch the one before.
func labelsBelow(svg string, width int, labels []string, room int) string {
	left, right, baseline := width, 0, 0
	for _, ends := range gridLine.FindAllStringSubmatch(svg, -1) {
		start, _ := strconv.Atoi(ends[1])
		end, _ := strconv.Atoi(ends[2])
		if end-start > right-left {
			left, right = start, end
		}
	}
	svg = strings.TrimSuffix(replaceStandIns(svg, func(_, y int) string { baseline = y; return "" }), "</svg>")
	free, gap := 0, 4
	if widest, _ := block(labels, room); widest+gap > (right-left)/len(labels) {
		gap = 24
	}
	for i, label := range labels {
		lines := wrap(label, room)
		widest, _ := block(lines, room)
		middle := left + (2*i+1)*(right-left)/(2*len(labels))
		if middle-widest/2 >= free && middle+widest/2 < width {
			free, svg = middle+widest/2+gap, svg+textAt(middle, baseline, "middle", lines...)
		}
	}
	return svg
}
