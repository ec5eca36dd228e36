package dml

import (
	"context"
	"fmt"
	"slices"

	"github.com/gulisql/gulisql/catalog"
	"github.com/gulisql/gulisql/internal/compile/function"
	"github.com/gulisql/gulisql/internal/compile/plan"
	"github.com/gulisql/gulisql/internal/compile/syntax"
	"github.com/gulisql/gulisql/internal/engine/metastore"
	"github.com/gulisql/gulisql/internal/hive/settings"
	"github.com/gulisql/gulisql/internal/hive/types"
	"github.com/gulisql/gulisql/internal/hive/value"
	"github.com/gulisql/gulisql/internal/hive/vector"
	"github.com/gulisql/gulisql/internal/store/format"
	"github.com/gulisql/gulisql/internal/store/table"
)

// CreateTableAs runs CREATE TABLE ... AS.
func (r Runner) CreateTableAs(ctx context.Context, s *syntax.CreateTable) error {
	if existing, err := r.Meta.FindTable(s.Name); err != nil || s.IfNotExists && existing != nil && existing.Store.Temporary == s.Temporary {
		return err
	}
	if err := at(s.Pos, r.Settings.Check(settings.Query|settings.Write)); err != nil {
		return err
	}
	analyzer := r.Queries.Analyzer(ctx)
	if s.Materialized != "" {
		analyzer = r.DDL.ViewAnalyzer(r.Meta.Qualify(s.Name))
	}
	result, err := analyzer.Definition(s.As)
	if err == nil {
		err = r.Queries.Prepare(ctx, result.Rel)
	}
	if err != nil {
		return err
	}
	t, err := r.DDL.NewTable(s, plan.Schema(result.Rel.Columns()))
	if t == nil || err != nil {
		return err
	}
	return r.newPlacer().copyRows(ctx, destination{Table: t}, result.Rel, function.Cast)
}

// InsertParquet inserts the rows of a table that is in no catalog, by position and into dynamic partitions.
// Unlike INSERT it fails on an integer that does not fit its column.
func (r Runner) InsertParquet(ctx context.Context, target *metastore.Table, source *catalog.Table, overwrite bool) error {
	return r.newPlacer().copyTable(ctx, destination{Table: target, overwrite: overwrite}, source, castExactly)
}

type caster func(e plan.Expr, to types.Type) (plan.Expr, error)

func (p *placer) copyTable(ctx context.Context, d destination, source *catalog.Table, cast caster) error {
	rel, err := p.read(ctx, source)
	if err != nil {
		return err
	}
	return p.copyRows(ctx, d, rel, cast)
}

// read returns the rows of a table that is in no catalog.
func (r Runner) read(ctx context.Context, source *catalog.Table) (*plan.Project, error) {
	columns := slices.Concat(source.Columns, source.PartitionKeys)
	schema, err := table.Columns(columns)
	if err != nil {
		return nil, err
	}
	scan, err := r.Queries.Scan(r.Meta.In(r.Meta.Main, source), plan.NewColumns(append(schema, table.FileColumn)))
	if err != nil {
		return nil, err
	}
	rel, err := scan.Open(ctx, nil)
	if err != nil {
		return nil, err
	}
	return named(columns, rel, format.Exprs(rel.Columns())), nil
}

func (p *placer) copyRows(ctx context.Context, d destination, rel plan.Rel, cast caster) error {
	columns, err := table.Columns(d.columns())
	if err != nil {
		return err
	}
	given := rel.Columns()
	if len(given) != len(columns) {
		return fmt.Errorf("there are %d column(s) for the %d of %s", len(given), len(columns), d.Name)
	}
	values := make([]plan.Expr, len(columns))
	for i, column := range columns {
		if values[i], err = cast(given[i], column.Type); err != nil {
			return fmt.Errorf("column %s of %s: %w", column.Name, d.Name, err)
		}
	}
	return p.write(ctx, d, rel, values)
}

func castExactly(e plan.Expr, to types.Type) (plan.Expr, error) {
	converted, err := function.Cast(e, to)
	from := e.Type()
	mayCut := from.IsNumeric() && to.IsExact() && (to.Kind < from.Kind || to.Kind == types.KindDecimal) || from.IsText() && to.Kind != types.KindString
	if err != nil || !mayCut {
		return converted, err
	}
	name := e.(*plan.Column).Name
	refuse := &plan.Go{Name: "refuse", Args: []plan.Expr{e}, T: to, Own: true, Kernel: vector.OfPresentValues(func(args []any) (any, error) {
		return nil, fmt.Errorf("the value %s does not fit the column %s, which is %s", value.Text(args[0], from), name, to)
	})}
	return plan.NewCall(plan.Case, to, plan.Test(plan.Same, e, function.Convert(converted, from)), converted, refuse), nil
}
