package chart

import (
	"math"
	"strconv"
	"strings"
	"time"

	"github.com/gulisql/gulisql/internal/hive/types"
)

// axis says what the values along x are.
type axis int

const (
	textAxis   axis = iota // evenly spaced
	numberAxis             // to scale
	timeAxis               // to scale, in seconds since 1970
)

// position is NaN for a label that has no place on a scale.
func (a axis) position(label string) float64 {
	switch a {
	case numberAxis:
		if x, err := strconv.ParseFloat(label, 64); err == nil && isDrawable(x) {
			return x
		}
	case timeAxis:
		if t, ok := parseTime(label); ok {
			return float64(t.Unix()) + float64(t.Nanosecond())/1e9
		}
	}
	return math.NaN()
}

// isDrawable leaves room to add values up.
func isDrawable(v float64) bool { return math.Abs(v) < 1e290 }

var (
	timeLayouts = []string{
		"2006-1-2", "2006-1-2 15:04:05", "2006-1-2T15:04:05", time.RFC3339, "2006-1-2 15:04", "2006-1-2 15", "2006-01", "2006/1/2", "2006/1/2 15:04:05",
	}
	digitLayouts = []string{"20060102", "2006010215", "200601"}
)

func parseTime(text string) (time.Time, bool) {
	layouts := timeLayouts
	if !strings.ContainsAny(text, "-/") {
		// Digits from other centuries are more likely an id.
		if layouts = digitLayouts; !strings.HasPrefix(text, "19") && !strings.HasPrefix(text, "20") {
			return time.Time{}, false
		}
	}
	for _, layout := range layouts {
		if t, err := time.Parse(layout, text); err == nil {
			return t, true
		}
	}
	return time.Time{}, false
}

// axisGuess finds the axis of a column, which for strings and whole numbers depends on whether all of them are dates.
type axisGuess struct {
	byType              axis
	mayBeDates, hasDate bool
}

func newAxisGuess(t types.Type, kind string) axisGuess {
	switch {
	case t.IsTime():
		return axisGuess{byType: timeAxis}
	case t.IsNumeric():
		return axisGuess{byType: numberAxis, mayBeDates: t.IsInteger() && kind != "scatter"}
	}
	return axisGuess{mayBeDates: t.IsText()}
}

func (g *axisGuess) see(label string) {
	if g.mayBeDates && label != "" {
		_, g.hasDate = parseTime(label)
		g.mayBeDates = g.hasDate && (g.byType == textAxis || len(label) == len("20060102"))
	}
}

func (g *axisGuess) axis() axis {
	if g.mayBeDates && g.hasDate {
		return timeAxis
	}
	return g.byType
}
