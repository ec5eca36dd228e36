package lock

import (
	"errors"
	"io/fs"
	"syscall"

	"github.com/gofrs/flock"

	"github.com/gulisql/gulisql/internal/store/diskfull"
)

// A holder of the whole warehouse writes no file, so it needs neither room nor the right to write. It locks these.
const (
	writeLock = "write.lock" // held by a writer from start to end
	readLock  = "read.lock"  // shared by readers, and exclusive while files move
	gateLock  = "gate.lock"  // keeps new readers out while a writer waits for the old ones
)

type tryFunc func(*flock.Flock) (bool, error)

var shared, exclusive tryFunc = (*flock.Flock).TryRLock, (*flock.Flock).TryLock

func cannotWrite(err error) bool {
	return errors.Is(err, fs.ErrPermission) || errors.Is(err, syscall.EROFS) || diskfull.Is(err)
}

// isTaken tries a lock and lets it go. Nobody holds a file that cannot be made.
func (b Board) isTaken(name string, try tryFunc) bool {
	lock := b.file(name)
	free, err := try(lock)
	_ = lock.Unlock()
	return !free && err == nil
}

// holdersOfAll finds the holders of the whole warehouse that may be in the way of some claims.
func (b Board) holdersOfAll(claims Claims) (rivals []rival) {
	has := map[Mode]bool{}
	for c := range claims {
		has[c.Mode] = true
	}
	if (has[Use] || has[Write]) && b.isTaken(writeLock, shared) {
		rivals = append(rivals, holderOfAll(Write))
	}
	if has[Read] && b.isTaken(gateLock, shared) || (has[Read] || has[Glance]) && b.isTaken(readLock, shared) {
		rivals = append(rivals, holderOfAll(Commit))
	}
	if has[Commit] && b.isTaken(readLock, exclusive) {
		rivals = append(rivals, holderOfAll(Read))
	}
	return rivals
}

func (h *Holder) readAll() error {
	if err := h.letPass(Read); err != nil {
		return err
	}
	for {
		err := h.lockFile(gateLock, shared, Commit)
		if err == nil {
			err = h.lockFile(readLock, shared, Commit)
			_ = h.files[0].Unlock()
		}
		if err != nil && !cannotWrite(err) { // A copy that lacks its lock files has no writer to fear.
			return err
		}
		var unfinished []string
		err = h.await(func() (_ []obstacle, err error) {
			var rivals []rival
			if rivals, unfinished, err = h.board.look(""); len(unfinished) > 0 {
				return nil, err
			}
			return h.obstacles(everything(Read), rivals, held), err
		})
		if err != nil || len(unfinished) == 0 {
			return err
		}
		h.unlockFiles()
		if err := h.outlast(Read); err != nil {
			return err
		}
	}
}

func (h *Holder) writeAll() error {
	if err := h.letPass(Write); err != nil {
		return err
	}
	if err := h.lockFile(writeLock, exclusive, Write); err != nil {
		return err
	}
	return h.outlast(Write)
}

func (h *Holder) commitAll() error {
	if err := h.lockFile(gateLock, exclusive, Read); err != nil {
		return err
	}
	for {
		if err := h.outlast(Commit); err != nil { // Glances still pass.
			return err
		}
		if err := h.lockFile(readLock, exclusive, Read); err != nil {
			return err
		}
		rivals, _, err := h.board.look("")
		if err != nil || len(h.obstacles(everything(Commit), rivals, held)) == 0 {
			return err
		}
		// The holder of a glance that slipped in may need another before it lets go.
		last := len(h.files) - 1
		_ = h.files[last].Unlock()
		h.files = h.files[:last]
	}
}

// letPass waits for those who were waiting first.
func (h *Holder) letPass(mode Mode) error {
	return h.await(func() ([]obstacle, error) {
		rivals, _, err := h.board.look("")
		for _, r := range rivals {
			for c, state := range r.states {
				if state == held {
					delete(r.states, c)
				}
			}
		}
		return h.obstacles(everything(mode), rivals, h.since), err
	})
}

// outlast waits until nobody holds a part in a way that excludes the mode.
func (h *Holder) outlast(mode Mode) error {
	return h.await(func() ([]obstacle, error) {
		rivals, err := h.board.settle("")
		return h.obstacles(everything(mode), rivals, held), err
	})
}

func (h *Holder) lockFile(name string, try tryFunc, rivalMode Mode) error {
	lock := h.board.file(name)
	return h.await(func() ([]obstacle, error) {
		locked, err := try(lock)
		if locked {
			h.files = append(h.files, lock)
		} else if err == nil {
			return []obstacle{{what: "the warehouse", mode: rivalMode}}, nil
		}
		return nil, err
	})
}

func (h *Holder) unlockFiles() {
	for _, file := range h.files {
		_ = file.Unlock()
	}
	h.files = nil
}
