package duck

import (
	"fmt"
	"strings"

	"github.com/gulisql/gulisql/internal/plan"
)

// DuckDB takes every path for a pattern.
var globEscaper = strings.NewReplacer("[", "[[]", "*", "[*]", "?", "[?]")

func pathList(paths []string) string {
	return "[" + joinEach(len(paths), func(i int) string { return quoteText(globEscaper.Replace(paths[i])) }) + "]"
}

func readParquet(paths []string) string {
	return "read_parquet(" + pathList(paths) + ", hive_partitioning = false)"
}

func (m *emitter) files(r *plan.Files) block {
	source := readParquet(r.Paths)
	if r.Delimiter != "" {
		// As in Hive, a short line is filled up with NULLs, and the rest of a long one is dropped.
		source = fmt.Sprintf(`read_csv(%s, columns = {%s}, delim = %s, quote = '', escape = '', nullstr = '\N', new_line = '\n', header = false, `+
			"auto_detect = false, null_padding = true, strict_mode = false, compression = 'none', hive_partitioning = false)",
			pathList(r.Paths), joinEach(len(r.Cols), func(i int) string { return fmt.Sprintf("c%d: 'VARCHAR'", i) }), quoteText(r.Delimiter))
	}
	// The alias renames by position, so that a column of the file cannot hide file_index.
	from := fmt.Sprintf("FROM %s AS t(%s)", source, m.columns(r.Cols))
	return block{list: m.columns(r.Cols) + ", CAST(file_index AS BIGINT) AS " + m.column(r.FileIndex), from: from}
}
