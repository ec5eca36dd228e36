// Package outdir writes an output folder that appears whole or not at all,
// replaces its own earlier output, and never removes anyone else's files.
package outdir

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/gulisql/gulisql/internal/store/commit"
	"github.com/gulisql/gulisql/internal/store/inuse"
)

const successName = "_SUCCESS"

// Output is an output folder in the making.
type Output struct {
	// Success makes Commit add Hadoop's empty _SUCCESS file, last.
	Success bool

	name   string // as the user gave it
	target string // absolute, with links followed
	work   *workspace
}

// Begin prepares to write the folder dir, which must be missing, empty, or an
// earlier output with nothing added. The caller must Close the result.
func Begin(dir string) (*Output, error) {
	if dir == "" {
		return nil, errors.New("the name of the output folder is empty")
	}
	target, err := locate(dir)
	if err != nil {
		return nil, fmt.Errorf("cannot write to %s: %w", dir, err)
	}
	clearLeftovers(target)
	o := &Output{name: dir, target: target}
	if _, err := o.earlierOutput(); err != nil {
		return nil, err
	}
	if o.work, err = newWorkspace(target); err != nil {
		return nil, fmt.Errorf("cannot write to %s: %w", dir, err)
	}
	return o, nil
}

// locate follows links, so that it is the link's target that gets replaced.
func locate(dir string) (string, error) {
	path, err := filepath.Abs(dir)
	if err != nil {
		return "", err
	}
	if _, err := os.Lstat(path); !errors.Is(err, fs.ErrNotExist) {
		return filepath.EvalSymlinks(path)
	}
	return path, os.MkdirAll(filepath.Dir(path), 0o777)
}

// Dir is the empty, hidden folder in which to write the output's files.
func (o *Output) Dir() string { return o.work.fresh() }

// Commit puts what was written to Dir in place of the output folder.
func (o *Output) Commit() error {
	written, err := list(o.Dir())
	if err != nil {
		return err
	}
	if o.Success {
		written = append(written, successName)
		if err := os.WriteFile(filepath.Join(o.Dir(), successName), nil, 0o666); err != nil {
			return err
		}
	}
	if err := writeMarker(filepath.Join(o.Dir(), MarkerName), written); err != nil {
		return err
	}
	if err := commit.SyncTree(o.Dir()); err != nil {
		return err
	}
	earlier, err := o.earlierOutput()
	if err != nil {
		return err
	}
	if filepath.Dir(o.work.dir) == o.target {
		err = o.refill(append(earlier, written...))
	} else {
		err = o.swap()
	}
	if err != nil {
		return fmt.Errorf("cannot replace %s: %w", o.name, err)
	}
	return nil
}

// Close discards whatever was not committed. It may be called more than once.
func (o *Output) Close() error { return o.work.discard(o.target) }

// swap exchanges the whole folder.
func (o *Output) swap() error {
	if info, err := os.Stat(o.target); err == nil {
		_ = os.Chmod(o.Dir(), info.Mode()) // Not every file system has modes.
		if err := inuse.Rename(o.target, o.work.replaced()); err != nil {
			return err
		}
	}
	if err := inuse.Rename(o.Dir(), o.target); err != nil {
		return err
	}
	commit.SyncDir(filepath.Dir(o.target))
	return nil
}

// refill exchanges the entries of a folder that must stay where it is. Until
// the end the marker claims both outputs, so that a mixture is known as ours.
func (o *Output) refill(both []string) error {
	claim := filepath.Join(o.work.dir, MarkerName)
	if err := writeMarker(claim, both); err != nil {
		return err
	}
	if err := commit.SyncTree(claim); err != nil {
		return err
	}
	if err := inuse.Rename(claim, filepath.Join(o.target, MarkerName)); err != nil {
		return err
	}
	if err := os.Mkdir(o.work.replaced(), 0o777); err != nil {
		return err
	}
	for _, pick := range []func(string) bool{isSuccess, isData} {
		if err := moveEntries(o.target, o.work.replaced(), pick); err != nil {
			return err
		}
	}
	if err := inuse.Rename(o.Dir(), o.work.arriving()); err != nil {
		return err
	}
	commit.SyncDir(o.work.dir)
	return fill(o.target, o.work.arriving())
}

// fill moves an output's entries into a folder, with _SUCCESS last.
func fill(target, from string) error {
	for _, pick := range []func(string) bool{isData, isMarker, isSuccess} {
		if err := moveEntries(from, target, pick); err != nil {
			return err
		}
	}
	return nil
}

func isMarker(name string) bool { return name == MarkerName }

func isSuccess(name string) bool { return name == successName }

func isData(name string) bool { return !isSuccess(name) && !isBookkeeping(name) }

func moveEntries(from, to string, pick func(name string) bool) error {
	entries, err := os.ReadDir(from)
	if err != nil {
		return err
	}
	for _, entry := range entries {
		if name := entry.Name(); pick(name) {
			if !isMarker(name) && !missing(filepath.Join(to, name)) {
				return fmt.Errorf("%s: %w", filepath.Join(to, name), fs.ErrExist)
			} else if err := inuse.Rename(filepath.Join(from, name), filepath.Join(to, name)); err != nil {
				return err
			}
		}
	}
	commit.SyncDir(to)
	return nil
}
