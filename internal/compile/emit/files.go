package emit

import (
	"fmt"
	"math"
	"strings"

	"github.com/gulisql/gulisql/internal/compile/plan"
	"github.com/gulisql/gulisql/internal/compile/sqlerr"
	"github.com/gulisql/gulisql/internal/hive/types"
	"github.com/gulisql/gulisql/internal/hive/value"
	"github.com/gulisql/gulisql/internal/hive/vector"
)

// DuckDB takes every path for a pattern.
var globEscaper = strings.NewReplacer("[", "[[]", "*", "[*]", "?", "[?]")

func pathList(paths []string) string {
	return "[" + joinEach(len(paths), func(i int) string { return Text(globEscaper.Replace(paths[i])) }) + "]"
}

func readParquet(paths []string) string {
	return "read_parquet(" + pathList(paths) + ", hive_partitioning = false)"
}

// ParquetColumns is a query that has the columns of a file, in DuckDB's own types.
func ParquetColumns(path string) string { return "SELECT * FROM " + readParquet([]string{path}) }

func (m *emitter) files(r *plan.Files) block {
	var list []string
	for i, column := range r.Cols {
		switch {
		case !m.live[column]:
		case r.Stored[i].Exact || r.Stored[i].Unknown:
			list = append(list, m.column(column))
		default:
			name := m.column(column)
			list = append(list, fmt.Sprintf("CAST(%s AS %s) AS %s", m.fromStored(name, column.T, r.Stored[i], 0), typeSQL(column.T), name))
		}
	}
	if m.live[r.FileIndex] {
		list = append(list, "CAST(file_index AS BIGINT) AS "+m.column(r.FileIndex))
	}
	// The alias renames by position, so that a column of the file cannot hide file_index.
	return m.renamed(readParquet(r.Paths), r.Cols).selecting(m.orFiller(strings.Join(list, ", ")))
}

// fromStored turns a file's timestamps into ours. A cast does the rest.
func (m *emitter) fromStored(sql string, t types.Type, stored plan.Stored, depth int) string {
	switch {
	case !t.Contains(types.KindTimestamp):
		return sql
	case stored.Nanos:
		return "epoch_ns(" + sql + ")"
	case t.IsPrimitive(): // DuckDB multiplies slowly in 128 bits
		kernel := vector.Map1(func(micros int64) (value.Span, bool) { return value.NewSpan(micros/1e6, micros%1e6*1e3), true })
		return m.invoke(&plan.Go{Name: "from_micros", Kernel: kernel, Args: []plan.Expr{&plan.Column{T: types.Bigint}}, T: t}, "epoch_us("+sql+")")
	}
	return convertMembers(sql, t, depth, func(i int, member string, t types.Type) string {
		return m.fromStored(member, t, stored.Members[i], depth+1)
	})
}

// ParquetTarget says where and how Copy writes.
type ParquetTarget struct {
	Path  string
	Codec string // snappy, gzip, zstd or uncompressed
	// With Split the relation's last column is no data, but the number of the file that the row goes to.
	// Path is then a new folder, which gets a folder SplitPrefix+number with that file in it.
	Split bool
	// Nanos writes timestamps in nanoseconds. Without it they are in microseconds, which every reader knows,
	// and one with more digits fails as sqlerr.TooFine.
	Nanos bool
}

// SplitPrefix starts the name of each folder that a split copy writes.
const SplitPrefix = "gulisql.file="

// Copy returns the program that writes a relation, under its columns' names, and gives the number of rows.
func Copy(rel plan.Rel, target ParquetTarget, id int) (*Program, error) {
	m, columns := newEmitter(rel, id), rel.Columns()
	query := m.closed(rel).sql()
	options := "FORMAT parquet, COMPRESSION " + Text(target.Codec)
	list := joinEach(len(columns), func(i int) string {
		name := columns[i].Name
		if target.Split && i == len(columns)-1 {
			name = strings.TrimSuffix(SplitPrefix, "=")
			options += ", PARTITION_BY (" + quoteName(name) + ")"
		}
		return m.toStored(m.onlyCharacters(fmt.Sprint("t.c", i), columns[i].T), columns[i].T, target.Nanos, 0) + " AS " + quoteName(name)
	})
	aliases := joinEach(len(columns), func(i int) string { return fmt.Sprint("c", i) })
	sql := fmt.Sprintf("COPY (SELECT %s FROM (%s) AS t(%s)) TO %s (%s)", list, query, aliases, Text(target.Path), options)
	return m.finish(sql, []types.Column{{Name: "rows", Type: types.Bigint}})
}

// toStored turns our timestamps into DuckDB's.
func (m *emitter) toStored(sql string, t types.Type, nanos bool, depth int) string {
	switch {
	case !t.Contains(types.KindTimestamp):
		return sql
	case !t.IsPrimitive():
		return convertMembers(sql, t, depth, func(_ int, member string, t types.Type) string { return m.toStored(member, t, nanos, depth+1) })
	}
	convert, maker := &plan.Go{Name: "to_micros", Kernel: vector.Each1(addMicros), Args: []plan.Expr{&plan.Column{T: t}}, T: types.Bigint}, "make_timestamp"
	if nanos {
		convert.Name, convert.Kernel, maker = "to_nanos", vector.Each1(addNanos), "make_timestamp_ns"
	}
	return maker + "(" + m.invoke(convert, sql) + ")"
}

func addMicros(out *vector.Vector, s value.Span) error {
	if s.Nanos%1e3 != 0 {
		return sqlerr.New(sqlerr.TooFine, "a timestamp has digits past the microsecond")
	} else if max(s.Seconds, -s.Seconds) >= math.MaxInt64/1_000_000 {
		return sqlerr.New(sqlerr.BadData, "Parquet cannot hold a timestamp in the year %d", vector.TimeOf(s).Year())
	}
	out.AddInt(s.Seconds*1e6 + s.Nanos/1e3)
	return nil
}

func addNanos(out *vector.Vector, s value.Span) error {
	if max(s.Seconds, -s.Seconds) >= math.MaxInt64/1_000_000_000 {
		return sqlerr.New(sqlerr.BadData, "Parquet cannot hold nanoseconds together with years outside 1678 to 2261; store the table as text")
	}
	out.AddInt(s.Seconds*1e9 + s.Nanos)
	return nil
}
