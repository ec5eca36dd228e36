package test

import (
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/gulisql/gulisql/internal/hive/lazy"
	"github.com/gulisql/gulisql/internal/hive/types"
	"github.com/gulisql/gulisql/internal/hive/value"
)

// MatchesExactly reports whether the answer is the step's rows, to the letter.
func (s *Step) MatchesExactly(got *Answer) bool {
	if s.Mark == unorderedRow {
		return slices.Equal(slices.Sorted(slices.Values(got.texts())), slices.Sorted(slices.Values(s.Rows)))
	}
	return slices.Equal(got.texts(), s.Rows)
}

// Matches also takes rows that are typed as a table, and doubles that differ in their last digits.
func (s *Step) Matches(got *Answer) bool {
	want := s.expected(got.Columns)
	switch {
	case s.MatchesExactly(got):
		return true
	case s.Mark == unorderedRow:
		missing, extra := unpaired(want, got.Lines)
		return len(missing)+len(extra) == 0
	}
	return slices.EqualFunc(want, got.Lines, rowMatches)
}

var (
	border    = lazy.Regexp(`^\s*\+(?:[-=]+\+)+\s*$`)
	underline = lazy.Regexp(`^[-+|:= ]*-[-+|:= ]*$`)
)

// expected leaves out a table's borders, and its header if that has the columns' names and a line under it.
func (s *Step) expected(columns []types.Column) (rows []string) {
	isName := func(cell string, column types.Column) bool {
		return strings.EqualFold(cell, column.Name) || strings.HasSuffix(strings.ToLower(cell), "."+column.Name)
	}
	framed, headed := len(s.Rows) > 0 && border().MatchString(s.Rows[0]), false
	for i := 0; i < len(s.Rows); i++ {
		switch cells, _ := cellsOf(s.Rows[i], len(columns)); {
		case framed && border().MatchString(s.Rows[i]):
		case rows == nil && !headed && i+1 < len(s.Rows) && underline().MatchString(s.Rows[i+1]) && slices.EqualFunc(cells, columns, isName):
			i, headed = i+1, true
		default:
			rows = append(rows, s.Rows[i])
		}
	}
	return rows
}

var tableCell = lazy.Regexp(`(?:\\\||[^|])*\|`)

// cellsOf cuts an expected row at its tabs, or else as a row of a table.
func cellsOf(row string, columns int) (cells []string, inTable bool) {
	trimmed := strings.TrimSpace(row)
	framed := len(trimmed) > 1 && trimmed[0] == '|' && strings.HasSuffix(trimmed, "|")
	if !framed && (strings.Contains(row, "\t") || columns < 2 || !strings.Contains(row, "|")) {
		return strings.Split(row, "\t"), false
	} else if framed {
		trimmed = trimmed[1 : len(trimmed)-1]
	}
	for _, cell := range tableCell().FindAllString(trimmed+" |", -1) {
		cells = append(cells, strings.ReplaceAll(strings.TrimSpace(cell[:len(cell)-1]), `\|`, "|"))
	}
	return cells, true
}

func rowMatches(row string, line Line) bool {
	if row == line.Text {
		return true
	}
	got := strings.Split(line.Text, "\t")
	want, inTable := cellsOf(row, len(got))
	if len(want) != len(got) {
		return false
	}
	for i := range got {
		column := types.Column{Type: types.String}
		if line.Columns != nil {
			column = line.Columns[i]
		}
		quoted := inTable && want[i] == `"`+got[i]+`"` && needsQuotes(got[i])
		if want[i] != got[i] && !quoted && (!isPadded(column) || strings.TrimSpace(want[i]) != strings.TrimSpace(got[i])) && !numbersMatch(want[i], got[i], column.Type) {
			return false
		}
	}
	return true
}

func needsQuotes(cell string) bool { return strings.TrimSpace(cell) != cell }

// isPadded is true of a char, and of the columns of DESCRIBE and SHOW COLUMNS.
func isPadded(column types.Column) bool {
	return column.Type.Kind == types.KindChar || column.Qualified == "" && slices.Contains([]string{"col_name", "data_type", "comment", "field"}, column.Name)
}

// nestedPart is a string, a number with a fraction, a whole number, or any other character.
var nestedPart = lazy.Regexp(`(?s)"(?:\\.|[^"\\])*"|~?-?\d+(?:\.\d+(?:E-?\d+)?)?|.`)

func numbersMatch(want, got string, t types.Type) bool {
	if !t.IsPrimitive() {
		inner := types.Double
		if !t.Contains(types.KindDouble) {
			inner = types.Float
		}
		// The text does not tell a decimal, which must be exact, from a double.
		return t.Contains(inner.Kind) && !t.Contains(types.KindDecimal) && slices.EqualFunc(nestedPart().FindAllString(want, -1), nestedPart().FindAllString(got, -1), func(a, b string) bool {
			return a == b || strings.Contains(b, ".") && numbersMatch(a, b, inner)
		})
	}
	digits, rounded := strings.CutPrefix(want, "~")
	a, isNumber := value.ParseDecimal(digits)
	x, errX := strconv.ParseFloat(digits, 64)
	y, errY := strconv.ParseFloat(got, 64)
	switch {
	case errX != nil || errY != nil || !t.IsNumeric() || math.IsInf(x, 0) || math.IsInf(y, 0):
		return false
	case rounded:
		mantissa, exponent, _ := strings.Cut(strings.ToUpper(digits), "E")
		_, fraction, _ := strings.Cut(mantissa, ".")
		power, _ := strconv.Atoi(exponent)
		return math.Abs(x-y) <= 0.5000001*math.Pow10(power-len(fraction))
	case t.Kind == types.KindDouble:
		return math.Abs(x-y) <= 1e-12*math.Abs(y)
	case t.Kind == types.KindFloat:
		return math.Abs(x-y) <= 1e-6*math.Abs(y)
	}
	b, _ := value.ParseDecimal(got)
	return t.Kind == types.KindDecimal && isNumber && a.Equal(b)
}

// unpaired gives each expected row a line of its own, and returns what is left of both.
func unpaired(want []string, got []Line) (missing []string, extra []Line) {
	same := map[string]int{}
	for _, row := range want {
		same[row]++
	}
	for _, line := range got {
		if same[line.Text] > 0 {
			same[line.Text]--
		} else {
			extra = append(extra, line)
		}
	}
	// A rounded row takes its line last, as it may fit another's.
	rest := slices.Clone(want)
	slices.SortStableFunc(rest, func(a, b string) int { return strings.Count(a, "~") - strings.Count(b, "~") })
	for _, row := range rest {
		if same[row] == 0 {
			continue
		}
		same[row]--
		if i := slices.IndexFunc(extra, func(line Line) bool { return rowMatches(row, line) }); i >= 0 {
			extra = slices.Delete(extra, i, i+1)
		} else {
			missing = append(missing, row)
		}
	}
	return missing, extra
}
