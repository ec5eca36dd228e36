// Package chart draws a result as SVG.
package chart

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/gulisql/gulisql/internal/compile/syntax"
	"github.com/gulisql/gulisql/internal/hive/types"
	"github.com/gulisql/gulisql/internal/hive/value"
)

// Kinds lists what Spec.Kind may be.
var Kinds = []string{"bar", "line", "pie", "scatter"}

// MostRows is how many rows of a result a chart can use.
const MostRows = 5000

const (
	mostBars   = 120
	mostSeries = 10 // as many as there are colours that can be told apart
)

// Spec says what to draw. Without X it takes the first column, and without Y the first other column of numbers.
type Spec struct {
	Kind                string
	X                   []string // several make one label
	Y                   []string
	Series              string // a column with a value for each series
	Horizontal, Stacked bool
}

// Chart is a result made ready to draw.
type Chart struct {
	Spec
	// Notes say what was left out.
	Notes []string

	labels []string  // along the x axis, or of the slices
	xs     []float64 // in their place, for a scatter
	series []series
}

// series has a value for each label, or NaN.
type series struct {
	name   string
	values []float64
}

// New picks a chart's data from a result.
func New(spec Spec, columns []types.Column, rows [][]any) (*Chart, error) {
	c := &Chart{Spec: spec}
	xs, ys, split, err := c.pickColumns(columns)
	if err != nil {
		return nil, err
	}
	text := func(row []any, i int) string { return value.Printable(value.Text(row[i], columns[i].Type)) }
	places := map[string]int{}
	for _, row := range rows {
		var words []string
		for _, x := range xs {
			words = append(words, text(row, x))
		}
		label := strings.Join(words, " ")
		// Only series share a place; otherwise every row has its own.
		place, known := places[label]
		if !known || split < 0 || spec.Kind == "scatter" {
			place, places[label] = len(c.labels), len(c.labels)
			c.labels, c.xs = append(c.labels, label), append(c.xs, number(row[xs[0]], columns[xs[0]].Type))
		}
		for _, y := range ys {
			name := value.Printable(columns[y].Name)
			if split >= 0 {
				name = text(row, split)
			}
			if !c.put(name, place, number(row[y], columns[y].Type)) {
				return nil, fmt.Errorf("two rows have %s = %s and the series %s; group by both", c.xName(), label, name)
			}
		}
	}
	c.trim()
	return c, nil
}

func (c *Chart) pickColumns(columns []types.Column) (xs, ys []int, split int, err error) {
	var names []string
	for _, column := range columns {
		names = append(names, column.Name)
	}
	find := func(name string, numeric bool) int {
		i := slices.Index(names, strings.ToLower(name))
		if closest := syntax.Suggest(name, names); i < 0 && closest != "" {
			err = fmt.Errorf("the result has no column %s; did you mean %s?", name, closest)
		} else if i < 0 {
			err = fmt.Errorf("the result has no column %s; its columns are %s", name, strings.Join(names, ", "))
		} else if numeric && !columns[i].Type.IsNumeric() {
			err = fmt.Errorf("the column %s is %s, and the chart needs numbers there; cast it", name, columns[i].Type)
		}
		return i
	}
	if split = -1; c.Series != "" {
		split = find(c.Series, false)
	}
	if c.X == nil {
		c.X = names[:1]
	}
	for _, name := range c.X {
		xs = append(xs, find(name, c.Kind == "scatter"))
	}
	for i, column := range columns {
		if c.Y == nil && !slices.Contains(xs, i) && i != split && column.Type.IsNumeric() {
			c.Y = names[i : i+1]
		}
	}
	for _, name := range c.Y {
		ys = append(ys, find(name, true))
	}
	switch {
	case err != nil:
	case ys == nil:
		err = errors.New("the chart needs a column of numbers for y")
	case len(ys) > 1 && split >= 0:
		err = errors.New("a chart takes several y columns or a series column, not both")
	case c.Kind == "scatter" && len(xs) > 1:
		err = errors.New("a scatter has one x column")
	case c.Kind == "pie" && (len(ys) > 1 || split >= 0):
		err = errors.New("a pie has one series; use a stacked bar chart for several")
	}
	return xs, ys, split, err
}

func (c *Chart) xName() string { return strings.Join(c.X, ", ") }

func number(v any, t types.Type) float64 {
	if f, ok := value.Cast(v, t, types.Double).(float64); ok && t.IsNumeric() && !math.IsInf(f, 0) {
		return f
	}
	return math.NaN()
}

// put reports false if the place has a value already.
func (c *Chart) put(name string, place int, v float64) bool {
	i := slices.IndexFunc(c.series, func(s series) bool { return s.name == name })
	if i < 0 {
		i, c.series = len(c.series), append(c.series, series{name: name})
	}
	if i > mostSeries {
		c.series = c.series[:mostSeries+1] // one too many is enough for the note
		return true
	}
	values := padded(c.series[i].values, place+1)
	free := math.IsNaN(values[place])
	values[place], c.series[i].values = v, values
	return free
}

func padded(values []float64, length int) []float64 {
	for len(values) < length {
		values = append(values, math.NaN())
	}
	return values
}

// trim leaves out what cannot be read in one picture.
func (c *Chart) trim() {
	if len(c.series) > mostSeries {
		c.series = c.series[:mostSeries]
		c.Notes = append(c.Notes, fmt.Sprintf("The chart shows the first %d series.", mostSeries))
	}
	most := mostBars
	if !c.Stacked {
		most /= max(1, len(c.series))
	}
	if c.Kind == "bar" && len(c.labels) > most {
		c.Notes = append(c.Notes, fmt.Sprintf("The chart shows the first %d of %d values of %s.", most, len(c.labels), c.xName()))
		c.labels = c.labels[:most]
	}
	for i, s := range c.series {
		c.series[i].values = padded(s.values, len(c.labels))[:len(c.labels)]
	}
	if c.Kind == "pie" && len(c.series) > 0 {
		c.slice()
	}
}

// slice keeps the positive values, largest first, and joins the smallest if they are too many.
func (c *Chart) slice() {
	var parts []series
	for i, v := range c.series[0].values {
		if v > 0 {
			parts = append(parts, series{c.labels[i], []float64{v}})
		}
	}
	if left := len(c.labels) - len(parts); left > 0 {
		c.Notes = append(c.Notes, fmt.Sprintf("The pie leaves out %d row(s) whose value is not positive.", left))
	}
	slices.SortStableFunc(parts, func(a, b series) int { return slices.Compare(b.values, a.values) })
	if len(parts) > mostSeries {
		rest := series{fmt.Sprintf("%d others", len(parts)-mostSeries+1), []float64{0}}
		for _, part := range parts[mostSeries-1:] {
			rest.values[0] += part.values[0]
		}
		parts = append(parts[:mostSeries-1], rest)
	}
	c.series = parts
}

// extent is the lowest and the highest value that is drawn. They are infinite if there is none.
func (c *Chart) extent() (low, high float64) {
	low, high = math.Inf(1), math.Inf(-1)
	for i := range c.labels {
		below, above := 0.0, 0.0
		for _, s := range c.series {
			if i >= len(s.values) || math.IsNaN(s.values[i]) {
				continue
			}
			v := s.values[i]
			if low, high = min(low, v), max(high, v); c.Stacked {
				below, above = below+min(v, 0), above+max(v, 0)
				low, high = min(low, below), max(high, above)
			}
		}
	}
	return low, high
}
