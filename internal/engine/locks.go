package engine

import (
	"cmp"
	"context"
	"errors"
	"io/fs"
	"syscall"

	"github.com/gulisql/gulisql/catalog"
	"github.com/gulisql/gulisql/internal/engine/metastore"
	"github.com/gulisql/gulisql/internal/store/scratch"
)

// locks are the stores that a statement has open.
type locks struct {
	main      *metastore.Store
	temporary *metastore.Store // or nil
}

// lock opens the warehouse, and the session's temporary tables. The caller must release them.
func (s *Session) lock(ctx context.Context, job *catalog.Job, a access) (_ *locks, err error) {
	if a.makesTemporary && s.temporary == nil {
		dir, err := scratch.New("tables")
		if err != nil {
			return nil, err
		}
		if s.temporary, err = catalog.Open(dir.Path, append(s.engine.restraints(s.options), catalog.Throwaway())...); err != nil {
			return nil, errors.Join(err, dir.Close())
		}
		s.scratch = dir
	}
	held := &locks{}
	if held.main, err = open(ctx, job, a.writes); err != nil {
		return nil, err
	} else if s.temporary == nil {
		return held, nil
	}
	if held.temporary, err = open(ctx, s.temporary, a.writes); err != nil {
		return nil, errors.Join(err, held.release())
	}
	held.temporary.Temporary = true
	held.temporary.LockThrough(held.main.Snapshot)
	return held, nil
}

// opener is a job on the shared warehouse, or a private warehouse as a whole.
type opener interface {
	Read(context.Context) (*catalog.Snapshot, error)
	Write(context.Context) (*catalog.Tx, error)
}

func open(ctx context.Context, w opener, writes bool) (*metastore.Store, error) {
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

func (l *locks) stores() []*metastore.Store {
	if l.temporary == nil {
		return []*metastore.Store{l.main}
	}
	return []*metastore.Store{l.main, l.temporary}
}

// commit also fails if a lock was refused, and the work went on regardless.
func (l *locks) commit(ctx context.Context) error {
	if err := l.main.Check(); err != nil {
		return err
	}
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
