package vector

import "github.com/gulisql/gulisql/internal/hive/types"

// FromText returns a cursor over string columns.
func FromText(names []string, texts [][]string) Rows {
	columns := make([]types.Column, len(names))
	for i, name := range names {
		columns[i] = types.Column{Name: name, Type: types.String}
	}
	rows := make([][]any, len(texts))
	for i := range texts {
		rows[i] = make([]any, len(columns))
		for j, text := range texts[i] {
			rows[i][j] = text
		}
	}
	return FromRows(columns, rows)
}

// FromLines returns a cursor over one string column. Without a name it is plain text, and gets no header.
func FromLines(name string, lines ...string) Rows {
	texts := make([][]string, len(lines))
	for i := range lines {
		texts[i] = lines[i : i+1]
	}
	return FromText([]string{name}, texts)
}
