package commit

import (
	"errors"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"testing"
)

var (
	before = tree{
		"t/": "", "t/keep": "kept", "t/old": "old", "a": "A", "b": "B", "gone/": "", "gone/x": "x",
		"was/": "", "was/f": "f", "was/junk": "junk",
	}
	after = tree{
		"t/": "", "t/keep": "kept", "t/old": "new", "t/p=1/": "", "t/p=1/q=2/": "", "t/p=1/q=2/f": "deep",
		"a": "B", "b": "A", "now/": "", "now/f": "f", "empty/": "",
	}
)

// planEverything leads from before to after: it replaces a folder, rescues a
// file from it, replaces two files, and renames a folder less one of its files.
func planEverything(t *testing.T, tx *Tx, dir string) (err error) {
	t.Helper()
	at := func(name string) string { return filepath.Join(dir, name) }
	remove := func(name string) {
		if err == nil {
			err = tx.Remove(at(name))
		}
	}
	move := func(from, to string) {
		if err == nil {
			err = tx.Move(from, at(to))
		}
	}
	staged := func(files tree) (folder string) {
		if err == nil {
			folder, err = tx.Stage(dir)
		}
		if err == nil {
			files.write(t, folder)
		}
		return folder
	}
	remove("t")
	move(at("t/keep"), "t/keep")
	move(staged(tree{"old": "new"}), "t")
	move(staged(tree{"f": "deep"}), "t/p=1/q=2")
	remove("gone")
	remove("never")
	remove("was/junk")
	move(at("was"), "now")
	remove("a")
	move(staged(tree{"a": "B"})+"/a", "a")
	remove("b")
	move(staged(tree{"b": "A"})+"/b", "b")
	if err != nil {
		return err
	}
	return tx.MakeDir(at("empty"))
}

// dying stops all changes to the disk from a numbered rename on.
func dying(s Store, rename int) Store { return on(s, &faultyDisk{first: rename, only: "rename"}) }

// crash runs the plan, and reports whether the commit ran to its end.
func crash(t *testing.T, s Store, dir string) bool {
	t.Helper()
	before.write(t, dir)
	return tryEverything(t, s, false, dir) == nil && journalOf(s) == ""
}

// journalOf gives the path of the one journal in a store, if there is one.
func journalOf(s Store) string {
	for _, pattern := range []string{"*.json", "running/*/*.json"} {
		if found, _ := filepath.Glob(s.meta(pattern)); len(found) > 0 {
			return found[0]
		}
	}
	return ""
}

func stateOf(s Store) string { return filepath.Base(journalOf(s)) }

// limpHome recovers by runs that each die after one rename.
func limpHome(t *testing.T, s Store) {
	t.Helper()
	for range 100 {
		if journalOf(s) == "" {
			return
		}
		reader := dying(s, 2).Locks().Parts(false)
		if err := s.Read(t.Context(), reader); err != nil && !errors.Is(err, errInjected) {
			t.Fatal(err)
		}
		reader.Release()
	}
	t.Fatal("recovery makes no progress")
}

func TestEveryKindOfRecovery(t *testing.T) {
	recoveries := map[string]func(t *testing.T, s Store) Store{
		"by a reader": func(_ *testing.T, s Store) Store { return s },
		"by a writer": func(t *testing.T, s Store) Store { must(t, begin(t, s).Close()); return s },
		"by a reader of the whole": func(t *testing.T, s Store) Store {
			reader := s.Locks().Whole(false)
			must(t, s.Read(t.Context(), reader))
			reader.Release()
			return s
		},
		"in many crashes": func(t *testing.T, s Store) Store { limpHome(t, s); return s },
		"in a copy": func(t *testing.T, s Store) Store {
			other := t.TempDir()
			must(t, os.CopyFS(other, os.DirFS(s.Root)))
			return storeAt(other)
		},
	}
	for name, recoverStore := range recoveries {
		t.Run(name, func(t *testing.T) {
			undone, completed := 0, 0
			for step, ended := 1, false; !ended; step++ {
				s := storeAt(t.TempDir())
				ended = crash(t, dying(s, step), s.Root)
				want := before
				if ended || stateOf(s) == committed {
					want, completed = after, completed+1
				} else {
					undone++
				}
				s = recoverStore(t, healthy(s))
				wantTree(t, readLocked(t, s, s.Root), want)
			}
			if undone < 10 || completed < 5 {
				t.Fatalf("only %d stops before the commit point and %d after", undone, completed)
			}
		})
	}
}

// stopAtCommitPoint gives a store whose journal is committed, with no target placed yet.
func stopAtCommitPoint(t *testing.T) Store {
	for step := 1; ; step++ {
		s := storeAt(t.TempDir())
		if crash(t, dying(s, step), s.Root); stateOf(s) == committed {
			return s
		}
	}
}

func TestBlockedJournalIsUndoneThroughCrashes(t *testing.T) {
	s := stopAtCommitPoint(t)
	tree{"now": "someone else's"}.write(t, s.Root)
	limpHome(t, s)
	want := maps.Clone(before)
	want["now"] = "someone else's"
	wantTree(t, readLocked(t, s, s.Root), want)
}

func TestFileMadeAfterACrashIsKept(t *testing.T) {
	s := stopAtCommitPoint(t)
	tree{"a": "uploaded"}.write(t, s.Root)
	got := readLocked(t, s, s.Root)
	displaced, err := fs.Glob(os.DirFS(s.Root), "_displaced-*-a")
	if err != nil || len(displaced) != 1 {
		t.Fatalf("displaced files: %v, %v", displaced, err)
	}
	want := maps.Clone(before)
	want[displaced[0]] = "uploaded"
	wantTree(t, got, want)
}

func otherVolume(t *testing.T) string {
	if !filepath.IsAbs("/dev/shm") {
		t.Skip("no second volume is known on this system")
	}
	dir, err := os.MkdirTemp("/dev/shm", "commit-test-")
	if err != nil {
		t.Skip("no second volume:", err)
	}
	t.Cleanup(func() { must(t, os.RemoveAll(dir)) })
	return dir
}

func TestReplayWaitsForAVolumeThatIsNotMounted(t *testing.T) {
	s, volume := storeAt(t.TempDir()), filepath.Join(otherVolume(t), "volume")
	dir := filepath.Join(volume, "external")
	if crash(t, dying(s, 8), dir); stateOf(s) != pending {
		t.Fatal("the commit did not stop halfway")
	}
	must(t, os.Rename(volume, volume+"-away"))
	if err := s.Read(t.Context(), s.Locks().Parts(false)); err == nil || stateOf(s) != pending {
		t.Fatalf("a replay passed over the volume: %v", err)
	}
	must(t, os.Rename(volume+"-away", volume))
	wantTree(t, readLocked(t, s, dir), before)
}
