package statement

import (
	"slices"
	"strings"

	"github.com/gulisql/gulisql/internal/analyze"
	"github.com/gulisql/gulisql/internal/duck"
	"github.com/gulisql/gulisql/internal/function"
	"github.com/gulisql/gulisql/internal/plan"
	"github.com/gulisql/gulisql/internal/settings"
	"github.com/gulisql/gulisql/internal/storage"
	"github.com/gulisql/gulisql/internal/syntax"
	"github.com/gulisql/gulisql/internal/types"
)

// Analyzer returns an analyzer that sees the statement's tables and settings.
func (c *Context) Analyzer() *analyze.Analyzer {
	s := c.Settings
	bothPositions := s.Bool("hive.groupby.orderby.position.alias")
	return &analyze.Analyzer{
		Table:         c.describe,
		Env:           &function.Env{Now: s.Now(), Database: c.Database, User: settings.UserName(), Evaluate: c.evaluate},
		Macros:        c.Macros,
		JavaFunctions: c.JavaFunctions,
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
	err = c.Engine.Query(c, &plan.Project{Input: plan.OneRow{}, Defs: []plan.Def{plan.Define("constant", e)}}, func(row []any) error {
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
	open := func(scanned []*plan.Column, conditions []plan.Expr) (plan.Rel, error) {
		if err := c.checkReading(name.Pos, t, columns); err != nil {
			return nil, err
		}
		scan := c.Scan(t, scanned)
		if c.Settings.Strict("no.partition.filter") && len(t.PartitionKeys) > 0 && !filtersOn(conditions, scan.Keys()) {
			return nil, syntax.Errorf(name.Pos, "strict mode refuses to read every partition of %s", t.Name).
				WithHint("add a condition on %s, or set hive.mapred.mode=nonstrict", t.PartitionKeys[0].Name)
		}
		return scan.Open(c, conditions)
	}
	return &analyze.Table{
		Database: t.Database, Name: t.Name, Columns: columns, Hidden: []types.Column{storage.FileColumn},
		BucketColumns: t.Storage.BucketColumns, Open: open, ViewText: t.ViewText, ViewDatabase: t.ViewDatabase,
	}, err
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
	if err = plan.OpenScans(result.Rel); err == nil {
		duck.MendForFunctions(result.Rel)
	}
	return result, err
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
	err = c.Engine.Query(c, result.Rel, func(row []any) error {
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
