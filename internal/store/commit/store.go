// Package commit changes many files at once, so that a reader sees all of the
// change or none of it, whenever the writer is killed. docs/warehouse.md
// describes the protocol.
package commit

import (
	"context"
	"errors"
	"io/fs"
	"path/filepath"

	"github.com/gulisql/gulisql/internal/store/lock"
)

// ErrNoStore is the error of reading a store that was never written.
var ErrNoStore = errors.New("nothing was written yet")

// Store is a folder whose changes go through journals.
type Store struct {
	Root string // absolute
	Meta string // the name of the folder in Root for locks, journals and staged files
	// Waiting, if set, is told what the process waits for when a lock is slow to come.
	Waiting func(what string)
	// Throwaway says that the store need survive neither a crash nor a full disk.
	Throwaway bool

	writer string     // the lock.Holder's ID whose journal and staging are meant
	fs     fileSystem // nil for the real one
}

func (s Store) meta(name string) string { return filepath.Join(s.Root, s.Meta, name) }

// own gives the path of a name in the writer's folder.
func (s Store) own(name string) string {
	if s.writer == "" {
		return s.meta(name)
	}
	return s.meta(filepath.Join(lock.Running, s.writer, name))
}

func (s Store) of(writer string) Store {
	s.writer = writer
	return s
}

// Locks makes the holders that Read and Write take.
func (s Store) Locks() lock.Board {
	return lock.Board{Dir: s.meta(""), Remains: remains{s}, Waiting: s.Waiting}
}

// Read begins an attempt of a reader, after finishing any commit that was cut short.
// It does not create the store. The caller must Release the holder.
func (s Store) Read(ctx context.Context, reader *lock.Holder) error {
	err := reader.Acquire(ctx)
	if errors.Is(err, fs.ErrNotExist) && !errors.Is(err, lock.ErrUnfinished) {
		return ErrNoStore
	}
	return err
}

// Write begins an attempt of a writer, creating the store if need be. The caller must Close the result.
func (s Store) Write(ctx context.Context, writer *lock.Holder) (*Tx, error) {
	if err := s.disk().MkdirAll(s.meta("")); err != nil {
		return nil, err
	}
	for {
		if err := writer.Acquire(ctx); err != nil {
			return nil, err
		}
		tx, err := s.of(writer.ID()).begin(writer)
		if err == nil {
			return tx, nil
		}
		if writer.Release(); !writer.Again() {
			return nil, err
		}
	}
}

type remains struct{ store Store }

func (r remains) Unfinished(id string) bool { return r.store.of(id).journalState() != "" }
func (r remains) Finish(id string) error    { return r.store.of(id).replay() }
func (r remains) Staged(id string) bool     { return exists(r.store.of(id).own(stagingFolder)) }

// Clear lets a leftover that resists stop nobody. The next run tries again.
func (r remains) Clear(id string) { _ = r.store.of(id).clearStaging() }
