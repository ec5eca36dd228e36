package duck

import (
	"context"
	"fmt"

	"github.com/duckdb/duckdb-go/v2/mapping"

	"github.com/gulisql/gulisql/internal/compile/emit"
	"github.com/gulisql/gulisql/internal/compile/plan"
	"github.com/gulisql/gulisql/internal/compile/sqlerr"
	"github.com/gulisql/gulisql/internal/hive/types"
	"github.com/gulisql/gulisql/internal/hive/vector"
)

// OpenParquet returns the rows of files that share a schema, in Hive's types.
func (c *Client) OpenParquet(ctx context.Context, files []string) (*plan.Files, error) {
	r, err := c.begin(ctx, &emit.Program{ID: c.newID(), SQL: emit.ParquetColumns(files[0])})
	if r != nil {
		defer r.close()
	}
	if sqlerr.Is(err, sqlerr.Internal) {
		return nil, fmt.Errorf("cannot read %s as Parquet: %s", files[0], sqlerr.From(err).Detail)
	} else if err != nil {
		return nil, err
	}
	rel := &plan.Files{Paths: files, FileIndex: &plan.Column{Name: "file", T: types.Bigint}}
	for i := range mapping.PreparedStatementColumnCount(r.statement) {
		stored := describe(mapping.PreparedStatementColumnLogicalType(r.statement, i))
		t, _ := stored.hiveType()
		rel.Cols = append(rel.Cols, &plan.Column{Name: mapping.PreparedStatementColumnName(r.statement, i), T: t})
		rel.Stored = append(rel.Stored, stored.inFile())
	}
	return rel, nil
}

// CopyParquet writes a relation, under its columns' names, and returns the number of rows. It may need a second try,
// to spill or to keep a timestamp's nanoseconds, and calls restart before that.
func (c *Client) CopyParquet(ctx context.Context, rel plan.Rel, target emit.ParquetTarget, restart func() error) (rows int64, err error) {
	program, err := emit.Copy(rel, target, c.newID())
	if err != nil {
		return 0, err
	}
	err = vector.EachRow(&cursor{client: c, ctx: ctx, program: program, restart: restart}, func(row []any) error {
		rows = row[0].(int64)
		return nil
	})
	if !sqlerr.Is(err, sqlerr.TooFine) {
		return rows, err
	} else if err := restart(); err != nil {
		return 0, err
	}
	target.Nanos = true
	return c.CopyParquet(ctx, rel, target, restart)
}
