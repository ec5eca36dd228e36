// Package catalog keeps a warehouse on disk: databases, tables and partitions in
// Hive's layout, changed by transactions that are atomic across processes and
// crashes. It knows where a table's files lie, and nothing of what they hold.
//
// Names of databases and tables are not case-sensitive, and come back in lower case.
package catalog

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"path/filepath"

	"github.com/gulisql/gulisql/internal/hive/hivepath"
	"github.com/gulisql/gulisql/internal/hive/value"
	"github.com/gulisql/gulisql/internal/store/commit"
	"github.com/gulisql/gulisql/internal/store/lock"
)

// Warehouse is a folder of tables. It holds no resources and is safe for
// concurrent use; each Snapshot and Tx belongs to one goroutine.
type Warehouse struct {
	store  commit.Store
	hdfs   hivepath.FS
	limits hivepath.FS // is asked of every path that is locked or changed
	plain  plainFiles
}

// Option configures Open.
type Option func(*Warehouse)

// OnWait has notify called with a sentence for the user when a lock is slow to come.
func OnWait(notify func(message string)) Option {
	return func(w *Warehouse) {
		w.store.Waiting = func(what string) { notify("waiting for " + value.Printable(what)) }
	}
}

// Throwaway is for a warehouse that need not survive a crash. Its commits do not wait for the disk.
func Throwaway() Option { return func(w *Warehouse) { w.store.Throwaway = true } }

// Open names the warehouse in dir, which is created by the first Write.
func Open(dir string, options ...Option) (*Warehouse, error) {
	root, err := filepath.Abs(dir)
	if err != nil {
		return nil, err
	}
	w := &Warehouse{store: commit.Store{Root: root, Meta: hivepath.MetadataFolder}, hdfs: hivepath.New(root), limits: hivepath.New(root)}
	w.plain.known = map[[2]string]fs.FileInfo{}
	for _, option := range options {
		option(w)
	}
	return w, nil
}

// Dir is the absolute path of the warehouse folder.
func (w *Warehouse) Dir() string { return w.store.Root }

// Resolve gives the real path for a location. A file:// path is real already.
// Bare and hdfs:// paths lie inside the warehouse, whose folder is /user/hive/warehouse.
func (w *Warehouse) Resolve(location string) (string, error) { return w.hdfs.Resolve(location) }

// Read gives a view of the whole warehouse that no transaction changes until it is
// closed. Commits wait for it, so close it before you Commit or Read again.
func (w *Warehouse) Read(ctx context.Context) (*Snapshot, error) {
	return w.read(ctx, w.store.Locks().Whole(false))
}

// Write starts a transaction on the whole warehouse, after waiting for any other to
// close. Readers go on until it commits. The caller must Close it.
func (w *Warehouse) Write(ctx context.Context) (*Tx, error) {
	return w.write(ctx, w.store.Locks().Whole(true))
}

func (w *Warehouse) read(ctx context.Context, holder *lock.Holder) (*Snapshot, error) {
	s := newSnapshot(w)
	if err := s.checkVersion(holder); err != nil {
		return nil, err
	}
	if err := w.store.Read(ctx, holder); errors.Is(err, commit.ErrNoStore) {
		s.unborn = true
		return s, nil
	} else if err != nil {
		return nil, fmt.Errorf("cannot read the warehouse: %w", err)
	}
	s.release = func() error {
		holder.Release()
		return nil
	}
	if err := s.loadFormat(); err != nil {
		return nil, errors.Join(err, s.Close())
	}
	s.lockWith(holder, lock.Read)
	return s, nil
}

func (w *Warehouse) write(ctx context.Context, holder *lock.Holder) (*Tx, error) {
	s := newSnapshot(w)
	if err := s.checkVersion(holder); err != nil {
		return nil, err
	}
	files, err := w.store.Write(ctx, holder)
	if err != nil {
		return nil, fmt.Errorf("cannot write to the warehouse: %w", err)
	}
	s.release = files.Close
	if err := s.loadFormat(); err != nil {
		return nil, errors.Join(err, s.Close())
	}
	s.lockWith(holder, lock.Use)
	files.KeepReserve(leastReserve)
	return &Tx{Snapshot: s, files: files, folders: map[string][]string{}}, nil
}

// checkVersion refuses a newer warehouse before its journals or leftovers are touched. An older one
// is locked as a whole, since the programs that wrote it may be at work there.
func (s *Snapshot) checkVersion(holder *lock.Holder) error {
	err := s.loadFormat()
	if s.version < warehouseVersion {
		_ = holder.Widen(nil) // There is no attempt to void yet.
	}
	return err
}
