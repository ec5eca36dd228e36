package catalog

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strconv"

	"github.com/gulisql/gulisql/internal/commit"
)

// Tx is a set of changes that take effect together at Commit, or not at all.
//
// Its Snapshot shows its own changes to databases and tables, but no file moves
// before Commit: a source of Move or Remove is a real, absolute path as it is
// now, and a target is one as it will be. Close discards what was not committed.
type Tx struct {
	*Snapshot
	files *commit.Tx
	// folders has, for each metadata file that was put, the data folders to create.
	folders map[string][]string
}

// Stage makes a new, empty, hidden folder on the volume of the folder target.
// Write files there, then Move them, or the whole folder, into place.
func (tx *Tx) Stage(target string) (string, error) { return tx.files.Stage(target) }

// Move moves a file or folder, staged or not, and creates the target's parents.
// It fails with fs.ErrExist unless the target is free, or was freed by an earlier Remove or Move.
func (tx *Tx) Move(from, to string) error {
	if err := tx.guard(from, to); err != nil {
		return err
	}
	return tx.files.Move(from, to)
}

// Remove removes a file, or a folder and all that it now holds, if it exists.
// To replace something, Remove it first and Move second.
func (tx *Tx) Remove(path string) error {
	if err := tx.guard(path); err != nil {
		return err
	}
	return tx.files.Remove(path)
}

// MakeFolder has a folder exist after the commit. With Remove, it empties one.
func (tx *Tx) MakeFolder(path string) error {
	if err := tx.guard(path); err != nil {
		return err
	}
	return tx.files.MakeDir(path)
}

func (tx *Tx) guard(paths ...string) error {
	for _, path := range paths {
		if !tx.files.IsStaged(path) && tx.warehouse.hdfs.InMetadata(path) {
			return fmt.Errorf("%s is the warehouse's metadata", path)
		}
	}
	return nil
}

// Commit makes all the changes, once the open snapshots have closed. If it
// fails, it makes none. Either way it closes the transaction.
func (tx *Tx) Commit(ctx context.Context) error {
	if tx.closed {
		return errClosed
	}
	defer func() { _ = tx.Close() }()
	if err := tx.stageMetadata(); err != nil {
		return err
	}
	for _, folders := range tx.folders {
		for _, folder := range folders {
			if err := tx.MakeFolder(folder); err != nil {
				return err
			}
		}
	}
	return tx.files.Commit(ctx)
}

func (tx *Tx) stageMetadata() error {
	if _, err := os.Stat(tx.metadataFile(formatPath)); errors.Is(err, os.ErrNotExist) {
		if tx.changes[formatPath], err = encode(formatFile{header{formatVersion}, tx.spelling}); err != nil {
			return err
		}
	}
	stage, err := tx.files.Stage(tx.warehouse.Dir())
	if err != nil {
		return err
	}
	for i, name := range slices.Sorted(maps.Keys(tx.changes)) {
		if err := tx.files.Remove(tx.metadataFile(name)); err != nil {
			return err
		}
		if tx.changes[name] == nil {
			continue
		}
		staged := filepath.Join(stage, strconv.Itoa(i))
		if err := os.WriteFile(staged, tx.changes[name], 0o666); err != nil {
			return err
		}
		if err := tx.files.Move(staged, tx.metadataFile(name)); err != nil {
			return err
		}
	}
	return nil
}
