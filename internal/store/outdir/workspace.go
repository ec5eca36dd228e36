package outdir

import (
	"errors"
	"fmt"
	"hash/crc32"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/gofrs/flock"

	"github.com/gulisql/gulisql/internal/store/inuse"
)

const workPrefix = ".gulisql-work-"

// workspace is the hidden folder of one run. Its lock tells a live run from a killed one.
type workspace struct {
	dir  string
	lock *flock.Flock
}

func workspaceAt(dir string) *workspace {
	return &workspace{dir: dir, lock: flock.New(filepath.Join(dir, "lock"))}
}

func (w *workspace) fresh() string    { return filepath.Join(w.dir, "new") }
func (w *workspace) replaced() string { return filepath.Join(w.dir, "old") }

// arriving is the name of the fresh output once the earlier one has left a folder that is refilled.
func (w *workspace) arriving() string { return filepath.Join(w.dir, "arriving") }

// prefixFor ties a workspace to its target among the target's siblings.
func prefixFor(target string) string {
	return fmt.Sprintf("%s%08x-", workPrefix, crc32.ChecksumIEEE([]byte(filepath.Base(target))))
}

func newWorkspace(target string) (*workspace, error) {
	dir, err := makeWorkDir(target)
	if err != nil {
		return nil, err
	}
	w := workspaceAt(dir)
	if err = w.lock.Lock(); err == nil {
		err = os.Mkdir(w.fresh(), 0o777)
	}
	if err != nil {
		return nil, errors.Join(err, w.discard(target))
	}
	return w, nil
}

// makeWorkDir makes a folder beside the target, or inside a target that cannot
// be renamed: the current directory, a mount point, or one in a read-only parent.
func makeWorkDir(target string) (string, error) {
	info, err := os.Stat(target)
	if err != nil {
		return os.MkdirTemp(filepath.Dir(target), prefixFor(target))
	}
	inside, err := os.MkdirTemp(target, prefixFor(target))
	if err != nil {
		return "", err
	}
	if current, err := os.Stat("."); err == nil && os.SameFile(current, info) {
		return inside, nil
	}
	beside := filepath.Join(filepath.Dir(target), filepath.Base(inside))
	if os.Rename(inside, beside) == nil {
		return beside, nil
	}
	return inside, nil
}

// discard removes the workspace, once the target is whole.
func (w *workspace) discard(target string) error {
	if err := w.mend(target); err != nil {
		return errors.Join(err, w.lock.Unlock())
	}
	return errors.Join(w.lock.Unlock(), inuse.RemoveAll(w.dir))
}

// mend ends an exchange that stopped halfway. It puts back the earlier output, unless the new one has begun to arrive.
func (w *workspace) mend(target string) error {
	switch {
	case !missing(w.arriving()):
		return fill(target, w.arriving())
	case missing(w.fresh()) || missing(w.replaced()):
		return nil
	case filepath.Dir(w.dir) == target:
		return fill(target, w.replaced())
	case missing(target):
		return inuse.Rename(w.replaced(), target)
	}
	return nil
}

func missing(path string) bool {
	_, err := os.Lstat(path)
	return errors.Is(err, fs.ErrNotExist)
}

// clearLeftovers discards the workspaces of killed runs. One that resists does no harm.
func clearLeftovers(target string) {
	for _, parent := range []string{filepath.Dir(target), target} {
		entries, _ := os.ReadDir(parent)
		for _, entry := range entries {
			if !strings.HasPrefix(entry.Name(), prefixFor(target)) {
				continue
			}
			w := workspaceAt(filepath.Join(parent, entry.Name()))
			if dead, _ := w.lock.TryLock(); dead {
				_ = w.discard(target)
			}
		}
	}
}
