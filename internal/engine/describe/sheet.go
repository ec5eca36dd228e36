package describe

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/gulisql/gulisql/internal/hive/types"
	"github.com/gulisql/gulisql/internal/hive/vector"
)

// sheet collects the rows of a result.
type sheet struct {
	cells    [][]string
	asServer bool
}

func sheetOf(firstRow ...string) *sheet { return &sheet{cells: [][]string{firstRow}} }

func (s *sheet) add(cells ...string) { s.cells = append(s.cells, cells) }

// addColumn adds the row of a column, which only the command line pads.
func (s *sheet) addColumn(name, typeName, comment string) {
	if s.asServer {
		s.add(name, typeName, strings.ReplaceAll(comment, "\n", `\n`))
	} else {
		s.addPadded(name, typeName, comment)
	}
}

// addPadded adds a row whose cells are padded. Further lines of its last cell get rows of their own.
func (s *sheet) addPadded(cells ...string) {
	last := len(cells) - 1
	for line := range strings.SplitSeq(cells[last], "\n") {
		row := make([]string, len(cells))
		for i, cell := range append(cells[:last], line) {
			row[i] = pad(cell)
		}
		s.add(row...)
		clear(cells)
	}
}

// rows gives short rows their missing cells: NULL, which the command line shows as a space.
func (s *sheet) rows(names ...string) vector.Rows {
	columns := make([]types.Column, len(names))
	for i, name := range names {
		columns[i] = types.Column{Name: name, Type: types.String}
	}
	rows := make([][]any, len(s.cells))
	for i, cells := range s.cells {
		rows[i] = make([]any, len(names))
		for j := range names {
			if j < len(cells) {
				rows[i][j] = cells[j]
			} else if !s.asServer {
				rows[i][j] = " "
			}
		}
	}
	return vector.FromRows(columns, rows)
}

func pad(text string) string { return fmt.Sprintf("%-20s", text) }

// bracketed spells a list as Java does.
func bracketed(items []string) string { return "[" + strings.Join(items, ", ") + "]" }

// braced spells a map as Java does, in the order of its keys.
func braced(properties map[string]string) string {
	return "{" + strings.Join(pairs(properties, func(key, text string) string { return key + "=" + text }), ", ") + "}"
}

func pairs(properties map[string]string, spell func(key, text string) string) (spelled []string) {
	for _, key := range slices.Sorted(maps.Keys(properties)) {
		spelled = append(spelled, spell(key, properties[key]))
	}
	return spelled
}

func each[T any](items []T, spell func(T) string) []string {
	spelled := make([]string, len(items))
	for i, item := range items {
		spelled[i] = spell(item)
	}
	return spelled
}

var shortEscapes = map[rune]string{'\t': `\t`, '\n': `\n`, '\r': `\r`, '\b': `\b`}

// escape spells control characters as escapes, and puts a backslash before a backslash and each of special.
func escape(text, special string) string {
	var out strings.Builder
	for _, r := range text {
		switch {
		case shortEscapes[r] != "":
			out.WriteString(shortEscapes[r])
		case r < ' ':
			fmt.Fprintf(&out, `\u%04X`, r)
		case r == '\\' || strings.ContainsRune(special, r):
			out.WriteString(`\` + string(r))
		default:
			out.WriteRune(r)
		}
	}
	return out.String()
}
