// Package dml runs the statements that write rows: INSERT, LOAD DATA, CREATE TABLE AS, UPDATE, DELETE and MERGE.
package dml

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/gulisql/gulisql/catalog"
	"github.com/gulisql/gulisql/internal/compile/function"
	"github.com/gulisql/gulisql/internal/compile/plan"
	"github.com/gulisql/gulisql/internal/compile/sqlerr"
	"github.com/gulisql/gulisql/internal/compile/syntax"
	"github.com/gulisql/gulisql/internal/engine/ddl"
	"github.com/gulisql/gulisql/internal/engine/metastore"
	"github.com/gulisql/gulisql/internal/engine/query"
	"github.com/gulisql/gulisql/internal/hive/settings"
	"github.com/gulisql/gulisql/internal/hive/types"
	"github.com/gulisql/gulisql/internal/store/outdir"
	"github.com/gulisql/gulisql/internal/store/table"
)

// Runner writes rows, within the transactions of Meta's stores. Its caller commits them.
type Runner struct {
	Meta     *metastore.Resolver
	Settings *settings.Settings
	Queries  *query.Compiler
	// DDL defines the table of CREATE TABLE AS, and the format of a directory.
	DDL  ddl.Runner
	Warn func(format string, args ...any)
}

// Insert runs every branch of an INSERT. They all read the tables as they were before it.
// A branch that is a bare SELECT is left to the caller, who is told when its turn has come.
func (r Runner) Insert(ctx context.Context, s *syntax.Insert, selects func(*syntax.Query) error) error {
	p := r.newPlacer()
	var outputs []*outdir.Output
	for _, branch := range s.Branches {
		var err error
		switch target := branch.Target; {
		case target == nil:
			err = selects(branch.Query)
		case target.Directory == nil:
			err = p.insertBranch(ctx, target, branch.Query, s.With)
		case r.Queries.Rehearses():
			err = r.rehearseDirectory(ctx, target.Directory, branch.Query, s.With)
		case !IsReal(target.Directory):
			err = r.overwriteDirectory(ctx, target.Directory, branch.Query, s.With)
		default:
			var output *outdir.Output
			if output, err = r.beginRealDirectory(target.Directory); err == nil {
				defer func() { _ = output.Close() }()
				outputs = append(outputs, output)
				err = r.writeDirectory(ctx, target.Directory, branch.Query, s.With, output.Dir())
			}
		}
		if err != nil {
			return err
		}
	}
	for _, output := range outputs {
		if err := output.Commit(); err != nil {
			return err
		}
	}
	return nil
}

// destination is a table, and the partitions of it that a statement writes.
type destination struct {
	*metastore.Table
	static    []string // the values of the first keys; the rows give the rest
	overwrite bool
}

func (d destination) dynamicKeys() []catalog.Column { return d.PartitionKeys[len(d.static):] }

// columns are those that the rows fill.
func (d destination) columns() []catalog.Column { return slices.Concat(d.Columns, d.dynamicKeys()) }

func (r Runner) findDestination(name syntax.TableName, spec syntax.PartitionSpec, overwrite bool) (destination, error) {
	t, err := r.Meta.Table(name)
	if err != nil {
		return destination{}, err
	} else if t.Kind == catalog.View {
		return destination{}, sqlerr.At(name.Pos, "%s is a view, which holds no rows of its own", t.Name)
	} else if t.Materialized != "" {
		return destination{}, t.OnlyRebuilt(name.Pos)
	}
	work := settings.Write
	if overwrite {
		work |= settings.Remove
	}
	if err := at(name.Pos, r.Settings.Check(work)); err != nil {
		return destination{}, err
	}
	values, err := t.PartitionValues(spec)
	if err != nil {
		return destination{}, err
	}
	d := destination{Table: t, static: values, overwrite: overwrite}
	if first := slices.Index(values, ""); first >= 0 {
		d.static = values[:first]
		if strings.Join(values[first:], "") != "" {
			return d, sqlerr.At(spec[0].Pos, "the partition key %s needs a value, because a key after it has one", t.PartitionKeys[first].Name)
		}
	}
	return d, nil
}

// checkDynamic applies Hive's settings for dynamic partitions. Since Hive 3 an INSERT without a PARTITION clause
// is dynamic in every key, in either mode.
func (d destination) checkDynamic(s *settings.Settings, target *syntax.Target) error {
	switch {
	case len(d.dynamicKeys()) == 0:
		return nil
	case target.Partition != nil && len(target.Partition) != len(d.PartitionKeys):
		return sqlerr.At(target.Partition[0].Pos, "PARTITION must name every key of %s: %s", d.Name, strings.Join(table.Names(d.PartitionKeys), ", "))
	case !s.Bool("hive.exec.dynamic.partition"):
		return sqlerr.At(target.Pos, "dynamic partitions are switched off").WithHint("set hive.exec.dynamic.partition=true")
	case target.Partition != nil && len(d.static) == 0 && strings.EqualFold(s.Get("hive.exec.dynamic.partition.mode"), "strict"):
		return sqlerr.At(target.Partition[0].Pos, "dynamic partition strict mode needs a value for at least one partition key").
			WithHint("set hive.exec.dynamic.partition.mode=nonstrict")
	case target.IfNotExists:
		return sqlerr.At(target.Pos, "IF NOT EXISTS needs a value for every partition key")
	}
	return nil
}

// checkOpen refuses an INSERT that the table's properties or the settings forbid.
func (d destination) checkOpen(s *settings.Settings) error {
	if name := "hive.insert.into.external.tables"; d.Kind == catalog.External && !s.Bool(name) {
		return fmt.Errorf("the table %s is external, and %s is false", d.Name, name)
	} else if d.overwrite || !strings.EqualFold(d.Properties["immutable"], "true") {
		return nil
	}
	partitions := []*catalog.Partition{nil}
	if len(d.PartitionKeys) > 0 {
		partitions = d.MatchPartitions(slices.Concat(d.static, make([]string, len(d.dynamicKeys()))))
	}
	for _, partition := range partitions {
		if files, err := d.Store.AllFiles(d.Table.Table, partition); err != nil {
			return err
		} else if len(files) > 0 {
			return fmt.Errorf("%s has the property immutable, and holds files already; use INSERT OVERWRITE", d.Name)
		}
	}
	return nil
}

// claim refuses a table or static partition that another branch of the statement writes too.
func (p *placer) claim(d destination, target *syntax.Target) error {
	id := [3]string{d.Database, d.Name, partitionID(d.static)}
	if p.claimed[id] && len(d.dynamicKeys()) == 0 {
		return sqlerr.At(target.Table.Pos, "two branches of this INSERT write the same table or partition of %s", d.Name).
			WithHint("use UNION ALL, or two statements")
	}
	p.claimed[id] = true
	return nil
}

func (p *placer) insertBranch(ctx context.Context, target *syntax.Target, q *syntax.Query, with []syntax.CTE) error {
	d, err := p.findDestination(target.Table, target.Partition, target.Overwrite)
	if err != nil {
		return err
	}
	if err := d.checkDynamic(p.Settings, target); err != nil {
		return err
	}
	if err := d.checkOpen(p.Settings); err != nil {
		return at(target.Table.Pos, err)
	}
	if err := p.claim(d, target); err != nil {
		return err
	}
	if target.IfNotExists && d.FindPartition(d.static) != nil {
		return nil
	}
	values, err := p.defaults(ctx, d)
	if err != nil {
		return err
	}
	filled, err := d.filledBy(target)
	if err != nil {
		return err
	}
	rel, err := p.source(ctx, q, with, values, filled)
	if err != nil {
		return err
	}
	given := rel.Columns()
	if len(given) != len(filled) {
		return sqlerr.At(target.Table.Pos, "the query gives %d column(s), and %s takes %d here", len(given), d.Name, len(filled)).
			WithHint("the columns, with any dynamic partition keys last, are %s", strings.Join(table.Names(d.columns()), ", "))
	}
	for i, place := range filled {
		if from := given[i].T; place >= len(d.Columns) && from.IsPrimitive() && !from.Is(types.KindVoid, types.KindBinary) {
			values[place] = given[i] // Hive names a dynamic partition by the value as it comes: '03' gives m=03 under an int key
		} else if values[place], err = function.Cast(given[i], values[place].Type()); err != nil {
			return sqlerr.At(target.Table.Pos, "column %s of %s: %s", d.columns()[place].Name, d.Name, err)
		}
	}
	return p.write(ctx, d, rel, values)
}

// defaults returns each column's value for when a statement gives none.
func (r Runner) defaults(ctx context.Context, d destination) ([]plan.Expr, error) {
	columns := d.columns()
	resolved, err := table.Columns(columns)
	if err != nil {
		return nil, err
	}
	values := make([]plan.Expr, len(columns))
	for i, column := range columns {
		if i >= len(d.Columns) && resolved[i].Type.Kind != types.KindBoolean {
			resolved[i].Type = types.String // VALUES casts to these types, and a key's value is text
		}
		if values[i] = (&plan.Const{T: resolved[i].Type}); column.Default == "" {
			continue
		}
		written, err := syntax.ParseExpr(column.Default)
		if err == nil {
			values[i], err = r.Queries.Analyzer(ctx).Expr(written, nil)
		}
		if err == nil {
			values[i], err = function.Cast(values[i], resolved[i].Type)
		}
		if err != nil {
			return nil, sqlerr.At(0, "the default of column %s: %s", column.Name, err)
		}
	}
	return values, nil
}

// filledBy returns the place among the destination's columns of each one in an INSERT's list, or all if it has none.
func (d destination) filledBy(target *syntax.Target) (places []int, err error) {
	list := target.Columns
	names := table.Names(d.columns())
	for _, name := range list {
		place := slices.Index(names, name.Name)
		if place < 0 {
			return nil, sqlerr.At(name.Pos, "%s has no column %s to insert into", d.Name, name.Name).WithHint("its columns are %s", strings.Join(names, ", "))
		} else if slices.Contains(places, place) {
			return nil, sqlerr.At(name.Pos, "the column %s is named twice", name.Name)
		}
		places = append(places, place)
	}
	for place, name := range names {
		if list == nil {
			places = append(places, place)
		} else if place >= len(d.Columns) && target.Partition != nil && !slices.Contains(places, place) {
			return nil, sqlerr.At(list[0].Pos, "the list of columns must have the dynamic partition key %s", name)
		}
	}
	return places, nil
}

func (r Runner) source(ctx context.Context, q *syntax.Query, with []syntax.CTE, defaults []plan.Expr, filled []int) (plan.Rel, error) {
	values, ok := q.Body.(*syntax.Values)
	if !ok {
		result, err := r.Queries.Plan(ctx, q, with)
		return result.Rel, err
	}
	picked := make([]plan.Expr, len(filled))
	for i, place := range filled {
		picked[i] = defaults[place]
	}
	rel, err := r.Queries.Analyzer(ctx).Values(values, picked)
	if err != nil {
		return nil, err
	}
	return rel, r.Queries.Prepare(ctx, rel)
}
