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
func planEverything(t *testing.T, tx *Tx, dir string) {
	t.Helper()
	at := func(name string) string { return filepath.Join(dir, name) }
	must(t, tx.Remove(at("t")))
	must(t, tx.Move(at("t/keep"), at("t/keep")))
	must(t, tx.Move(stage(t, tx, at("t"), tree{"old": "new"}), at("t")))
	must(t, tx.Move(stage(t, tx, at("t"), tree{"f": "deep"}), at("t/p=1/q=2")))
	must(t, tx.Remove(at("gone")))
	must(t, tx.Remove(at("never")))
	must(t, tx.Remove(at("was/junk")))
	must(t, tx.Move(at("was"), at("now")))
	must(t, tx.Remove(at("a")))
	must(t, tx.Move(stage(t, tx, dir, tree{"a": "B"})+"/a", at("a")))
	must(t, tx.Remove(at("b")))
	must(t, tx.Move(stage(t, tx, dir, tree{"b": "A"})+"/b", at("b")))
	must(t, tx.MakeDir(at("empty")))
}

var errInjected = errors.New("injected")

// failing makes the renames numbered from first to last fail. With no last one
// nothing more happens on disk, as after a kill.
func failing(s Store, first, last int) Store {
	n := 0
	s.beforeRename = func() error {
		if n++; n >= first && (n <= last || last == 0) {
			return errInjected
		}
		return nil
	}
	return s
}

// crash runs the plan, and leaves without cleaning up. It reports whether the commit ran to its end.
func crash(t *testing.T, s Store, dir string) bool {
	t.Helper()
	before.write(t, dir)
	tx := begin(t, s)
	planEverything(t, tx, dir)
	err := tx.Commit(t.Context())
	must(t, tx.lock.Unlock())
	return err == nil && s.journalState() == ""
}

// limpHome recovers by runs that each die after one rename.
func limpHome(t *testing.T, s Store) {
	t.Helper()
	for range 100 {
		if s.journalState() == "" {
			return
		}
		if err := failing(s, 2, 0).replay(); err != nil && !errors.Is(err, errInjected) {
			t.Fatal(err)
		}
	}
	t.Fatal("recovery makes no progress")
}

func TestStopAtEveryStep(t *testing.T) {
	recoveries := map[string]func(t *testing.T, s Store) Store{
		"by a reader":     func(_ *testing.T, s Store) Store { return s },
		"by a writer":     func(t *testing.T, s Store) Store { must(t, begin(t, s).Close()); return s },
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
				ended = crash(t, failing(s, step, 0), s.Root)
				want := before
				if ended || s.journalState() == committed {
					want, completed = after, completed+1
				} else {
					undone++
				}
				s = recoverStore(t, s)
				wantTree(t, readLocked(t, s, s.Root), want)
			}
			if undone < 10 || completed < 5 {
				t.Fatalf("only %d stops before the commit point and %d after", undone, completed)
			}
		})
	}
}

func TestFailedRenameChangesNothing(t *testing.T) {
	for step := 1; ; step++ {
		s := storeAt(t.TempDir())
		before.write(t, s.Root)
		tx := begin(t, failing(s, step, step))
		planEverything(t, tx, s.Root)
		err := tx.Commit(t.Context())
		must(t, tx.Close())
		if err == nil {
			wantTree(t, readLocked(t, s, s.Root), after)
			return
		}
		wantTree(t, readTree(t, s.Root), before)
	}
}

// stopAtCommitPoint gives a store whose journal is committed, with no target placed yet.
func stopAtCommitPoint(t *testing.T) Store {
	for step := 1; ; step++ {
		s := storeAt(t.TempDir())
		if crash(t, failing(s, step, 0), s.Root); s.journalState() == committed {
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

func TestStopAtEveryStepOutsideTheStore(t *testing.T) {
	for name, newDir := range map[string]func(*testing.T) string{"same volume": (*testing.T).TempDir, "other volume": otherVolume} {
		t.Run(name, func(t *testing.T) {
			for step, ended := 1, false; !ended; step++ {
				s, parent := storeAt(t.TempDir()), newDir(t)
				dir := filepath.Join(parent, "external")
				ended = crash(t, failing(s, step, 0), dir)
				want := before
				if ended || s.journalState() == committed {
					want = after
				}
				wantTree(t, readLocked(t, s, dir), want)
				wantTree(t, readTree(t, s.Root), tree{})
				if entries, _ := os.ReadDir(parent); len(entries) != 1 {
					t.Fatalf("step %d left %v", step, entries)
				}
			}
		})
	}
}

func otherVolume(t *testing.T) string {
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
	if crash(t, failing(s, 4, 0), dir); s.journalState() != pending {
		t.Fatal("the commit did not stop halfway")
	}
	must(t, os.Rename(volume, volume+"-away"))
	if _, err := s.Read(t.Context()); err == nil || s.journalState() != pending {
		t.Fatalf("a replay passed over the volume: %v", err)
	}
	must(t, os.Rename(volume+"-away", volume))
	wantTree(t, readLocked(t, s, dir), before)
}
