// Package describe runs SHOW and DESCRIBE, and lays out their rows as Hive's CLI does.
package describe

import (
	"cmp"
	"strings"

	"github.com/gulisql/gulisql/catalog"
	"github.com/gulisql/gulisql/internal/compile/analyze"
	"github.com/gulisql/gulisql/internal/compile/sqlerr"
	"github.com/gulisql/gulisql/internal/compile/syntax"
	"github.com/gulisql/gulisql/internal/engine/metastore"
	"github.com/gulisql/gulisql/internal/hive/hivepath"
	"github.com/gulisql/gulisql/internal/hive/settings"
	"github.com/gulisql/gulisql/internal/hive/vector"
)

// Runner answers from the catalog.
type Runner struct {
	Meta     *metastore.Resolver
	Settings *settings.Settings
	// Analyzer gives a new one, for a view's query.
	Analyzer func() *analyze.Analyzer
	// Select runs a query, for the statistics of a column.
	Select func(*syntax.Query) (vector.Rows, error)
	Warn   func(format string, args ...any)
	// AsServer lays the rows out as HiveServer2 does.
	AsServer bool
}

// Run runs a *syntax.Show, *syntax.Describe or *syntax.DescribeDatabase.
func (r Runner) Run(s syntax.Statement) (vector.Rows, error) {
	if err := r.Settings.Check(settings.Describe); err != nil {
		return nil, sqlerr.At(s.Position(), "%s", err)
	}
	switch s := s.(type) {
	case *syntax.Show:
		return r.show(s)
	case *syntax.Describe:
		if s.Column != nil && s.Formatted {
			return r.describeStatistics(s)
		}
		return r.describeTable(s)
	case *syntax.DescribeDatabase:
		return describeDatabase(r.Meta, s)
	}
	return nil, sqlerr.At(s.Position(), "the statement is not supported")
}

func describeDatabase(meta *metastore.Resolver, s *syntax.DescribeDatabase) (vector.Rows, error) {
	d, location, err := database(meta, s.Name)
	if err != nil {
		return nil, err
	}
	if d.Name == catalog.DefaultDatabase {
		d.Owner = cmp.Or(d.Owner, catalog.Owner{Kind: "role", Name: "public"})
	}
	row := []string{d.Name, d.Comment, location, ownerName(d.Owner), ownerKind(d.Owner), ""}
	if s.Extended && len(d.Properties) > 0 {
		row[5] = braced(d.Properties)
	}
	return sheetOf(row...).rows("db_name", "comment", "location", "owner_name", "owner_type", "parameters"), nil
}

func ownerName(owner catalog.Owner) string { return cmp.Or(owner.Name, hivepath.UserName()) }
func ownerKind(owner catalog.Owner) string { return strings.ToUpper(cmp.Or(owner.Kind, "user")) }

func database(meta *metastore.Resolver, name syntax.Ident) (d *catalog.Database, location string, err error) {
	if d, err = meta.NamedDatabase(name); err != nil {
		return nil, "", err
	} else if d.Name == catalog.DefaultDatabase {
		d.Comment = "Default Hive database"
	}
	folder, err := meta.Main.DatabaseFolder(d)
	return d, meta.HDFS.Display(folder), err
}
