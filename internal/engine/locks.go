package engine

import (
	"cmp"
	"context"
	"errors"
	"io/fs"
	"syscall"

	"github.com/gulisql/gulisql/catalog"
	"github.com/gulisql/gulisql/internal/compile/syntax"
	"github.com/gulisql/gulisql/internal/engine/dml"
	"github.com/gulisql/gulisql/internal/engine/metastore"
	"github.com/gulisql/gulisql/internal/store/scratch"
)

// access is what a statement names for writing. What it reads is found by binding the queries of queriesOf, since
// a view names further tables: each name goes through metastore.Resolver.FindTable.
type access struct {
	statement syntax.Statement // nil for work that is no statement
	tables    []syntax.TableName
	databases []string
	// folders are paths of the warehouse's HDFS, or globs of them.
	folders []string
	// makesTemporary says that the table is a new temporary one.
	makesTemporary bool
}

func (a access) writes() bool { return len(a.tables)+len(a.databases)+len(a.folders) > 0 }

func accessOf(parsed syntax.Statement) access {
	a := access{statement: parsed}
	write := func(names ...syntax.TableName) { a.tables = append(a.tables, names...) }
	switch s := parsed.(type) {
	case *syntax.Insert:
		for _, branch := range s.Branches {
			if target := branch.Target; target != nil && target.Directory == nil {
				write(target.Table)
			} else if target != nil && !dml.IsReal(target.Directory) {
				a.folders = append(a.folders, target.Directory.Path)
			}
		}
	case *syntax.Load:
		if write(s.Table); !s.Local {
			a.folders = []string{s.Path}
		}
	case *syntax.CreateTable:
		write(s.Name)
		a.makesTemporary = s.Temporary
	case *syntax.CreateView:
		write(s.Name)
	case *syntax.DropTable:
		write(s.Name)
	case *syntax.Truncate:
		write(s.Table)
	case *syntax.Msck:
		write(s.Table)
	case *syntax.AlterTable:
		switch write(s.Name); action := s.Action.(type) {
		case *syntax.Rename:
			write(action.To)
		case *syntax.ExchangePartition:
			write(action.From)
		}
	case *syntax.Export:
		a.folders = []string{s.Path}
	case *syntax.Import:
		// Without a name of its own, the table gets the one that the export holds.
		write(s.Table)
	case *syntax.CreateDatabase:
		a.databases = []string{s.Name.Name}
	case *syntax.AlterDatabase:
		a.databases = []string{s.Name.Name}
	case *syntax.DropDatabase:
		a.databases = []string{s.Name.Name}
	}
	return a
}

// locks are the stores that a statement has open.
type locks struct {
	main      *metastore.Store
	temporary *metastore.Store // or nil
}

// lock opens the warehouse, and the session's temporary tables. The caller must release them.
func (s *Session) lock(ctx context.Context, a access) (_ *locks, err error) {
	if a.makesTemporary && s.temporary == nil {
		dir, err := scratch.New("tables")
		if err != nil {
			return nil, err
		}
		if s.temporary, err = catalog.Open(dir.Path); err != nil {
			return nil, errors.Join(err, dir.Close())
		}
		s.scratch = dir
	}
	held := &locks{}
	if held.main, err = open(ctx, s.warehouse, a.writes()); err != nil {
		return nil, err
	} else if s.temporary == nil {
		return held, nil
	}
	if held.temporary, err = open(ctx, s.temporary, a.writes()); err != nil {
		return nil, errors.Join(err, held.release())
	}
	held.temporary.Temporary = true
	return held, nil
}

func open(ctx context.Context, w *catalog.Warehouse, writes bool) (*metastore.Store, error) {
	if !writes {
		snapshot, err := w.Read(ctx)
		return &metastore.Store{Snapshot: snapshot}, err
	}
	tx, err := w.Write(ctx)
	if errors.Is(err, fs.ErrPermission) || errors.Is(err, syscall.EROFS) {
		// The statement may change nothing but temporary tables.
		if snapshot, cannotRead := w.Read(ctx); cannotRead == nil {
			tx, err = snapshot.ReadOnly(err), nil
		}
	}
	if err != nil {
		return nil, err
	}
	return &metastore.Store{Snapshot: tx.Snapshot, Tx: tx}, nil
}

// wanted is closed when a writer waits for these locks. The catalog does not tell of one, so it never is.
func (l *locks) wanted() <-chan struct{} { return nil }

func (l *locks) stores() []*metastore.Store {
	if l.temporary == nil {
		return []*metastore.Store{l.main}
	}
	return []*metastore.Store{l.main, l.temporary}
}

func (l *locks) commit(ctx context.Context) error {
	for _, store := range l.stores() {
		if store.Tx == nil {
			continue
		} else if err := store.Tx.Commit(ctx); err != nil {
			return err
		}
	}
	return nil
}

// release discards what was not committed. The goroutine that spools a result may call it.
func (l *locks) release() (err error) {
	for _, store := range l.stores() {
		err = cmp.Or(err, store.Close())
	}
	return err
}
