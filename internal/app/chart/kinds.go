package chart

import (
	"math"
	"slices"
	"strings"

	"github.com/go-analyze/charts"
	"github.com/go-analyze/charts/chartdraw"

	"github.com/gulisql/gulisql/internal/hive/value"
)

const (
	plotHeight = 280
	axisRoom   = 80 // beside the plot, for the values and the margins
)

func (c *Chart) barOptions(values scale) charts.BarChartOption {
	options := charts.BarChartOption{
		Theme: theme(), Legend: noLegend, StackSeries: &c.Stacked, ValueAxis: []charts.ValueAxisOption{values.axis()},
		CategoryAxis: charts.CategoryAxisOption{Labels: standIns(len(c.labels)), LabelCount: len(c.labels), LabelFontStyle: font},
	}
	for _, s := range c.series {
		options.SeriesList = append(options.SeriesList, charts.BarSeries{Name: s.name, Values: withNulls(s.values)})
	}
	return options
}

// bars lie down if they are asked to, or if their labels do not fit under them.
func (c *Chart) bars(width int) (string, int, error) {
	slot := (width-axisRoom)/len(c.labels) - 6
	longWord := slices.ContainsFunc(strings.Fields(strings.Join(c.labels, " ")), func(word string) bool { return textWidth(word) > slot })
	_, lines := block(c.labels, slot)
	if c.Horizontal || longWord || lines > 2 || slot < 24 {
		return c.lyingBars(width)
	}
	low, high := c.extent()
	options := c.barOptions(newScale(min(low, 0), max(high, 0), 5))
	options.Padding = charts.NewBox(8, 14, 8, 6+(lines-1)*lineHeight)
	if len(c.labels) < 4 {
		options.BarSize = 0.15 * float64(len(c.labels))
	}
	height := plotHeight + options.Padding.Bottom
	p := newPainter(width, height)
	svg, err := finish(p, p.BarChart(options))
	return labelsBelow(svg, width, c.labels, slot), height, err
}

func (c *Chart) lyingBars(width int) (string, int, error) {
	const standInWidth, barThickness, axisHeight = 24, 12, 44
	room := width * 2 / 5
	widest, lines := block(c.labels, room)
	row := max(lines*lineHeight+10, 28)
	if !c.Stacked {
		row = max(row, len(c.series)*(barThickness+3)+14)
	}
	low, high := c.extent()
	options := c.barOptions(newScale(min(low, 0), max(high, 0), max(2, (width-widest)/110)))
	options.Horizontal, options.Padding = true, charts.NewBox(max(0, widest-standInWidth+8), 4, 36, 6)
	// The library starts at the bottom, and a ranking is read from the top.
	slices.Reverse(options.CategoryAxis.Labels)
	for _, s := range options.SeriesList {
		slices.Reverse(s.Values)
	}
	if len(c.series) == 1 && low >= 0 {
		options.SeriesList[0].Label = charts.SeriesLabel{Show: charts.Ptr(true), ValueFormatter: short, FontStyle: font}
		options.Padding.Right = 50
	}
	height := len(c.labels)*row + axisHeight
	p := newPainter(width, height)
	svg, err := finish(p, p.BarChart(options))
	return replaceStandIns(svg, func(i, y int) string {
		lines := wrap(c.labels[i], room)
		return textAt(widest+2, y-(len(lines)-1)*lineHeight/2-1, "end", lines...)
	}), height, err
}

func (c *Chart) lines(width int) (string, int, error) {
	room := max((width-axisRoom)/len(c.labels)-8, 90)
	_, lines := block(c.labels, room)
	low, high := c.extent()
	options := charts.LineChartOption{
		Theme: theme(), Legend: noLegend, StackSeries: &c.Stacked, LineStrokeWidth: 2, Padding: charts.NewBox(8, 14, 12, 6+(lines-1)*lineHeight),
		YAxis: []charts.YAxisOption{newScale(low, high, 5).axis()},
		XAxis: charts.XAxisOption{
			Labels: standIns(len(c.labels)), LabelFontStyle: font, BoundaryGap: charts.Ptr(true),
			LabelCount: 2,
		},
	}
	options.Symbol = charts.Symbol{Shape: charts.SymbolDot, Size: max(1, min(3, float64(width)/float64(3*len(c.labels))))}
	for _, s := range c.series {
		options.SeriesList = append(options.SeriesList, charts.LineSeries{Name: s.name, Values: withNulls(s.values)})
	}
	height := plotHeight + options.Padding.Bottom
	p := newPainter(width, height)
	svg, err := finish(p, p.LineChart(options))
	return labelsBelow(svg, width, c.labels, room), height, err
}

func (c *Chart) pie(width int) (string, int, error) {
	options := charts.PieChartOption{Theme: theme(), Legend: noLegend, Radius: "48%", Padding: charts.NewBox(8, 8, 8, 8)}
	for _, s := range c.series {
		options.SeriesList = append(options.SeriesList, charts.PieSeries{Name: s.name, Value: s.values[0], Label: charts.SeriesLabel{Show: charts.Ptr(false)}})
	}
	p := newPainter(width, plotHeight)
	svg, err := finish(p, p.PieChart(options))
	return svg, plotHeight, err
}

// scatter uses the library's lower layer, the only one with numbers along x.
func (c *Chart) scatter(width int) (string, int, error) {
	const height = plotHeight + 40
	text := chartdraw.Style{FontStyle: font, StrokeColor: gridColor}
	clear := chartdraw.Style{FillColor: charts.ColorTransparent, StrokeColor: charts.ColorTransparent}
	graph := chartdraw.Chart{Width: width, Height: height, Background: clear, Canvas: clear, YAxis: chartdraw.HideYAxis()}
	graph.Background.Padding = charts.NewBox(16, 14, 16, 28)
	left, right := math.Inf(1), math.Inf(-1)
	for i, s := range c.series {
		points := chartdraw.ContinuousSeries{Style: chartdraw.Style{StrokeWidth: chartdraw.Disabled, DotWidth: 3, DotColor: charts.ParseColor(palette[i]).WithAlpha(170)}}
		points.YAxis = chartdraw.YAxisSecondary // the one on the left
		for place, y := range s.values {
			if x := c.xs[place]; !math.IsNaN(x) && !math.IsNaN(y) {
				points.XValues, points.YValues, left, right = append(points.XValues, x), append(points.YValues, y), min(left, x), max(right, x)
			}
		}
		if points.XValues != nil {
			graph.Series = append(graph.Series, points)
		}
	}
	if graph.Series == nil {
		return "<svg>" + textAt(width/2, 44, "middle", "Nothing to draw"), 80, nil
	}
	low, high := c.extent()
	graph.XAxis = chartdraw.XAxis{Style: text, Ticks: newScale(left, right, max(2, width/120)).marks()}
	ys := newScale(low, high, 5)
	graph.YAxis.Ticks = ys.marks() // the library takes the range of both sides from these
	graph.YAxisSecondary = chartdraw.YAxis{
		Style: text, Ticks: ys.marks(), GridMajorStyle: chartdraw.Style{StrokeColor: gridColor, StrokeWidth: 1},
		GridMinorStyle: chartdraw.Style{StrokeColor: gridColor, StrokeWidth: 1},
	}
	var svg strings.Builder
	err := graph.Render(chartdraw.SVG, &svg)
	return strings.TrimSuffix(svg.String(), "</svg>") + textAt(width/2, height-6, "middle", value.Printable(c.xName())), height, err
}

func (s scale) marks() (ticks []chartdraw.Tick) {
	for i := range s.ticks() {
		v := s.low + float64(i)*s.step
		ticks = append(ticks, chartdraw.Tick{Value: v, Label: s.label(v)})
	}
	return ticks
}
