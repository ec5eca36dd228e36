package shell

import (
	"context"
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/mattn/go-runewidth"

	"github.com/gulisql/gulisql/internal/hive/types"
	"github.com/gulisql/gulisql/internal/hive/value"
)

const chartRows = 50

// chart takes the first column of numbers after the first column for the bars, and the columns before it for the labels.
func (s *shell) chart(_ context.Context, args []string) error {
	result := s.results
	if len(result.rows) == 0 {
		return errors.New("there is no result with rows to draw; run a query first")
	}
	isNumber := func(c types.Column) bool { return c.Type.IsNumeric() }
	bars := 1 + slices.IndexFunc(result.columns[1:], isNumber)
	labels := []int{}
	for i := range bars {
		labels = append(labels, i)
	}
	for n, name := range args[1:] {
		i := slices.IndexFunc(result.columns, func(c types.Column) bool { return strings.EqualFold(c.Name, name) })
		if i < 0 {
			return fmt.Errorf("the last result has no column %s", name)
		} else if n == len(args)-2 && (n == 1 || isNumber(result.columns[i])) {
			bars, labels = i, slices.DeleteFunc(labels, func(label int) bool { return label == i })
		} else {
			labels = []int{i}
		}
	}
	if !isNumber(result.columns[bars]) {
		return errors.New("the bars need a column of numbers")
	}
	width := 80
	if s.Screen.Width != nil {
		width = s.Screen.Width()
	}
	s.drawBars(result, labels, bars, width)
	if result.total > len(result.rows) {
		fmt.Fprintf(s.Stderr, "The first %d of %d rows.\n", len(result.rows), result.total)
	}
	return nil
}

func (s *shell) drawBars(result recorder, labelColumns []int, column, width int) {
	t := result.columns[column].Type
	var labels []string
	var sizes []float64
	labelWidth, numberWidth, lowest, highest := 0, 0, 0.0, 0.0
	for _, row := range result.rows {
		var words []string
		for _, i := range labelColumns {
			words = append(words, value.Printable(value.Text(row[i], result.columns[i].Type)))
		}
		label := runewidth.Truncate(strings.Join(words, " "), width/3, "…")
		size, _ := value.Cast(row[column], t, types.Double).(float64)
		if math.IsNaN(size) || math.IsInf(size, 0) {
			size = 0
		}
		labels, sizes, lowest, highest = append(labels, label), append(sizes, size), min(lowest, size), max(highest, size)
		labelWidth, numberWidth = max(labelWidth, runewidth.StringWidth(label)), max(numberWidth, len(value.Text(row[column], t)))
	}
	room := float64(max(1, width-labelWidth-numberWidth-6) / runewidth.RuneWidth('█'))
	cells := func(size float64) float64 {
		return size / max(highest/2-lowest/2, math.SmallestNonzeroFloat64) / 2 * room
	}
	for i, size := range sizes {
		// Bars below zero grow to the left of where the others start.
		zero, eighths := int(math.Round(cells(-lowest))), int(math.Round(8*cells(size)))
		bar := strings.Repeat(" ", zero) + strings.Repeat("█", max(0, eighths)/8) + strings.TrimSpace(string([]rune(" ▏▎▍▌▋▊▉")[max(0, eighths)%8]))
		if size < 0 {
			length := min(zero, int(math.Round(cells(-size))))
			bar = strings.Repeat(" ", zero-length) + strings.Repeat("█", length)
		}
		if s.Screen.Color {
			bar = s.paint(cyan, bar)
		}
		fmt.Fprintf(s.Stdout, "%s  %*s  %s\n", runewidth.FillRight(labels[i], labelWidth), numberWidth, value.Text(result.rows[i][column], t), bar)
	}
}
