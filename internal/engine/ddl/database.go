package ddl

import (
	"cmp"
	"errors"
	"slices"

	"github.com/gulisql/gulisql/catalog"
	"github.com/gulisql/gulisql/internal/compile/sqlerr"
	"github.com/gulisql/gulisql/internal/compile/syntax"
	"github.com/gulisql/gulisql/internal/engine/metastore"
)

func createDatabase(meta *metastore.Resolver, s *syntax.CreateDatabase) error {
	if err := checkName(s.Name.Pos, "database", s.Name.Name); err != nil {
		return err
	}
	known, err := meta.Main.Databases()
	if err != nil {
		return err
	}
	if slices.Contains(known, s.Name.Name) {
		if s.IfNotExists {
			return nil
		}
		return sqlerr.At(s.Name.Pos, "the database %s exists already", s.Name.Name).WithHint("write CREATE DATABASE IF NOT EXISTS")
	}
	return meta.Main.Tx.PutDatabase(&catalog.Database{
		Name: s.Name.Name, Comment: s.Comment, Location: s.Location, Properties: with(nil, s.Properties),
	})
}

func alterDatabase(meta *metastore.Resolver, s *syntax.AlterDatabase) error {
	d, err := meta.NamedDatabase(s.Name)
	if err != nil {
		return err
	}
	switch action := s.Action.(type) {
	case *syntax.SetProperties:
		d.Properties = with(d.Properties, action.Properties)
	case *syntax.SetOwner:
		d.Owner = catalog.Owner{Kind: action.Kind, Name: action.Owner}
	case *syntax.SetLocation:
		// Only new tables go to the new place.
		tables, err := tablesOf(meta.Main, d.Name)
		if err != nil {
			return err
		}
		for _, t := range tables {
			if err := cmp.Or(pin(meta, t), put(t)); err != nil {
				return err
			}
		}
		d.Location = action.Location
	}
	return meta.Main.Tx.PutDatabase(d)
}

// dropDatabase also drops one that is damaged, or has a damaged table.
func (r Runner) dropDatabase(s *syntax.DropDatabase) error {
	name := s.Name.Name
	if _, err := r.Meta.Main.Database(name); s.IfExists && errors.As(err, new(*catalog.DatabaseNotFoundError)) {
		return nil
	}
	sweep := r.newSweep()
	d, err := r.Meta.NamedDatabase(s.Name)
	switch damage := damageIn(err); {
	case name == catalog.DefaultDatabase:
		return cmp.Or[error](err, sqlerr.At(s.Name.Pos, "the default database cannot be dropped"))
	case damage != nil:
		sweep.spare("the database "+name, damage)
	case err != nil:
		return err
	case len(d.Functions) > 0 && !s.Cascade:
		return sqlerr.At(s.Name.Pos, "the database %s is not empty: it has the function %s", name, d.Functions[0].Name).WithHint("add CASCADE to drop its functions too")
	default:
		folder, err := r.Meta.Main.DatabaseFolder(d)
		if err != nil {
			return err
		}
		sweep.doomed = []string{folder}
	}
	for _, store := range r.Meta.Stores() {
		tables, err := store.Tables(name)
		if err != nil && !store.Temporary { // which need not know the database
			return err
		}
		for _, table := range tables {
			if !s.Cascade {
				return sqlerr.At(s.Name.Pos, "the database %s is not empty: it has the table %s", name, table).WithHint("add CASCADE to drop its tables too")
			} else if err := sweep.dropNamed(store, name, table); err != nil {
				return err
			}
		}
	}
	if err := r.Meta.Main.Tx.DropDatabase(name); err != nil {
		return err
	}
	return sweep.remove()
}

// tablesOf loads a database's tables.
func tablesOf(store *metastore.Store, database string) ([]*metastore.Table, error) {
	names, err := store.Tables(database)
	if err != nil {
		return nil, err
	}
	tables := make([]*metastore.Table, len(names))
	for i, name := range names {
		t, err := store.Table(database, name)
		if err != nil {
			return nil, err
		}
		tables[i] = &metastore.Table{Table: t, Store: store}
	}
	return tables, nil
}
