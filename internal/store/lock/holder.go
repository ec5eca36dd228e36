package lock

import (
	"context"
	"errors"
	"maps"
	"os"
	"sync"
	"time"

	"github.com/gofrs/flock"
)

// ErrAgain is the error of work that must start over, since Again has become true.
var ErrAgain = errors.New("another writer came between")

// Holder takes the locks for one piece of work, over all its attempts. It belongs to one goroutine.
//
// No holders deadlock, since none waits for a writer while it holds something: it starts over, and
// then waits for all that it is known to need at once. A commit waits only for readers.
type Holder struct {
	board  Board
	writes bool
	whole  bool
	since  int64
	needs  Claims
	again  bool

	// The rest is of one attempt.
	ctx      context.Context
	files    []*flock.Flock
	mu       sync.Mutex // for changes to what the watcher reads
	entry    *entry
	held     Claims
	wanted   chan struct{}
	released chan struct{}
}

// Parts makes a holder that claims what its work turns out to need. Where it cannot write its file, it holds the whole.
func (b Board) Parts(writes bool) *Holder {
	return &Holder{board: b, writes: writes, since: time.Now().UnixNano(), needs: Claims{}}
}

// Whole makes a holder of the whole warehouse, whose work never starts over.
func (b Board) Whole(writes bool) *Holder {
	h := b.Parts(writes)
	h.whole = true
	return h
}

// ID is unique among the holders of parts, and empty for a holder of the whole.
func (h *Holder) ID() string {
	if h.entry == nil {
		return ""
	}
	return h.entry.id
}

// Acquire begins an attempt, with all that earlier ones needed. It fails with fs.ErrNotExist if the board's folder is missing.
func (h *Holder) Acquire(ctx context.Context) error {
	h.mu.Lock()
	h.ctx, h.again, h.held, h.wanted, h.released = ctx, false, Claims{}, nil, make(chan struct{})
	h.mu.Unlock()
	err := h.acquire()
	if err != nil {
		h.Release()
	}
	if h.again {
		return h.Acquire(ctx)
	}
	return err
}

func (h *Holder) acquire() error {
	if !h.whole {
		e, err := h.board.newEntry()
		if err != nil {
			return h.widenIfUnwritable(err)
		}
		h.mu.Lock()
		h.entry = e
		h.mu.Unlock()
		if h.writes {
			for _, name := range []string{writeLock, readLock, gateLock} {
				h.board.isTaken(name, shared) // Makes the file for those who cannot.
			}
		}
		err = h.take(h.needs, h.since, true)
		if err == nil {
			h.clearAfterWhole()
		}
		return err
	}
	acquire, mode := h.readAll, Read
	if h.writes {
		acquire, mode = h.writeAll, Write
	}
	if err := acquire(); err != nil {
		return err
	}
	h.keep(everything(mode))
	h.clearAfterWhole()
	return nil
}

// clearAfterWhole clears what a dead writer of the whole warehouse staged.
func (h *Holder) clearAfterWhole() {
	if !h.board.Remains.Staged("") {
		return
	}
	idle := h.whole && h.writes
	if !idle {
		lock := h.board.file(writeLock)
		idle, _ = lock.TryLock()
		defer func() { _ = lock.Unlock() }()
	}
	if idle && !h.board.Remains.Unfinished("") {
		h.board.Remains.Clear("")
	}
}

// Again reports whether the attempt is void, and the work must be done once more.
func (h *Holder) Again() bool { return h.again }

// StartOver voids the attempt.
func (h *Holder) StartOver() error {
	h.again = true
	return ErrAgain
}

// Widen voids the attempt, and has the next hold the whole warehouse. If this one does, it returns the cause.
func (h *Holder) Widen(cause error) error {
	if h.whole {
		return cause
	}
	h.whole = true
	return h.StartOver()
}

func (h *Holder) widenIfUnwritable(err error) error {
	if cannotWrite(err) {
		return h.Widen(err)
	}
	return err
}

// Holds reports whether a claim would add nothing.
func (h *Holder) Holds(c Claim) bool {
	_, covered := h.held.covering(c)
	return covered || h.whole && !h.again
}

// Claim adds claims, and reports whether any was new. It waits only if nothing is held yet, and else fails with ErrAgain.
func (h *Holder) Claim(claims Claims) (added bool, err error) {
	if h.again {
		return false, ErrAgain
	}
	maps.DeleteFunc(claims, func(c Claim, _ string) bool { return h.Holds(c) })
	if len(claims) == 0 {
		return false, nil
	}
	maps.Copy(h.needs, claims)
	return true, h.take(claims, h.since, len(h.held) == 0)
}

// Glance calls read while no commit moves anything under a key.
func (h *Holder) Glance(key, what string, read func()) error {
	c := Claim{Glance, key}
	if h.again {
		return ErrAgain
	} else if h.Holds(c) {
		read()
		return nil
	}
	if err := h.take(Claims{c: what}, time.Now().UnixNano(), true); err != nil {
		return err
	}
	read()
	return h.drop(func(other Claim) bool { return other == c })
}

// Commit gives up what the writer only read, and waits until nobody reads the keys that it changes.
func (h *Holder) Commit(ctx context.Context, changed Claims) error {
	if h.ctx = ctx; h.again {
		return ErrAgain
	} else if h.whole {
		return h.commitAll()
	}
	claims := Claims{}
	for c, what := range changed {
		// One claim for a table's folder does for thousands of files.
		if wide, ok := h.held.covering(Claim{Write, c.Key}); ok {
			c, what = wide, h.held[wide]
		}
		claims[Claim{Commit, c.Key}] = what
	}
	if err := h.drop(func(c Claim) bool { return c.Mode != Write }); err != nil {
		return err
	}
	return h.take(claims, time.Now().UnixNano(), true)
}

// EndCommit follows a Commit whose files have all moved. It lets others in while the writer clears up.
func (h *Holder) EndCommit() {
	if h.entry != nil {
		_ = h.entry.publish(stated(h.held, dropped)) // Release does it otherwise.
		return
	}
	for _, file := range h.files[1:] { // all but write.lock
		_ = file.Unlock()
	}
}

// take takes all the claims or none.
func (h *Holder) take(claims Claims, since int64, patient bool) error {
	line := places{since: since, kept: map[Claim]int64{}, grace: quietWait / 2}
	inTheWay := func() ([]obstacle, error) {
		rivals, err := h.board.settle(h.ID())
		return h.obstacles(claims, append(rivals, h.board.holdersOfAll(claims)...), since), err
	}
	err := h.await(func() (found []obstacle, err error) {
		if len(line.kept) > 0 {
			found, err = inTheWay()
		}
		changes := map[Claim]int64{}
		if len(found) == 0 && err == nil {
			if err := h.publish(stated(claims, held)); err != nil {
				return nil, err
			}
			if found, err = inTheWay(); len(found) == 0 && err == nil {
				return nil, nil
			}
			changes = stated(claims, dropped)
			maps.Copy(changes, line.kept)
		}
		maps.Copy(changes, line.update(found))
		if err == nil && !patient {
			err = h.StartOver()
		}
		return found, errors.Join(err, h.publish(changes))
	})
	if err == nil {
		h.keep(claims)
	}
	return err
}

func stated(claims Claims, state int64) map[Claim]int64 {
	states := make(map[Claim]int64, len(claims))
	for c := range claims {
		states[c] = state
	}
	return states
}

func (h *Holder) publish(states map[Claim]int64) error {
	if len(states) == 0 {
		return nil
	}
	return h.widenIfUnwritable(h.entry.publish(states))
}

func (h *Holder) keep(claims Claims) {
	h.mu.Lock()
	defer h.mu.Unlock()
	maps.Copy(h.held, claims)
}

func (h *Holder) drop(which func(Claim) bool) error {
	h.mu.Lock()
	defer h.mu.Unlock()
	states := map[Claim]int64{}
	for c := range h.held {
		if which(c) {
			states[c] = dropped
			delete(h.held, c)
		}
	}
	return h.publish(states)
}

// Release ends the attempt. It may be called more than once.
func (h *Holder) Release() {
	h.mu.Lock()
	defer h.mu.Unlock()
	if h.held == nil {
		return
	}
	close(h.released)
	h.unlockFiles()
	if h.entry != nil {
		h.entry.close()
		_ = os.Remove(h.board.entryPath(h.entry.id)) // The next holder tries again.
	}
	h.held, h.entry = nil, nil
}
