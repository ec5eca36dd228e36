package parquet

import (
	"context"
	"strings"

	"github.com/apache/arrow-go/v18/parquet/file"

	"github.com/gulisql/gulisql/internal/compile/plan"
	"github.com/gulisql/gulisql/internal/hive/types"
	"github.com/gulisql/gulisql/internal/hive/vector"
	"github.com/gulisql/gulisql/internal/store/format"
)

// scan reads the first files that are alike.
func scan(_ context.Context, s format.Scan) (plan.Rel, int, error) {
	var first footer
	var paths, shown []string
	var shortGroups bool
	groups, rows := map[string]int{}, int64(0)
	for about, err := range format.Ahead(s.Files, footerReader(s)) {
		i, f := len(paths), s.Files[len(paths)]
		if err != nil {
			return nil, 0, err
		} else if i == 0 {
			first = about
		} else if about.key != first.key {
			s.Files = s.Files[:i]
			break
		}
		paths, groups[f.Path], rows = append(paths, f.Path), about.groups, rows+about.rows
		shown = append(shown, f.Name)
		shortGroups = shortGroups || about.groups > 2 && about.rows/int64(about.groups) <= 2*vector.BatchRows
	}
	nodes, names := first.row.members, first.row.t.Names
	how := format.Evolution{ByName: byName(s.Layout), Shallow: isDeclared(s.Layout)}
	if s.Habits.WholeDecimals {
		how.Primitive = wholeIntegers
	}
	places := s.Places(names, how.ByName)
	for i, place := range places {
		if place >= 0 && isDeclared(s.Layout) && nodes[place].dropAnnotations(s.Table[i].T, how) {
			first.inGo = true
		}
	}
	columns, stored := make([]types.Column, len(nodes)), make([]plan.Stored, len(nodes))
	for i, n := range nodes {
		columns[i], stored[i] = types.Column{Name: names[i], Type: n.t}, n.stored
		if n.stored.Unknown {
			columns[i].Type = types.Void
		}
	}
	var rel plan.Rel = &plan.Files{
		Paths: paths, Names: shown, Cols: plan.NewColumns(columns), Stored: stored, ShortGroups: shortGroups, Rows: rows,
		Place: &plan.Column{Name: "place", T: types.Bigint}, FileIndex: &plan.Column{Name: "file", T: types.Bigint},
	}
	if first.inGo {
		rel = s.Rows(columns, rows, func(f format.File) (splits []vector.Split, _ error) {
			for group := range groups[f.Path] {
				splits = append(splits, func(batch *vector.Batch, send func() error) error {
					return withReader(f, func(reader *file.Reader) {
						assemble(reader.RowGroup(group), nodes, format.Filler{Batch: batch, Send: send})
					})
				})
			}
			return splits, nil
		})
	}
	values := format.Exprs(rel.Columns())
	for i := range stored {
		if stored[i].Unknown {
			values[i] = nil
		}
	}
	return s.Adapted(rel, values, places, how), len(s.Files), nil
}

// isDeclared reports whether the table is stored as Parquet. Only then are its files read by Hive's rules for that.
func isDeclared(l format.Layout) bool { return l.Declared.ByName && !l.Declared.OwnSchema }

// byName reports whether a table finds a column of a Parquet file by its name. Else its position counts, as it does
// in the files that format version 1 gave to tables of most other formats.
func byName(l format.Layout) bool {
	return l.Declared.OwnSchema ||
		isDeclared(l) && !strings.EqualFold(l.Properties["parquet.column.index.access"], "true")
}
