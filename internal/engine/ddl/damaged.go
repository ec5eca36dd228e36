package ddl

import (
	"errors"
	"os"
	"slices"

	"github.com/gulisql/gulisql/catalog"
	"github.com/gulisql/gulisql/internal/compile/sqlerr"
	"github.com/gulisql/gulisql/internal/compile/syntax"
	"github.com/gulisql/gulisql/internal/engine/statement"
)

// Nobody knows who owns the files of a table or database whose description is damaged, so no statement removes them.

func damageIn(err error) *catalog.DamagedError {
	damage, _ := errors.AsType[*catalog.DamagedError](err)
	return damage
}

// possibleFolders lists where a damaged table or database may lie: the standard place, and any that its file still names.
func possibleFolders(c *statement.Context, damage *catalog.DamagedError) (folders []string) {
	standard, err := c.Main.DatabaseFolder(&catalog.Database{Name: damage.Database})
	if damage.Table != "" {
		standard, err = c.Main.Folder(&catalog.Table{Database: damage.Database, Name: damage.Table}, nil)
	}
	if err == nil {
		folders = append(folders, standard)
	}
	for _, location := range damage.Locations() {
		if folder, err := c.Warehouse.Resolve(location); err == nil {
			folders = append(folders, folder)
		}
	}
	return folders
}

// spare keeps the files of something damaged that is being dropped, and says where they may be.
func (s *sweep) spare(name string, damage *catalog.DamagedError) {
	folders := possibleFolders(s.c, damage)
	s.unknown = append(s.unknown, folders...)
	where := ""
	if i := slices.IndexFunc(folders, func(folder string) bool { _, err := os.Stat(folder); return err == nil }); i >= 0 {
		where = "; see " + s.c.HDFS.Display(folders[i])
	}
	s.c.Warn("the description of %s was damaged, so its data files are kept%s", name, where)
}

func (s *sweep) dropDamaged(store *statement.Store, database, name string, damage *catalog.DamagedError) error {
	s.spare(database+"."+name, damage)
	return store.Tx.DropTable(database, name)
}

// DropDatabase is like Run, and also drops a database that is damaged or has a damaged table.
func DropDatabase(c *statement.Context, s *syntax.DropDatabase) error {
	name := s.Name.Name
	d, err := c.Main.Database(name)
	ownDamage := damageIn(err)
	_, err = tablesOf(c.Main, name)
	if ownDamage == nil && damageIn(err) == nil || name == catalog.DefaultDatabase {
		return Run(c, s)
	}
	sweep := sweep{c: c}
	if ownDamage != nil {
		sweep.spare("the database "+name, ownDamage)
	} else if folder, err := c.Main.DatabaseFolder(d); err == nil {
		sweep.doomed = []string{folder}
	}
	for _, store := range c.Stores() {
		tables, err := store.Tables(name)
		if err != nil && !store.Temporary {
			return err
		}
		for _, table := range tables {
			t, err := store.Table(name, table)
			switch damage := damageIn(err); {
			case !s.Cascade:
				err = sqlerr.At(s.Name.Pos, "the database %s is not empty: it has the table %s", name, table).WithHint("add CASCADE to drop its tables too")
			case damage != nil && damage.Table == "":
				err = store.Tx.DropTable(name, table)
			case damage != nil:
				err = sweep.dropDamaged(store, name, table, damage)
			case err == nil:
				err = sweep.drop(&statement.Table{Table: t, Store: store})
			}
			if err != nil {
				return err
			}
		}
	}
	if err := c.Main.Tx.DropDatabase(name); err != nil {
		return err
	}
	return sweep.remove()
}
