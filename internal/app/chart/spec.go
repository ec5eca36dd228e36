package chart

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/gulisql/gulisql/internal/compile/syntax"
	"github.com/gulisql/gulisql/internal/hive/types"
	"github.com/gulisql/gulisql/internal/hive/value"
)

// Kinds lists what Spec.Kind may be.
var Kinds = []string{"bar", "line", "pie", "scatter"}

// Spec says what to draw. Without X it takes the first column, and without Y the first other column of numbers.
type Spec struct {
	Kind                string
	X                   []string // several make one label
	Y                   []string
	Series              string // a column with a value for each series
	Horizontal, Stacked bool
}

func (s *Spec) xName() string { return value.Printable(strings.Join(s.X, ", ")) }
func (s *Spec) yName() string { return value.Printable(strings.Join(s.Y, ", ")) }

// pickColumns fills in X and Y, and finds the columns. Without a series column, split is negative.
func (s *Spec) pickColumns(columns []types.Column) (xs, ys []int, split int, err error) {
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
	if split = -1; s.Series != "" {
		split = find(s.Series, false)
	}
	if s.X == nil {
		s.X = names[:1]
	}
	for _, name := range s.X {
		xs = append(xs, find(name, false))
	}
	for i, column := range columns {
		if s.Y == nil && !slices.Contains(xs, i) && i != split && column.Type.IsNumeric() {
			s.Y = names[i : i+1]
		}
	}
	for _, name := range s.Y {
		ys = append(ys, find(name, true))
	}
	switch {
	case err != nil:
	case ys == nil:
		err = errors.New("the chart needs a column of numbers for y")
	case len(ys) > 1 && split >= 0:
		err = errors.New("a chart takes several y columns or a series column, not both")
	case s.Kind == "scatter" && len(xs) > 1:
		err = errors.New("a scatter has one x column")
	case s.Kind == "pie" && (len(ys) > 1 || split >= 0):
		err = errors.New("a pie has one series; use a stacked bar chart for several")
	}
	return xs, ys, split, err
}
