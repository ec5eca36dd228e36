package emit

import (
	"fmt"
	"slices"
	"strings"

	"github.com/gulisql/gulisql/internal/compile/plan"
	"github.com/gulisql/gulisql/internal/hive/types"
	"github.com/gulisql/gulisql/internal/hive/vector"
)

// DuckDB takes every path for a pattern.
var globEscaper = strings.NewReplacer("[", "[[]", "*", "[*]", "?", "[?]")

// PathList spells paths for a function that would take them for globs.
// DuckDB splits one text far sooner than it binds a list of many, and no escaped path has two stars in a row.
func PathList(paths []string) string {
	escaped := make([]string, len(paths))
	for i, path := range paths {
		escaped[i] = globEscaper.Replace(path)
	}
	return "string_split(" + Text(strings.Join(escaped, "**")) + ", '**')"
}

// readParquet does not trust the upper bound of floats, from which most writers leave NaN out.
func readParquet(paths []string) string {
	return "read_parquet(" + PathList(paths) + ", hive_partitioning = false, can_have_nan = true)"
}

func (m *emitter) files(r *plan.Files) block {
	m.program.InTurn = m.program.InTurn || r.ShortGroups
	var list []string
	converts := m.live[r.Place] || m.live[r.FileIndex]
	for i, column := range r.Cols {
		switch {
		case !m.live[column]:
		case r.Stored[i].Exact || r.Stored[i].Unknown:
			list = append(list, m.column(column))
		default:
			name := m.column(column)
			converts = true
			list = append(list, fmt.Sprintf("CAST(%s AS %s) AS %s", m.fromStored(name, column.T, r.Stored[i], 0), typeSQL(column.T), name))
		}
	}
	for _, def := range m.liveDefs(r.Micros) {
		converts = true
		list = append(list, fmt.Sprintf("epoch_us(%s) AS %s", m.column(def.Expr.(*plan.Column)), m.column(def.Column)))
	}
	if m.live[r.FileIndex] {
		list = append(list, "CAST(file_index AS BIGINT) AS "+m.column(r.FileIndex))
	}
	if m.live[r.Place] {
		list = append(list, "(CAST(file_index AS BIGINT) << 40) + file_row_number AS "+m.column(r.Place))
	}
	// The alias renames by position, so that a column of the file cannot hide file_index.
	b := m.renamed(readParquet(r.Paths), r.Cols)
	m.program.Files = append(m.program.Files, FilesRead{r, m.live})
	if converts || len(list) < len(r.Cols) {
		b = b.selecting(m.orFiller(strings.Join(list, ", ")))
	}
	return b
}

// FilesRead are Parquet files that a program reads.
type FilesRead struct {
	*plan.Files
	live map[*plan.Column]bool
}

// Probe returns a program that only reads the same columns of one of the files.
func (f FilesRead) Probe(file, id int) *Program {
	values := []string{"0"}
	for i, column := range f.Cols {
		inMicros := func(def plan.Def) bool { return def.Expr == plan.Expr(column) }
		if f.live[column] || slices.ContainsFunc(f.Micros, inMicros) {
			values = append(values, fmt.Sprint("#", i+1))
		}
	}
	sql := fmt.Sprintf("SELECT max(hash(%s)) %% 2 = 0 FROM %s", strings.Join(values, ", "),
		readParquet(f.Paths[file:file+1]))
	return &Program{ID: id, SQL: sql, Columns: []types.Column{{Type: types.Boolean}}}
}

// fromStored turns a file's timestamps into ours. A cast does the rest.
func (m *emitter) fromStored(sql string, t types.Type, stored plan.Stored, depth int) string {
	switch {
	case !t.Contains(types.KindTimestamp):
		return sql
	case stored.Nanos:
		return "epoch_ns(" + sql + ")"
	case t.IsPrimitive(): // DuckDB multiplies slowly in 128 bits
		kernel := vector.FromMicros(stored.Clock)
		return m.invoke(&plan.Go{Name: "from_micros " + stored.Clock.String(), Kernel: kernel, Args: []plan.Expr{&plan.Column{T: types.Bigint}}, T: t}, "epoch_us("+sql+")")
	}
	return convertMembers(sql, t, depth, func(i int, member string, t types.Type) string {
		return m.fromStored(member, t, stored.Members[i], depth+1)
	})
}
