// Package commit changes many files at once, so that a reader sees all of the
// change or none of it, whenever the writer is killed. docs/warehouse.md
// describes the protocol.
package commit

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"syscall"
	"time"

	"github.com/gofrs/flock"
)

// ErrNoStore is the error of reading a store that was never written.
var ErrNoStore = errors.New("nothing was written yet")

// Store is a folder whose changes go through one journal.
type Store struct {
	Root string // absolute
	Meta string // the name of the folder in Root for locks, the journal and staged files
	// Waiting, if set, is told whom the process waits for when a lock is slow to come.
	Waiting func(whom string)

	beforeRename func() error // lets tests stop or fail a commit at each step
}

const (
	writeLock = "write.lock" // held by a writer from start to end
	readLock  = "read.lock"  // shared by readers, and exclusive while files move
	gateLock  = "gate.lock"  // keeps new readers out while a writer waits for the old ones

	pollInterval = 5 * time.Millisecond
	quietWait    = 200 * time.Millisecond

	forWriter  = "another process that is writing to the warehouse"
	forReaders = "another process that is reading the warehouse"
)

func (s Store) meta(name string) string { return filepath.Join(s.Root, s.Meta, name) }

// Read takes the shared lock, after finishing any commit that was cut short.
// It does not create the store.
func (s Store) Read(ctx context.Context) (release func() error, err error) {
	for {
		release, err := s.lockReaders(ctx, (*flock.Flock).TryRLock, forWriter)
		if errors.Is(err, fs.ErrPermission) || errors.Is(err, syscall.EROFS) {
			// A read-only copy that lacks its lock files has no writer to fear.
			release, err = func() error { return nil }, nil
		}
		if errors.Is(err, fs.ErrNotExist) {
			return nil, ErrNoStore
		} else if err != nil {
			return nil, err
		}
		if s.journalState() == "" {
			s.clearIfIdle()
			return release, nil
		}
		if err := errors.Join(release(), s.recover(ctx)); err != nil {
			return nil, err
		}
	}
}

// Write takes the write lock, creating the store if need be. The caller must Close the result.
func (s Store) Write(ctx context.Context) (*Tx, error) {
	if err := os.MkdirAll(s.meta(""), 0o777); err != nil {
		return nil, err
	}
	lock, err := s.lock(ctx, writeLock, (*flock.Flock).TryLock, forWriter)
	if err != nil {
		return nil, err
	}
	tx, err := s.begin(ctx, lock)
	if err != nil {
		return nil, errors.Join(err, lock.Unlock())
	}
	return tx, nil
}

// recover finishes the commit of a process that died, if there is one.
func (s Store) recover(ctx context.Context) error {
	if s.journalState() == "" {
		return nil
	}
	release, err := s.lockReaders(ctx, (*flock.Flock).TryLock, forReaders)
	if err == nil {
		err = errors.Join(s.replay(), release())
	}
	if err != nil {
		return fmt.Errorf("cannot finish an interrupted write to %s: %w", s.Root, err)
	}
	return nil
}

// clearIfIdle lets a reader that found no journal clear what a killed writer left.
func (s Store) clearIfIdle() {
	if !exists(s.meta(stagingFolder)) {
		return
	}
	lock := flock.New(s.meta(writeLock))
	if idle, _ := lock.TryLock(); idle {
		_ = s.clearStaging()
		_ = lock.Unlock()
	}
}

type tryFunc func(*flock.Flock) (bool, error)

// lockReaders takes the read lock by way of the gate, both in the mode of try.
func (s Store) lockReaders(ctx context.Context, try tryFunc, whom string) (release func() error, err error) {
	gate, err := s.lock(ctx, gateLock, try, whom)
	if err != nil {
		return nil, err
	}
	defer func() { _ = gate.Unlock() }()
	lock, err := s.lock(ctx, readLock, try, whom)
	if err != nil {
		return nil, err
	}
	return lock.Unlock, nil
}

func (s Store) lock(ctx context.Context, name string, try tryFunc, whom string) (*flock.Flock, error) {
	lock := flock.New(s.meta(name), flock.SetPermissions(0o666))
	speak := time.After(quietWait)
	for ctx.Err() == nil {
		if locked, err := try(lock); locked || err != nil {
			return lock, err
		}
		select {
		case <-ctx.Done():
		case <-time.After(pollInterval):
		case <-speak:
			if s.Waiting != nil {
				s.Waiting(whom)
			}
		}
	}
	return nil, ctx.Err()
}

func exists(path string) bool {
	_, err := os.Lstat(path)
	return err == nil
}
