// Package describe runs SHOW and DESCRIBE, and lays out their rows as Hive's CLI does.
package describe

import (
	"github.com/gulisql/gulisql/catalog"
	"github.com/gulisql/gulisql/internal/compile/sqlerr"
	"github.com/gulisql/gulisql/internal/compile/syntax"
	"github.com/gulisql/gulisql/internal/engine/statement"
	"github.com/gulisql/gulisql/internal/hive/settings"
)

// Run runs a *syntax.Show, *syntax.Describe or *syntax.DescribeDatabase.
func Run(c *statement.Context, s syntax.Statement) error {
	if err := c.CheckSettings(s.Position(), settings.Describe); err != nil {
		return err
	}
	switch s := s.(type) {
	case *syntax.Show:
		return show(c, s)
	case *syntax.Describe:
		return describeTable(c, s)
	case *syntax.DescribeDatabase:
		return describeDatabase(c, s)
	}
	return sqlerr.At(s.Position(), "the statement is not supported")
}

func describeDatabase(c *statement.Context, s *syntax.DescribeDatabase) error {
	d, location, err := database(c, s.Name)
	if err != nil {
		return err
	}
	row := []string{d.Name, d.Comment, location, settings.UserName(), "USER", ""}
	if d.Name == catalog.DefaultDatabase {
		row[3], row[4] = "public", "ROLE"
	}
	if s.Extended && len(d.Properties) > 0 {
		row[5] = braced(d.Properties)
	}
	return sheet{row}.send(c, "db_name", "comment", "location", "owner_name", "owner_type", "parameters")
}

func database(c *statement.Context, name syntax.Ident) (d *catalog.Database, location string, err error) {
	if d, err = c.NamedDatabase(name); err != nil {
		return nil, "", err
	} else if d.Name == catalog.DefaultDatabase {
		d.Comment = "Default Hive database"
	}
	folder, err := c.Main.DatabaseFolder(d)
	return d, c.HDFS.Display(folder), err
}
