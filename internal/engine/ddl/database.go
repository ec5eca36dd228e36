package ddl

import (
	"cmp"
	"errors"
	"slices"

	"github.com/gulisql/gulisql/catalog"
	"github.com/gulisql/gulisql/internal/compile/sqlerr"
	"github.com/gulisql/gulisql/internal/compile/syntax"
	"github.com/gulisql/gulisql/internal/engine/statement"
)

func createDatabase(c *statement.Context, s *syntax.CreateDatabase) error {
	if err := checkName(s.Name.Pos, "database", s.Name.Name); err != nil {
		return err
	}
	known, err := c.Main.Databases()
	if err != nil {
		return err
	}
	if slices.Contains(known, s.Name.Name) {
		if s.IfNotExists {
			return nil
		}
		return sqlerr.At(s.Name.Pos, "the database %s exists already", s.Name.Name).WithHint("write CREATE DATABASE IF NOT EXISTS")
	}
	return c.Main.Tx.PutDatabase(&catalog.Database{
		Name: s.Name.Name, Comment: s.Comment, Location: s.Location, Properties: with(nil, s.Properties),
	})
}

func alterDatabase(c *statement.Context, s *syntax.AlterDatabase) error {
	d, err := c.NamedDatabase(s.Name)
	if err != nil {
		return err
	}
	switch action := s.Action.(type) {
	case *syntax.SetProperties:
		d.Properties = with(d.Properties, action.Properties)
	case *syntax.SetOwner:
		return refuseOwner(action)
	case *syntax.SetLocation:
		// Only new tables go to the new place.
		tables, err := tablesOf(c.Main, d.Name)
		if err != nil {
			return err
		}
		for _, t := range tables {
			if err := cmp.Or(pin(c, t), put(t)); err != nil {
				return err
			}
		}
		d.Location = action.Location
	}
	return c.Main.Tx.PutDatabase(d)
}

func refuseOwner(s *syntax.SetOwner) error {
	return sqlerr.At(s.Pos, "SET OWNER is not supported").WithHint("a warehouse has no users or rights; leave the statement out")
}

func dropDatabase(c *statement.Context, s *syntax.DropDatabase) error {
	if _, err := c.Main.Database(s.Name.Name); s.IfExists && errors.As(err, new(*catalog.DatabaseNotFoundError)) {
		return nil
	}
	d, err := c.NamedDatabase(s.Name)
	if err != nil {
		return err
	} else if d.Name == catalog.DefaultDatabase {
		return sqlerr.At(s.Name.Pos, "the default database cannot be dropped")
	}
	folder, err := c.Main.DatabaseFolder(d)
	if err != nil {
		return err
	}
	sweep := sweep{c: c, doomed: []string{folder}}
	for _, store := range c.Stores() {
		tables, err := tablesOf(store, d.Name)
		if err != nil {
			return err
		}
		for _, t := range tables {
			if !s.Cascade {
				return sqlerr.At(s.Name.Pos, "the database %s is not empty: it has the table %s", d.Name, t.Name).
					WithHint("add CASCADE to drop its tables too")
			} else if err := sweep.drop(t); err != nil {
				return err
			}
		}
	}
	if err := c.Main.Tx.DropDatabase(d.Name); err != nil {
		return err
	}
	return sweep.remove()
}

// tablesOf loads a database's tables. The store of temporary tables need not know the database.
func tablesOf(store *statement.Store, database string) ([]*statement.Table, error) {
	names, err := store.Tables(database)
	if err != nil && !errors.As(err, new(*catalog.DatabaseNotFoundError)) {
		return nil, err
	}
	tables := make([]*statement.Table, len(names))
	for i, name := range names {
		t, err := store.Table(database, name)
		if err != nil {
			return nil, err
		}
		tables[i] = &statement.Table{Table: t, Store: store}
	}
	return tables, nil
}
