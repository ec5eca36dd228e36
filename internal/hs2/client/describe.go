package client

import (
	"fmt"
	"slices"
	"strings"

	"github.com/gulisql/gulisql/internal/hive/vector"
)

// listsColumns tells the result of DESCRIBE on a table, or of SHOW COLUMNS.
func listsColumns(statement string, rows vector.Rows) bool {
	return slices.Contains([]string{"describe", "desc", "show"}, firstWord(statement)) && slices.Contains([]string{"col_name", "field"}, rows.Columns()[0].Name)
}

// asOnCommandLine pads such a result, and blanks its missing cells, which HiveServer2 leaves to its clients.
func asOnCommandLine(described vector.Rows) (vector.Rows, error) {
	var rows [][]any
	err := vector.EachRow(described, func(row []any) error {
		if first, _ := row[0].(string); slices.Contains(row, nil) || first == "" || strings.HasPrefix(first, "Detailed ") {
			rows = append(rows, slices.Clone(row))
			return nil
		}
		last := len(row) - 1
		for line := range strings.SplitSeq(fmt.Sprint(row[last]), `\n`) {
			row[last] = line
			padded := make([]any, len(row))
			for i, cell := range row {
				padded[i], row[i] = fmt.Sprintf("%-20v", cell), ""
			}
			rows = append(rows, padded)
		}
		return nil
	})
	if err != nil {
		return nil, err
	}
	for _, row := range rows {
		for i, cell := range row {
			if cell == nil {
				row[i] = " "
			}
		}
	}
	return vector.FromRows(described.Columns(), rows), nil
}
