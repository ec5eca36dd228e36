package duck

import (
	"context"
	"errors"
	"fmt"
	"strings"

	"github.com/duckdb/duckdb-go/v2/mapping"

	"github.com/gulisql/gulisql/internal/plan"
	"github.com/gulisql/gulisql/internal/types"
)

// OpenParquet returns the rows of files that share a schema, and for each column its value in a Hive type.
// That is nil where Hive has no such type.
func (e *Engine) OpenParquet(ctx context.Context, files []string) (*plan.Files, []plan.Expr, error) {
	statement, err := e.prepare(ctx, "SELECT * FROM "+readParquet(files[:1]))
	if fault := new(Fault); errors.As(err, &fault) {
		return nil, nil, fmt.Errorf("cannot read %s as Parquet: %s", files[0], fault.Detail)
	} else if err != nil {
		return nil, nil, err
	}
	defer mapping.DestroyPrepare(&statement)
	rel := &plan.Files{Paths: files, FileIndex: &plan.Column{Name: "file", T: types.Bigint}}
	values := make([]plan.Expr, mapping.PreparedStatementColumnCount(statement))
	for i := range mapping.IdxT(len(values)) {
		stored := describe(mapping.PreparedStatementColumnLogicalType(statement, i))
		t, known := stored.hiveType()
		column := &plan.Column{Name: mapping.PreparedStatementColumnName(statement, i), T: t}
		rel.Cols = append(rel.Cols, column)
		if known && stored.holds(t) {
			values[i] = column
		} else if known {
			values[i] = plan.NewSQL(t, stored.toHive("$1", 0), column)
		}
	}
	return rel, values, nil
}

// ParquetTarget says where and how CopyParquet writes.
type ParquetTarget struct {
	Path  string
	Codec string // snappy, gzip, zstd or uncompressed
	// With Split the relation's last column is no data, but the number of the file that the row goes to.
	// Path is then a new folder, which gets a folder SplitPrefix+number with that file in it.
	Split bool
}

// SplitPrefix starts the name of each folder that a split copy writes.
const SplitPrefix = "gulisql.file="

const finerThanMicros = "a timestamp has digits past the microsecond"

// CopyParquet writes a relation, under its columns' names, and returns the number of rows.
// Timestamps are written in microseconds, which every reader knows, unless that would lose digits.
func (e *Engine) CopyParquet(ctx context.Context, rel plan.Rel, target ParquetTarget, restart func() error) (rows int64, err error) {
	err = e.spilling(func() bool { return restart() == nil }, func() error {
		rows, err = e.copyParquet(ctx, rel, target,
			"CASE WHEN @ % 1000 <> 0 THEN error('"+RaisedPrefix+finerThanMicros+"') ELSE make_timestamp(CAST(@ // 1000 AS BIGINT)) END")
		return err
	})
	if err == nil || err.Error() != finerThanMicros {
		return rows, err
	}
	if err := restart(); err != nil {
		return 0, err
	}
	return e.copyParquet(ctx, rel, target, "CASE WHEN abs(@) > 9223372036854775806 THEN error('"+RaisedPrefix+
		"Parquet cannot hold nanoseconds together with years outside 1678 to 2261; store the table as text') "+
		"ELSE make_timestamp_ns(CAST(@ AS BIGINT)) END")
}

func (e *Engine) copyParquet(ctx context.Context, rel plan.Rel, target ParquetTarget, timestamp string) (rows int64, err error) {
	strays := MendForFunctions(rel)
	query, err := e.SQL(rel)
	if err != nil {
		return 0, err
	}
	columns := rel.Columns()
	options := "FORMAT parquet, COMPRESSION " + quoteText(target.Codec)
	list := joinEach(len(columns), func(i int) string {
		name := columns[i].Name
		if target.Split && i == len(columns)-1 {
			name = strings.TrimSuffix(SplitPrefix, "=")
			options += ", PARTITION_BY (" + quoteName(name) + ")"
		}
		column := fmt.Sprint("t.c", i)
		if strays {
			column = refusingPacked(column, columns[i].T)
		}
		return toStored(column, columns[i].T, timestamp, 0) + " AS " + quoteName(name)
	})
	aliases := joinEach(len(columns), func(i int) string { return fmt.Sprint("c", i) })
	sql := fmt.Sprintf("COPY (SELECT %s FROM (%s) AS t(%s)) TO %s (%s)", list, query, aliases, quoteText(target.Path), options)
	err = e.run(ctx, sql, []types.Type{types.Bigint}, func(row []any) error {
		rows = row[0].(int64)
		return nil
	})
	if err != nil && err.Error() == errStrayInParquet.Error() {
		return 0, errStrayInParquet
	}
	return rows, err
}

// toStored converts the timestamps in a value with a template in which @ stands for one.
func toStored(sql string, t types.Type, timestamp string, depth int) string {
	switch {
	case !t.Contains(types.KindTimestamp):
		return sql
	case t.IsPrimitive():
		return strings.ReplaceAll(timestamp, "@", sql)
	}
	names, members := t.Names, t.Members
	if t.Kind == types.KindUnion {
		names, members = fields(t)
	}
	return convertMembers(sql, t.Kind, names, depth, func(i int, member string) string {
		return toStored(member, members[i], timestamp, depth+1)
	})
}

// convertMembers rebuilds a nested value with each member passed through convert.
func convertMembers(sql string, kind types.Kind, names []string, depth int, convert func(i int, member string) string) string {
	item := fmt.Sprint("item", depth)
	switch kind {
	case types.KindArray:
		return fmt.Sprintf("list_transform(%s, lambda %s: %s)", sql, item, convert(0, item))
	case types.KindMap:
		return fmt.Sprintf("map_from_entries(list_transform(map_entries(%s), lambda %s: row(%s, %s)))",
			sql, item, convert(0, item+".key"), convert(1, item+".value"))
	}
	packed := joinEach(len(names), func(i int) string {
		return quoteName(names[i]) + " := " + convert(i, fmt.Sprintf("struct_extract_at(%s, %d)", sql, i+1))
	})
	return fmt.Sprintf("CASE WHEN %s IS NOT NULL THEN struct_pack(%s) END", sql, packed)
}
