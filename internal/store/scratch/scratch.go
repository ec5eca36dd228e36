// Package scratch makes temporary folders that only their user can read, and that do not outlast a killed process for long.
package scratch

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"github.com/gofrs/flock"
)

const (
	prefix = "gulisql-scratch-"
	// lockName is held by a folder's process. The system lets go of it when that dies.
	lockName = ".lock"
)

// Dir is a private folder among the system's temporary files.
type Dir struct {
	Path string
	lock *flock.Flock
}

func at(path string) *Dir { return &Dir{path, flock.New(filepath.Join(path, lockName))} }

// New makes a folder, whose name tells its purpose. The caller must Close it.
func New(purpose string) (*Dir, error) {
	Sweep()
	for {
		path, err := os.MkdirTemp("", prefix+purpose+"-")
		if err != nil {
			return nil, fmt.Errorf("cannot make a temporary folder: %w", err)
		}
		if d := at(path); d.claim() {
			return d, nil
		}
	}
}

// claim fails if another process's sweep came between the making of the folder and its lock.
func (d *Dir) claim() bool {
	locked, err := d.lock.TryLock()
	if err != nil {
		return !errors.Is(err, fs.ErrNotExist) // Where locks do not work, no sweep gets one either.
	}
	held, _ := d.lock.Stat()
	named, _ := os.Stat(d.lock.Path())
	if locked && os.SameFile(held, named) {
		return true
	}
	_ = d.lock.Unlock()
	return false
}

// Close removes the folder with all that it holds. A nil Dir has nothing to remove.
func (d *Dir) Close() error {
	if d == nil {
		return nil
	}
	err := os.RemoveAll(d.Path)
	emptied := err == nil || d.holdsOnlyItsLock()
	if _ = d.lock.Unlock(); err != nil { // Windows keeps a file that is open.
		_ = os.Remove(d.lock.Path())
		err = os.Remove(d.Path)
	}
	if emptied { // Another process's sweep may have come between, and then removes the rest.
		return nil
	}
	return err
}

func (d *Dir) holdsOnlyItsLock() bool {
	entries, err := os.ReadDir(d.Path)
	isOther := func(entry fs.DirEntry) bool { return entry.Name() != lockName }
	return errors.Is(err, fs.ErrNotExist) || err == nil && !slices.ContainsFunc(entries, isOther)
}

// Sweep removes this user's folders whose process has died. Only the first call does anything.
var Sweep = sync.OnceFunc(sweep)

func sweep() {
	parent, err := os.Open(os.TempDir())
	if err != nil {
		return
	}
	names, _ := parent.Readdirnames(0)
	_ = parent.Close()
	for _, name := range names {
		if !strings.HasPrefix(name, prefix) {
			continue
		}
		d := at(filepath.Join(parent.Name(), name))
		if info, err := os.Lstat(d.Path); err != nil || !info.IsDir() || !isOwn(info) {
			continue
		}
		// An empty one may be in the making. If we made its lock, its owner could make a second one.
		if _, err := os.Lstat(d.lock.Path()); err != nil && os.Remove(d.Path) == nil {
			continue
		}
		if dead, _ := d.lock.TryLock(); dead {
			_ = d.Close()
		}
	}
}
