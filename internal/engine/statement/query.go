package statement

import (
	"slices"
	"strings"

	"github.com/gulisql/gulisql/internal/compile/analyze"
	"github.com/gulisql/gulisql/internal/compile/function"
	"github.com/gulisql/gulisql/internal/compile/optimize"
	"github.com/gulisql/gulisql/internal/compile/plan"
	"github.com/gulisql/gulisql/internal/compile/sqlerr"
	"github.com/gulisql/gulisql/internal/compile/syntax"
	"github.com/gulisql/gulisql/internal/hive/settings"
	"github.com/gulisql/gulisql/internal/hive/types"
	"github.com/gulisql/gulisql/internal/hive/vector"
	"github.com/gulisql/gulisql/internal/store/storage"
)

// Analyzer returns an analyzer that sees the statement's tables and settings.
func (c *Context) Analyzer() *analyze.Analyzer {
	s := c.Settings
	bothPositions := s.Bool("hive.groupby.orderby.position.alias")
	return &analyze.Analyzer{
		Context: c,
		Table:   c.describe,
		Env:     &function.Env{Functions: c.Functions, Now: s.Now(), Database: c.Database, User: settings.UserName(), Evaluate: c.evaluate},
		Options: analyze.Options{
			GroupByPosition:     bothPositions || s.Bool("hive.groupby.position.alias"),
			OrderByPosition:     bothPositions || s.Bool("hive.orderby.position.alias"),
			RegexColumns:        strings.EqualFold(s.Get("hive.support.quoted.identifiers"), "none"),
			IntegerSeconds:      s.Bool("hive.int.timestamp.conversion.in.seconds"),
			NeedLimit:           s.Strict("orderby.no.limit"),
			NeedJoinCondition:   s.Strict("cartesian.product"),
			NeedExactComparison: s.Strict("type.safety"),
		},
	}
}

func (c *Context) evaluate(e plan.Expr) (v any, err error) {
	rows, err := c.Engine.Query(c, &plan.Project{Input: plan.OneRow{}, Defs: []plan.Def{plan.Define("constant", e)}})
	if err != nil {
		return nil, err
	}
	err = vector.EachRow(rows, func(row []any) error {
		v = row[0]
		return nil
	})
	return v, err
}

func (c *Context) describe(name syntax.TableName) (*analyze.Table, error) {
	t, err := c.Table(name)
	if err != nil {
		return nil, err
	}
	columns, err := storage.Columns(slices.Concat(t.Columns, t.PartitionKeys))
	c.bound[[2]string{t.Database, t.Name}] = t
	return &analyze.Table{
		Database: t.Database, Name: t.Name, Columns: columns, Hidden: []types.Column{storage.FileColumn},
		BucketColumns: t.Storage.BucketColumns, ViewText: t.ViewText, ViewDatabase: t.ViewDatabase,
	}, err
}

// Prepare optimizes a plan in place, and gives its scans their sources.
func (c *Context) Prepare(root *plan.Project) (err error) {
	optimize.Plan(root)
	for _, scan := range plan.Scans(root) {
		if scan.Source, err = c.open(scan); err != nil {
			return err
		}
	}
	return nil
}

func (c *Context) open(named *plan.Scan) (plan.Rel, error) {
	t := c.bound[[2]string{named.Database, named.Table}]
	if err := c.checkReading(named.Pos, t, plan.Schema(named.Cols)); err != nil {
		return nil, err
	}
	scan := c.Scan(t, named.Cols)
	if c.Settings.Strict("no.partition.filter") && len(t.PartitionKeys) > 0 && !filtersOn(named.Conditions, scan.Keys()) {
		return nil, sqlerr.At(named.Pos, "strict mode refuses to read every partition of %s", t.Name).
			WithHint("add a condition on %s, or set hive.mapred.mode=nonstrict", t.PartitionKeys[0].Name)
	}
	return scan.Open(c, named.Conditions)
}

func filtersOn(conditions []plan.Expr, keys []*plan.Column) bool {
	return plan.Any(plan.Implied(plan.And(conditions...), keys), plan.Is[*plan.Column])
}

// Plan analyzes a query and opens its tables, so that the engine can run it.
func (c *Context) Plan(q *syntax.Query, with []syntax.CTE) (analyze.Result, error) {
	if err := c.CheckSettings(q.Position(), settings.Query); err != nil {
		return analyze.Result{}, err
	}
	result, err := c.Analyzer().Query(q, with)
	if err != nil {
		return result, err
	}
	return result, c.Prepare(result.Rel)
}

// Select runs a query into the sink.
func (c *Context) Select(q *syntax.Query, with []syntax.CTE) error {
	result, err := c.Plan(q, with)
	if err != nil {
		return err
	}
	// The sink hears nothing of a query that fails before its first row.
	begun := false
	begin := func() error {
		if begun {
			return nil
		}
		begun = true
		columns := plan.Schema(result.Rel.Columns())
		for i, header := range result.Headers {
			columns[i].Qualified = header
		}
		return c.Sink.Begin(columns)
	}
	rows, err := c.Engine.Query(c, result.Rel)
	if err != nil {
		return err
	}
	err = vector.EachRow(rows, func(row []any) error {
		if err := begin(); err != nil {
			return err
		}
		return c.Sink.Row(row)
	})
	if err == nil {
		err = begin()
	}
	if err != nil {
		return err
	}
	return c.Sink.End()
}
