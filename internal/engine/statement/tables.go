package statement

import (
	"cmp"
	"errors"
	"slices"

	"github.com/gulisql/gulisql/catalog"
	"github.com/gulisql/gulisql/internal/compile/sqlerr"
	"github.com/gulisql/gulisql/internal/compile/syntax"
	"github.com/gulisql/gulisql/internal/guli/logtable"
	"github.com/gulisql/gulisql/internal/hive/settings"
)

// Table is a table or view, and the store that holds it.
type Table struct {
	*catalog.Table
	Store *Store
	// Settings say how a PARTITION clause is read.
	Settings *settings.Settings
}

// Qualify gives a name the current database if it has none.
func (c *Context) Qualify(name syntax.TableName) syntax.TableName {
	name.Database = cmp.Or(name.Database, c.Database)
	return name
}

// FindTable returns the table of that name, or nil. A temporary table hides a lasting one.
func (c *Context) FindTable(name syntax.TableName) (*Table, error) {
	name = c.Qualify(name)
	for _, store := range slices.Backward(c.stores()) {
		if table, err := store.Table(name.Database, name.Name); err == nil {
			return &Table{table, store, c.Settings}, nil
		} else if !isNotFound(err) {
			return nil, err
		}
	}
	return nil, nil
}

func isNotFound(err error) bool {
	return errors.As(err, new(*catalog.TableNotFoundError)) || errors.As(err, new(*catalog.DatabaseNotFoundError))
}

// Table is like FindTable, but a missing table is an error that helps to find it.
func (c *Context) Table(name syntax.TableName) (*Table, error) {
	if table, err := c.FindTable(name); table != nil || err != nil {
		return table, err
	}
	name = c.Qualify(name)
	if _, err := c.NamedDatabase(syntax.Ident{Pos: name.Pos, Name: name.Database}); err != nil {
		return nil, err
	}
	missing := sqlerr.At(name.Pos, "there is no table %s in the database %s", name.Name, name.Database)
	if command, ok := logtable.CommandFor(name.Name); ok {
		return nil, missing.WithHint("load it first: %s", command)
	}
	known, err := c.TableNames(name.Database)
	if closest := syntax.Suggest(name.Name, known); closest != "" {
		missing.Hint = "did you mean " + closest + "?"
	}
	return nil, cmp.Or[error](err, missing)
}

// TableNames lists the tables and views of a database, temporary ones too, in order.
func (c *Context) TableNames(database string) (names []string, err error) {
	for _, store := range c.stores() {
		listed, err := store.Tables(database)
		if err != nil && (!store.Temporary || !isNotFound(err)) {
			return nil, err
		}
		names = append(names, listed...)
	}
	slices.Sort(names)
	return slices.Compact(names), nil
}

// NamedDatabase returns a database, or an error that helps to find it.
func (c *Context) NamedDatabase(name syntax.Ident) (*catalog.Database, error) {
	database, err := c.Main.Database(name.Name)
	if !isNotFound(err) {
		return database, err
	}
	missing := sqlerr.At(name.Pos, "there is no database %s", name.Name)
	known, err := c.Main.Databases()
	if closest := syntax.Suggest(name.Name, known); closest != "" {
		missing.Hint = "did you mean " + closest + "?"
	}
	return nil, cmp.Or[error](err, missing)
}
