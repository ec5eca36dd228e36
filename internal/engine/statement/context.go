// Package statement is what one running statement works with: the warehouse under its lock,
// the session's temporary tables, and the engine.
package statement

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"syscall"

	"github.com/gulisql/gulisql/catalog"
	"github.com/gulisql/gulisql/internal/compile/function"
	"github.com/gulisql/gulisql/internal/compile/sqlerr"
	"github.com/gulisql/gulisql/internal/engine/duck"
	"github.com/gulisql/gulisql/internal/hive/hivepath"
	"github.com/gulisql/gulisql/internal/hive/settings"
	"github.com/gulisql/gulisql/internal/hive/value"
	"github.com/gulisql/gulisql/internal/store/diskfull"
	"github.com/gulisql/gulisql/internal/store/scratch"
)

// State is what lasts from one statement to the next.
type State struct {
	Warehouse *catalog.Warehouse
	HDFS      hivepath.FS
	DB        *duck.Database
	Engine    *duck.Client
	Settings  *settings.Settings
	Database  string
	Functions *function.List
	Stderr    io.Writer

	// temporary is a warehouse of the session's own, made for its first temporary table.
	temporary *catalog.Warehouse
	scratch   *scratch.Dir
}

// Close stops the engine and drops the temporary tables.
func (s *State) Close() error {
	s.DB.Close()
	scratch.Sweep()
	return s.scratch.Close()
}

// Warn tells the user of something that does not stop the statement.
func (s *State) Warn(format string, args ...any) {
	_, _ = fmt.Fprintf(s.Stderr, "warning: %s\n", value.Printable(fmt.Sprintf(format, args...)))
}

// Store is an open warehouse. Tx is nil unless the statement writes.
type Store struct {
	*catalog.Snapshot
	Tx        *catalog.Tx
	Temporary bool
}

// Context is one running statement.
type Context struct {
	context.Context
	*State
	Main *Store
	// Sink takes the statement's rows.
	Sink value.Sink

	temporary *Store
	bound     map[[2]string]*Table // by database and name
	advisers  []func(context.Context) string
}

// Run runs work under the read lock, or under the write lock, and then commits what it changed.
func (s *State) Run(ctx context.Context, writes bool, sink value.Sink, work func(*Context) error) (err error) {
	s.DB.SetMemoryLimit(s.Settings.Get("gulisql.memory.limit"))
	c := &Context{Context: ctx, State: s, Sink: sink, bound: map[[2]string]*Table{}}
	defer func() { err = explainFullDisk(err) }()
	if c.Main, err = open(ctx, s.Warehouse, writes); err != nil {
		return err
	}
	defer func() {
		for _, store := range c.stores() {
			if err == nil && writes {
				err = store.Tx.Commit(ctx)
			}
			err = cmp.Or(err, store.Close())
		}
	}()
	defer func() {
		// A fault of ours must commit nothing, and leave a shell running.
		if cause := recover(); cause != nil {
			err = sqlerr.Fault(fmt.Sprint(cause))
		}
	}()
	if s.temporary != nil {
		if _, err := c.TemporaryStore(); err != nil {
			return err
		}
	}
	return c.explainStrayBytes(work(c))
}

// explainStrayBytes adds the table and a way forward to a value.ErrStrayBytes.
func (c *Context) explainStrayBytes(err error) error {
	if !errors.Is(err, value.ErrStrayBytes) {
		return err
	}
	const giveUp = "To write U+FFFD for them, select decode(encode(COLUMN, 'UTF-8'), 'UTF-8')"
	for _, advise := range c.advisers {
		if advice := advise(c); advice != "" {
			return fmt.Errorf("%w. %s %s", err, advice, giveUp)
		}
	}
	return fmt.Errorf("%w. %s", err, giveUp)
}

func explainFullDisk(err error) error {
	if placed, ok := errors.AsType[*sqlerr.Error](err); ok && diskfull.Is(err) {
		return sqlerr.At(placed.Pos, "%s", diskfull.Explain(errors.New(placed.Message)))
	}
	return diskfull.Explain(err)
}

func open(ctx context.Context, w *catalog.Warehouse, writes bool) (*Store, error) {
	if !writes {
		snapshot, err := w.Read(ctx)
		return &Store{Snapshot: snapshot}, err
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
	return &Store{Snapshot: tx.Snapshot, Tx: tx}, nil
}

func (c *Context) stores() []*Store {
	if c.temporary == nil {
		return []*Store{c.Main}
	}
	return []*Store{c.Main, c.temporary}
}

// TemporaryStore returns the store of the session's temporary tables, and makes it if there is none.
func (c *Context) TemporaryStore() (*Store, error) {
	if c.temporary != nil {
		return c.temporary, nil
	}
	if c.State.temporary == nil {
		dir, err := scratch.New("tables")
		if err != nil {
			return nil, err
		}
		if c.State.temporary, err = catalog.Open(dir.Path); err != nil {
			return nil, errors.Join(err, dir.Close())
		}
		c.scratch = dir
	}
	store, err := open(c, c.State.temporary, c.Main.Tx != nil)
	if err != nil {
		return nil, err
	}
	store.Temporary, c.temporary = true, store
	return store, nil
}
