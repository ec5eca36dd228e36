package engine

import (
	"path/filepath"

	"github.com/gulisql/gulisql/internal/compile/syntax"
	"github.com/gulisql/gulisql/internal/engine/dfs"
	"github.com/gulisql/gulisql/internal/engine/dml"
	"github.com/gulisql/gulisql/internal/engine/metastore"
)

// access is what a statement locks before it looks at any file. The tables that it reads are not here, since a view
// names further ones: the catalog locks each when its files are listed.
type access struct {
	statement syntax.Statement // nil for work that no user wrote
	writes    bool
	tables    []syntax.TableName
	database  string // with all its tables
	// written and read are paths of the warehouse's HDFS, and readLocal real ones. They may be globs.
	written, read, readLocal []string
	// makesTemporary says that the table is a new temporary one.
	makesTemporary bool
}

func writing(tables ...syntax.TableName) access { return access{writes: true, tables: tables} }

func accessOf(parsed syntax.Statement) access {
	a := locksOf(parsed)
	a.statement = parsed
	return a
}

func locksOf(parsed syntax.Statement) (a access) {
	switch s := parsed.(type) {
	case *syntax.Insert:
		for _, branch := range s.Branches {
			if target := branch.Target; target != nil && target.Directory == nil {
				a.writes, a.tables = true, append(a.tables, target.Table)
			} else if target != nil && !dml.IsReal(target.Directory) {
				a.writes, a.written = true, append(a.written, target.Directory.Path)
			}
		}
	case *syntax.Load:
		if a = writing(s.Table); s.Local {
			a.readLocal = []string{s.Path}
		} else {
			a.written = []string{s.Path}
		}
	case *syntax.CreateTable:
		a = writing(s.Name)
		a.makesTemporary = s.Temporary
	case *syntax.Merge:
		return writing(s.Target.Name)
	case *syntax.AlterMaterialized:
		return writing(s.Name)
	case *syntax.CreateView:
		return writing(s.Name)
	case *syntax.DropTable:
		return writing(s.Name)
	case *syntax.Truncate:
		return writing(s.Table)
	case *syntax.Msck:
		return writing(s.Table)
	case *syntax.AlterTable:
		switch action := s.Action.(type) {
		case *syntax.Rename:
			return writing(s.Name, action.To)
		case *syntax.ExchangePartition:
			return writing(s.Name, action.From)
		}
		return writing(s.Name)
	case *syntax.Export:
		return access{writes: true, written: []string{s.Path}}
	case *syntax.Import:
		// Without a name of its own, the table gets the one that the export holds, and is locked when it is put.
		if a = (access{writes: true, read: []string{s.Path}}); s.Table.Name != "" {
			a.tables = []syntax.TableName{s.Table}
		}
	case *syntax.CreateDatabase, *syntax.AlterDatabase:
		return writing()
	case *syntax.CreateFunction:
		a.writes = !s.Temporary
	case *syntax.DropFunction:
		a.writes = !s.Temporary
	case *syntax.DropDatabase:
		return access{writes: true, database: s.Name.Name}
	}
	return a
}

// claim takes the locks, in the main store of a statement that writes.
func (a access) claim(meta *metastore.Resolver) error {
	tx := meta.Main.Tx
	if a.database != "" {
		return tx.LockDatabase(a.database)
	}
	for _, name := range a.tables {
		if name = meta.Qualify(name); a.makesTemporary || isTemporary(meta, name) {
			continue
		} else if err := tx.LockTable(name.Database, name.Name); err != nil {
			return err
		}
	}
	var written, read []string
	for _, pattern := range a.written {
		written = append(written, dfs.Reach(meta.HDFS, pattern, false)...)
	}
	for _, pattern := range a.read {
		read = append(read, dfs.Reach(meta.HDFS, pattern, false)...)
	}
	for _, pattern := range a.readLocal {
		for _, path := range dfs.Reach(meta.HDFS, pattern, true) {
			// The folder of a glob such as *.txt often holds the warehouse, and must not lock all of it.
			if inside, err := filepath.Rel(meta.HDFS.Root, path); err == nil && filepath.IsLocal(inside) {
				read = append(read, path)
			}
		}
	}
	if err := tx.LockToWrite(written...); err != nil {
		return err
	}
	return tx.LockToRead(read...)
}

func isTemporary(meta *metastore.Resolver, name syntax.TableName) bool {
	if meta.Temporary == nil {
		return false
	}
	_, err := meta.Temporary.Table(name.Database, name.Name)
	return err == nil
}
