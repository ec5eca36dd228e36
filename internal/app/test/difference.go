package test

import (
	"fmt"
	"slices"
	"strings"

	"github.com/mattn/go-runewidth"

	"github.com/gulisql/gulisql/internal/hive/value"
)

// change is a row that is missing (-), extra (+), or as expected.
type change struct {
	sign  byte
	cells []string
}

// Difference shows how an answer differs from the step's rows.
func (s *Step) Difference(got *Answer) string {
	want := s.expected(got.Columns)
	if got.Columns == nil && got.Lines == nil && len(want) > 0 {
		return "the statement gives no result, and the test expects rows"
	}
	missing, extra := unpaired(want, got.Lines)
	var changes []change
	if s.Mark == unorderedRow {
		changes = slices.Concat(changesOf(missing, got), extras(extra))
	} else {
		changes = inOrder(want, got)
	}
	text := fmt.Sprintf("expected %d row(s), got %d; - is missing, + is not expected\n%s", len(want), len(got.Lines), show(changes, got))
	if len(missing)+len(extra) == 0 {
		text += "\nhint: only the order differs; add ORDER BY, or mark the rows with --~"
	} else if len(got.Columns) > 1 && len(missing) > 0 && !strings.ContainsAny(missing[0], "\t|") {
		text += "\nhint: put a | or a tab between the values of a row"
	}
	return text
}

func changesOf(missing []string, got *Answer) (changes []change) {
	for _, row := range missing {
		cells, _ := cellsOf(row, len(got.Columns))
		for i, cell := range cells {
			cells[i] = withSpacesShown(cell)
		}
		changes = append(changes, change{'-', cells})
	}
	return changes
}

func extras(lines []Line) (changes []change) {
	for _, line := range lines {
		changes = append(changes, change{'+', tableCells(line)})
	}
	return changes
}

// inOrder walks both lists, and after a difference goes on at the nearest pair of rows that match.
func inOrder(want []string, got *Answer) (changes []change) {
	const farthest = 20
	for lines := got.Lines; len(want)+len(lines) > 0; {
		i, j := min(len(want), 1), min(len(lines), 1)
	search:
		for distance := range farthest {
			for a := max(0, distance-len(lines)+1); a <= min(distance, len(want)-1); a++ {
				if rowMatches(want[a], lines[distance-a]) {
					i, j = a, distance-a
					break search
				}
			}
		}
		if changes = append(append(changes, changesOf(want[:i], got)...), extras(lines[:j])...); i+j == 0 {
			changes, i, j = append(changes, change{' ', tableCells(lines[0])}), 1, 1
		}
		want, lines = want[i:], lines[j:]
	}
	return changes
}

// show lists the first changes, each with the rows beside it.
func show(changes []change, got *Answer) string {
	const most = 30
	header := change{sign: ' '}
	for _, column := range got.Columns {
		header.cells = append(header.cells, column.Name)
	}
	shown := []change{header}
	for i, c := range changes {
		near := slices.ContainsFunc(changes[max(0, i-2):min(i+3, len(changes))], func(c change) bool { return c.sign != ' ' })
		if near && len(shown) <= most {
			shown = append(shown, c)
		} else if shown[len(shown)-1].cells != nil {
			shown = append(shown, change{sign: ' '})
		}
	}
	rows := make([][]string, len(shown))
	for i, c := range shown {
		for _, cell := range c.cells {
			rows[i] = append(rows[i], value.Printable(cell))
		}
	}
	lines := aligned(rows)
	for i := range lines {
		if lines[i] = "  " + string(shown[i].sign) + " " + lines[i]; rows[i] == nil {
			lines[i] = "    ..."
		}
	}
	return strings.Join(lines, "\n")
}

// tableCells spells a line's values as they are typed in a table.
func tableCells(line Line) []string {
	cells := strings.Split(line.Text, "\t")
	for i, cell := range cells {
		if line.Columns != nil && isPadded(line.Columns[i]) {
			cells[i] = strings.TrimSpace(cell)
		} else {
			cells[i] = withSpacesShown(cell)
		}
	}
	return cells
}

func withSpacesShown(cell string) string {
	if needsQuotes(cell) {
		return `"` + cell + `"`
	}
	return cell
}

func aligned(rows [][]string) (lines []string) {
	const widest = 40
	widths := map[int]int{}
	for _, cells := range rows {
		for i, cell := range cells {
			cells[i] = strings.ReplaceAll(cell, "|", `\|`)
			widths[i] = max(widths[i], min(runewidth.StringWidth(cells[i]), widest))
		}
	}
	for _, cells := range rows {
		line := "|"
		for i, cell := range cells {
			line += " " + runewidth.FillRight(cell, widths[i]) + " |"
		}
		lines = append(lines, line)
	}
	return lines
}
