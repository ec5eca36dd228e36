package commit

import (
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"io/fs"
	"iter"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"unicode/utf8"

	"github.com/gulisql/gulisql/internal/store/diskfull"
	"github.com/gulisql/gulisql/internal/store/lock"
)

// ErrFinished is the error of a transaction used after Commit or Close.
var ErrFinished = errors.New("the transaction has ended")

// Tx collects moves and removals, and makes them all at Commit. Every source is
// a path as it is before the commit, and every target a path as it is after.
// The caller claims them with lock.Write.
type Tx struct {
	store    Store
	holder   *lock.Holder // nil once closed
	keys     *Keys
	finished bool
	reserve  int64

	id        string
	names     int
	scratches []string
	scratchOf map[string]string

	moves   []move
	sources map[string]int  // indexes into moves
	targets map[string]bool // true for a target, false for a folder above one
	folders []string
}

func (s Store) begin(holder *lock.Holder) (_ *Tx, err error) {
	if s.Root, err = filepath.EvalSymlinks(s.Root); err != nil {
		return nil, err
	}
	tx := &Tx{
		store: s, holder: holder, keys: s.Keys(), id: rand.Text()[:8], scratches: []string{s.own(stagingFolder)},
		scratchOf: map[string]string{}, sources: map[string]int{}, targets: map[string]bool{},
	}
	if err = s.disk().MkdirAll(tx.scratches[0]); diskfull.Is(err) {
		err = holder.Widen(nil) // A removal can do without, if it holds the whole store.
	}
	return tx, err
}

// Stage makes a new, empty, hidden folder on the volume of target.
func (tx *Tx) Stage(target string) (string, error) {
	target, err := tx.canonical(target)
	if err != nil {
		return "", err
	}
	scratch, err := tx.scratchFor(tx.follow(target))
	if err != nil {
		return "", err
	}
	dir := tx.newName(scratch)
	return dir, tx.store.disk().MkdirAll(dir)
}

// IsStaged reports whether a path lies in a folder that Stage made.
func (tx *Tx) IsStaged(path string) bool {
	return slices.ContainsFunc(tx.scratches, func(scratch string) bool { return within(scratch, filepath.Dir(path)) })
}

// Remove plans to remove a file or folder, if it exists.
func (tx *Tx) Remove(path string) error {
	path, err := tx.canonical(path)
	if err != nil {
		return err
	}
	if _, planned := tx.sources[path]; planned {
		return nil
	}
	if err := tx.checkSource(path); errors.Is(err, fs.ErrNotExist) {
		return nil
	} else if err != nil {
		return err
	}
	slot, err := tx.slotToRemove(path)
	if err != nil {
		return err
	}
	tx.add(move{From: path, Slot: slot})
	return nil
}

// Move plans to move a file or folder to a path that is free, or that an
// earlier Remove or Move has freed. Missing parents are created.
func (tx *Tx) Move(from, to string) (err error) {
	if from, err = tx.canonical(from); err != nil {
		return err
	}
	if to, err = tx.canonical(to); err != nil {
		return err
	}
	if err := tx.checkSource(from); err != nil {
		return err
	}
	if err := tx.checkTarget(from, to); err != nil {
		return err
	}
	near, err := tx.scratchFor(filepath.Dir(from))
	if err != nil {
		return err
	}
	far, err := tx.scratchFor(filepath.Dir(to))
	if err != nil {
		return err
	}
	if near != far {
		duplicate := tx.newName(far)
		if err := tx.store.copyTree(from, duplicate); err != nil {
			return err
		}
		tx.add(move{From: from, Slot: tx.newName(near)})
		from = duplicate
	}
	tx.add(move{From: from, Slot: tx.newName(far), To: to})
	return nil
}

// MakeDir plans for a folder to exist after the commit.
func (tx *Tx) MakeDir(path string) error {
	path, err := tx.canonical(path)
	if err != nil {
		return err
	}
	if exists(path) && !isDir(path) && !tx.freed(path) {
		return fmt.Errorf("%s is a file, not a folder", path)
	}
	tx.folders = append(tx.folders, path)
	return nil
}

// add records a move. Moving what was to be removed rescues it.
func (tx *Tx) add(m move) {
	if i, planned := tx.sources[m.From]; planned {
		tx.moves[i] = m
	} else {
		tx.sources[m.From] = len(tx.moves)
		tx.moves = append(tx.moves, m)
	}
	if m.To != "" {
		for path := range upward(m.To) {
			tx.targets[path] = tx.targets[path] || path == m.To
		}
	}
}

func (tx *Tx) checkSource(path string) error {
	for _, scratch := range tx.scratches {
		if within(path, scratch) {
			return fmt.Errorf("cannot move or remove %s: it holds the warehouse's own files", path)
		}
	}
	if i, planned := tx.sources[path]; planned && tx.moves[i].To != "" {
		return fmt.Errorf("cannot move %s twice in one write", path)
	}
	for above := range upward(path) {
		if isTarget, known := tx.targets[above]; isTarget || known && above == path {
			return fmt.Errorf("cannot move or remove %s after moving something there in the same write", path)
		}
	}
	_, err := os.Lstat(path)
	return err
}

func (tx *Tx) checkTarget(from, to string) error {
	if tx.targets[to] || exists(to) && !tx.freed(to) {
		return fmt.Errorf("%s: %w", to, fs.ErrExist)
	}
	if within(from, to) && !tx.freed(to) {
		return fmt.Errorf("cannot move %s into itself", from)
	}
	if tx.IsStaged(to) {
		return fmt.Errorf("cannot move %s into a staging folder, which the commit discards", from)
	}
	return nil
}

// freed reports whether the path, or a folder above it, is to be moved or removed.
func (tx *Tx) freed(path string) bool {
	for above := range upward(path) {
		if _, planned := tx.sources[above]; planned {
			return true
		}
	}
	return false
}

// canonical gives a path one spelling, by following the links above it.
func (tx *Tx) canonical(path string) (string, error) {
	if tx.finished {
		return "", ErrFinished
	}
	if !filepath.IsAbs(path) {
		return "", fmt.Errorf("%q is not an absolute path", path)
	}
	path = tx.followParents(filepath.Clean(path))
	if !utf8.ValidString(tx.store.portable(path)) { // The journal is JSON.
		return "", fmt.Errorf("the name %q is not UTF-8; rename it", path)
	}
	return path, nil
}

func (tx *Tx) followParents(path string) string {
	parent := filepath.Dir(path)
	if parent == path {
		return path
	}
	return filepath.Join(tx.follow(tx.followParents(parent)), filepath.Base(path))
}

// follow follows a link, unless the commit takes that link away.
func (tx *Tx) follow(path string) string {
	if isLink(path) && !tx.freed(path) {
		if followed, err := filepath.EvalSymlinks(path); err == nil {
			return followed
		}
	}
	return path
}

// upward yields a path and then each folder above it.
func upward(path string) iter.Seq[string] {
	return func(yield func(string) bool) {
		for at := path; yield(at) && filepath.Dir(at) != at; at = filepath.Dir(at) {
		}
	}
}

// newFolders lists the folders that the commit must create, outermost first.
func (tx *Tx) newFolders() []string {
	wanted := slices.Clone(tx.folders)
	for _, m := range tx.moves {
		if m.To != "" {
			wanted = append(wanted, filepath.Dir(m.To))
		}
	}
	missing := map[string]bool{}
	for _, folder := range wanted {
		for path := range upward(folder) {
			if missing[path] || exists(path) && !tx.freed(path) {
				break
			}
			missing[path] = true
		}
	}
	return slices.Sorted(maps.Keys(missing))
}

// Commit waits for the readers to leave and makes every planned change, or none.
func (tx *Tx) Commit(ctx context.Context) error {
	if tx.finished {
		return ErrFinished
	}
	tx.finished = true
	for _, m := range tx.moves {
		if m.To != "" && tx.IsStaged(m.From) {
			if err := tx.store.syncTree(m.From); err != nil {
				return err
			}
		}
	}
	j := journal{Moves: tx.moves, Folders: tx.newFolders()}
	if len(j.Moves)+len(j.Folders) == 0 {
		return ctx.Err()
	}
	if err := tx.holder.Commit(ctx, tx.changedBy(j)); err != nil {
		return err
	}
	j.Folders = tx.newFolders() // Another writer may have made some.
	run := tx.store.run
	if j.isOneRemoval() {
		run = tx.store.removeAtOnce
	}
	err := run(j)
	if tx.store.journalState() == "" {
		tx.holder.EndCommit()
	}
	return err
}

func (tx *Tx) changedBy(j journal) lock.Claims {
	changed := lock.Claims{}
	for _, path := range j.paths() {
		if !tx.IsStaged(*path) {
			changed[lock.Claim{Mode: lock.Commit, Key: tx.keys.exactly(*path)}] = *path
		}
	}
	return changed
}

// Close discards what was staged or removed, and releases the locks. It may be called more than once.
func (tx *Tx) Close() error {
	tx.finished = true
	if tx.holder == nil {
		return nil
	}
	if tx.store.journalState() == "" {
		_ = tx.store.clearStaging() // The next run tries again.
	}
	if tx.reserve > 0 {
		tx.KeepReserve(tx.reserve)
	}
	tx.holder.Release()
	tx.holder = nil
	return nil
}
