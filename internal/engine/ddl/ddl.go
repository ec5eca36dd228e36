// Package ddl runs the statements that change the catalog.
package ddl

import (
	"context"
	"errors"
	"maps"
	"regexp"

	"github.com/gulisql/gulisql/catalog"
	"github.com/gulisql/gulisql/internal/compile/sqlerr"
	"github.com/gulisql/gulisql/internal/compile/syntax"
	"github.com/gulisql/gulisql/internal/engine/statement"
	"github.com/gulisql/gulisql/internal/hive/settings"
)

// Run runs a statement under the write lock. The caller commits.
func Run(c *statement.Context, s syntax.Statement) error {
	switch s.(type) {
	case *syntax.DropTable, *syntax.DropDatabase, *syntax.Truncate:
		if err := c.CheckSettings(s.Position(), settings.Remove); err != nil {
			return err
		}
	case *syntax.CreateDatabase, *syntax.Import:
		if err := c.CheckSettings(s.Position(), settings.Create); err != nil {
			return err
		}
	}
	return placed(s.Position(), run(c, s))
}

func run(c *statement.Context, s syntax.Statement) error {
	switch s := s.(type) {
	case *syntax.CreateDatabase:
		return createDatabase(c, s)
	case *syntax.AlterDatabase:
		return alterDatabase(c, s)
	case *syntax.DropDatabase:
		return dropDatabase(c, s)
	case *syntax.CreateTable:
		return createTable(c, s)
	case *syntax.CreateView:
		return createView(c, s)
	case *syntax.DropTable:
		return dropTable(c, s)
	case *syntax.Truncate:
		return truncate(c, s)
	case *syntax.AlterTable:
		return alterTable(c, s)
	case *syntax.Msck:
		return msck(c, s)
	case *syntax.Analyze:
		return analyzeTable(c, s)
	case *syntax.Export:
		return exportTable(c, s)
	case *syntax.Import:
		return importTable(c, s)
	}
	return errors.New("the statement is not supported")
}

// placed gives an error a position if it has none.
func placed(pos syntax.Pos, err error) error {
	if _, has := errors.AsType[*sqlerr.Error](err); has || err == nil || errors.Is(err, context.Canceled) {
		return err
	}
	return sqlerr.At(pos, "%s", err)
}

var validName = regexp.MustCompile(`^[\w/]+$`)

func checkName(pos syntax.Pos, what, name string) error {
	if validName.MatchString(name) {
		return nil
	}
	return sqlerr.At(pos, "%q cannot be the name of a %s", name, what).WithHint("Hive takes the letters a to z, digits and _")
}

// with returns a copy of a map with the properties added. Partitions share their maps, so none is edited.
func with(old map[string]string, added []syntax.Property) map[string]string {
	merged := map[string]string{}
	maps.Copy(merged, old)
	for _, p := range added {
		merged[p.Key] = p.Value
	}
	return merged
}

func put(t *statement.Table) error { return t.Store.Tx.PutTable(t.Table) }

// realTable finds a table for a statement that cannot work on a view.
func realTable(c *statement.Context, name syntax.TableName, what string) (*statement.Table, error) {
	t, err := c.Table(name)
	if err == nil && t.Kind == catalog.View {
		return nil, sqlerr.At(name.Pos, "%s is a view, and %s needs a table", t.Name, what)
	}
	return t, err
}

func suggesting(err *sqlerr.Error, word string, known []string) *sqlerr.Error {
	if closest := syntax.Suggest(word, known); closest != "" {
		return err.WithHint("did you mean %s?", closest)
	}
	return err
}

// analyzeTable checks what ANALYZE names. No statistics are kept.
func analyzeTable(c *statement.Context, s *syntax.Analyze) error {
	t, err := realTable(c, s.Table, "ANALYZE")
	if err != nil {
		return err
	} else if _, err := existingPartitions(t, s.Partition); err != nil {
		return err
	}
	_, err = findColumns(t.Columns, s.Columns)
	return err
}
