package commit

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"
)

const journalVersion = 1

// The journal's file name is its state. Within one state every move goes only
// into its slot or only out of it, so the slot alone tells whether it was made.
const (
	pending   = "pending.json"   // sources go to their slots; a replay puts them back
	committed = "committed.json" // slots go to their targets; a replay goes on
	reverting = "reverting.json" // a target was refused, and the others return to their slots
)

type journal struct {
	Version int      `json:"version"`
	Moves   []move   `json:"moves"`
	Folders []string `json:"folders,omitempty"` // to create
}

// move takes From to To by way of Slot, a name in a scratch folder that nothing
// else uses. Without To it is a removal.
type move struct {
	From string `json:"from"`
	Slot string `json:"slot"`
	To   string `json:"to,omitempty"`
}

func (s Store) journalState() string {
	// This is the order in which it can be renamed, so another process cannot slip it past us.
	for _, state := range []string{pending, committed, reverting, pending} {
		if exists(s.own(state)) {
			return state
		}
	}
	return ""
}

// run carries out a journal while nobody reads its paths. If it fails, nothing has changed.
func (s Store) run(j journal) error {
	if err := s.writeJournal(j); err != nil {
		return err
	}
	err := s.take(j)
	if err == nil {
		err = s.advance(s.own(pending), committed)
	}
	if err == nil {
		err = s.place(j)
	}
	if err != nil {
		return errors.Join(err, s.undo(j))
	}
	// The change is made. A journal that stays is replayed to no effect.
	_ = s.dropJournal(committed)
	return nil
}

// replay completes a committed journal, and undoes any other or one that can no longer be completed.
func (s Store) replay() error {
	state := s.journalState()
	if state == "" {
		return nil
	}
	j, err := s.readJournal(state)
	if err != nil {
		return err
	}
	if err := j.checkVolumes(); err != nil {
		return err
	}
	if state == committed && s.place(j) == nil {
		return s.dropJournal(committed)
	}
	return s.undo(j)
}

// checkVolumes keeps a replay from taking the slots of a volume that is not mounted for empty ones.
func (j journal) checkVolumes() error {
	for _, m := range j.Moves {
		if scratch := filepath.Dir(m.Slot); strings.HasPrefix(filepath.Base(scratch), scratchPrefix) && !exists(scratch) {
			return fmt.Errorf("its folder %s is missing; mount that disk, or create the folder if its files are lost for good", scratch)
		}
	}
	return nil
}

// take empties the sources, those inside others first.
func (s Store) take(j journal) error {
	for _, m := range slices.Backward(outermostFirst(j.Moves, source)) {
		if err := s.disk().Rename(m.From, m.Slot); err != nil {
			return err
		}
	}
	s.syncFolders(j)
	return nil
}

func (s Store) place(j journal) error {
	for _, m := range outermostFirst(j.Moves, target) {
		if m.To == "" || !exists(m.Slot) {
			continue
		}
		if exists(m.To) {
			return fmt.Errorf("%s: %w", m.To, fs.ErrExist)
		}
		if err := s.renameInto(m.Slot, m.To); err != nil {
			return err
		}
	}
	for _, folder := range j.Folders {
		if err := s.disk().MkdirAll(folder); err != nil {
			return err
		}
	}
	s.syncFolders(j)
	return nil
}

// undo leads back from any state to the files as they were.
func (s Store) undo(j journal) error {
	if s.journalState() == committed {
		if err := s.advance(s.own(committed), reverting); err != nil {
			return err
		}
	}
	if s.journalState() == reverting {
		if err := s.unplace(j); err != nil {
			return err
		}
		if err := s.advance(s.own(reverting), pending); err != nil {
			return err
		}
	}
	if err := s.putBack(j); err != nil {
		return err
	}
	return s.dropJournal(pending)
}

func (s Store) unplace(j journal) error {
	for _, m := range slices.Backward(outermostFirst(j.Moves, target)) {
		if exists(m.To) && !exists(m.Slot) && exists(filepath.Dir(m.Slot)) {
			if err := s.disk().Rename(m.To, m.Slot); err != nil {
				return err
			}
		}
	}
	for _, folder := range slices.Backward(j.Folders) {
		if info, err := os.Lstat(folder); err == nil && info.IsDir() {
			_ = s.disk().Remove(folder) // It stays if someone has put a file there.
		}
	}
	s.syncFolders(j)
	return nil
}

func (s Store) putBack(j journal) error {
	for _, m := range outermostFirst(j.Moves, source) {
		if !exists(m.Slot) {
			continue
		}
		if exists(m.From) { // made by another program since the crash, so not ours to delete
			name := fmt.Sprintf("_displaced-%d-%s", time.Now().UnixNano(), filepath.Base(m.From))
			if err := s.disk().Rename(m.From, filepath.Join(filepath.Dir(m.From), name)); err != nil {
				return err
			}
		}
		if err := s.renameInto(m.Slot, m.From); err != nil {
			return err
		}
	}
	s.syncFolders(j)
	return nil
}

func source(m move) string { return m.From }
func target(m move) string { return m.To }

func outermostFirst(moves []move, path func(move) string) []move {
	return slices.SortedFunc(slices.Values(moves), func(a, b move) int { return cmp.Compare(path(a), path(b)) })
}

func (s Store) renameInto(from, to string) error {
	if err := s.disk().MkdirAll(filepath.Dir(to)); err != nil {
		return err
	}
	return s.disk().Rename(from, to)
}

func (s Store) syncFolders(j journal) {
	parents := map[string]bool{}
	for _, path := range j.paths() {
		parents[filepath.Dir(*path)] = true
	}
	for dir := range parents {
		s.syncDir(dir)
	}
}

func (j journal) paths() []*string {
	var paths []*string
	for i := range j.Moves {
		m := &j.Moves[i]
		paths = append(paths, &m.From, &m.Slot)
		if m.To != "" {
			paths = append(paths, &m.To)
		}
	}
	for i := range j.Folders {
		paths = append(paths, &j.Folders[i])
	}
	return paths
}

func (s Store) advance(file, state string) error {
	if err := s.disk().Rename(file, s.own(state)); err != nil {
		return err
	}
	s.syncDir(s.own(""))
	return nil
}

func (s Store) dropJournal(state string) error {
	return s.advance(s.own(state), filepath.Join(stagingFolder, "finished.json"))
}

func (s Store) writeJournal(j journal) error {
	j = journal{Version: journalVersion, Moves: slices.Clone(j.Moves), Folders: slices.Clone(j.Folders)}
	for _, path := range j.paths() {
		*path = s.portable(*path)
	}
	text, err := json.MarshalIndent(j, "", "  ")
	if err != nil {
		return err
	}
	if err := s.disk().MkdirAll(s.own(stagingFolder)); err != nil {
		return err
	}
	draft := filepath.Join(s.own(stagingFolder), "draft.json")
	if err := s.write(draft, os.O_TRUNC, bytes.NewReader(text)); err != nil {
		return err
	}
	if err := s.syncFile(draft); err != nil {
		return err
	}
	if s.writer != "" { // The journal's folder is new.
		s.syncDir(filepath.Dir(s.own("")))
		s.syncDir(s.meta(""))
	}
	return s.advance(draft, pending)
}

func (s Store) readJournal(state string) (journal, error) {
	var j journal
	text, err := os.ReadFile(s.own(state))
	if err != nil {
		return j, err
	}
	if err := json.Unmarshal(text, &j); j.Version > journalVersion {
		return j, fmt.Errorf("%s was written by a newer gulisql; upgrade to use this warehouse", s.own(state))
	} else if err != nil {
		return j, fmt.Errorf("%s is damaged: %w", s.own(state), err)
	}
	for _, path := range j.paths() {
		*path = s.actual(*path)
	}
	return j, s.disk().MkdirAll(s.own(stagingFolder))
}

// portable makes a path inside the store relative, so that the store can be moved.
func (s Store) portable(path string) string {
	if relative, err := filepath.Rel(s.Root, path); err == nil && filepath.IsLocal(relative) {
		return filepath.ToSlash(relative)
	}
	return path
}

func (s Store) actual(path string) string {
	if filepath.IsLocal(path) {
		return filepath.Join(s.Root, filepath.FromSlash(path))
	}
	return path
}
