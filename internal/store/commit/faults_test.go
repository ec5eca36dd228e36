package commit

import (
	"errors"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"testing"
)

var errInjected = errors.New("injected")

// faultyDisk fails the steps numbered from first to last. With no last one nothing more happens on disk, as after a kill.
type faultyDisk struct {
	first, last int
	only        string // the one kind of step that counts, if set
	steps       int
	failed      string // the kind of the first step that failed
}

func (d *faultyDisk) do(kind string, step func() error) error {
	if d.only == "" || d.only == kind {
		d.steps++
	}
	if d.steps < d.first || d.last != 0 && (d.steps > d.last || d.only != "" && d.only != kind) {
		return step()
	}
	if d.failed == "" {
		d.failed = kind
	}
	return errInjected
}

func (d *faultyDisk) MkdirAll(path string) error {
	return d.do("mkdir", func() error { return realDisk{}.MkdirAll(path) })
}

func (d *faultyDisk) Rename(from, to string) error {
	return d.do("rename", func() error { return os.Rename(from, to) })
}

func (d *faultyDisk) Symlink(target, path string) error {
	return d.do("link", func() error { return os.Symlink(target, path) })
}

func (d *faultyDisk) Remove(path string) error {
	return d.do("remove", func() error { return os.Remove(path) })
}

func (d *faultyDisk) RemoveAll(path string) error {
	return d.do("remove", func() error { return os.RemoveAll(path) })
}

func (d *faultyDisk) OpenFile(path string, flag int) (f file, err error) {
	kind := "open"
	if flag&os.O_CREATE != 0 {
		kind = "create"
	}
	err = d.do(kind, func() (err error) { f, err = realDisk{}.OpenFile(path, flag); return err })
	return faultyFile{f, d}, err
}

type faultyFile struct {
	file
	disk *faultyDisk
}

// Write writes half even when it fails.
func (f faultyFile) Write(text []byte) (n int, err error) {
	if n, err = f.file.Write(text[:len(text)/2]); err != nil {
		return n, err
	}
	if err := f.disk.do("write", func() error { _, err := f.file.Write(text[n:]); return err }); err != nil {
		return n, err
	}
	return len(text), nil
}

// Sync spares the tests the real one, which no kill can tell from none.
func (f faultyFile) Sync() error { return f.disk.do("sync", func() error { return nil }) }

func (f faultyFile) Close() error {
	return errors.Join(f.file.Close(), f.disk.do("close", func() error { return nil }))
}

func on(s Store, disk *faultyDisk) Store {
	s.fs = disk
	return s
}

// healthy never fails.
func healthy(s Store) Store { return on(s, &faultyDisk{first: 1 << 30}) }

// tryEverything writes the plan from start to end.
func tryEverything(t *testing.T, s Store, whole bool, dir string) (err error) {
	holder := s.Locks().Parts(true)
	if whole {
		holder = s.Locks().Whole(true)
	}
	tx, err := s.Write(t.Context(), holder)
	if err != nil {
		return err
	}
	defer func() { must(t, tx.Close()) }()
	if err := planEverything(t, tx, dir); err != nil {
		return err
	}
	return tx.Commit(t.Context())
}

// everyStep runs the plan with a fault at each step in turn, and has check judge what a reader then finds.
func everyStep(t *testing.T, last func(step int) int, check func(t *testing.T, err error, committed bool, got tree)) {
	for name, setting := range map[string]struct {
		whole bool
		dir   func(*testing.T, Store) string
	}{
		"a writer of the whole": {true, func(_ *testing.T, s Store) string { return s.Root }},
		"a writer of parts":     {false, func(_ *testing.T, s Store) string { return s.Root }},
		"on another volume":     {false, func(t *testing.T, _ Store) string { return filepath.Join(otherVolume(t), "external") }},
	} {
		t.Run(name, func(t *testing.T) {
			kinds := map[string]int{}
			for step := 1; ; step++ {
				s, disk := storeAt(t.TempDir()), &faultyDisk{first: step, last: last(step)}
				dir := setting.dir(t, s)
				before.write(t, dir)
				must(t, os.MkdirAll(s.meta(""), 0o777))
				err := tryEverything(t, on(s, disk), setting.whole, dir)
				if disk.failed == "" {
					must(t, err)
					break
				}
				kinds[disk.failed]++
				state := stateOf(s)
				check(t, err, err == nil || state == committed, readLocked(t, healthy(s), dir))
				if dir != s.Root {
					wantTree(t, readTree(t, s.Root), tree{})
					if entries, _ := os.ReadDir(filepath.Dir(dir)); len(entries) != 1 && last(step) == 0 {
						t.Fatalf("step %d left %v", step, entries)
					}
				}
			}
			want := []string{"close", "create", "mkdir", "open", "remove", "rename", "sync", "write"}
			if !slices.Equal(slices.Sorted(maps.Keys(kinds)), want) {
				t.Errorf("the steps that failed: %v", kinds)
			}
			t.Log(kinds)
		})
	}
}

func TestCrashAtEveryStep(t *testing.T) {
	t.Parallel()
	everyStep(t, func(int) int { return 0 }, func(t *testing.T, _ error, committed bool, got tree) {
		if committed {
			wantTree(t, got, after)
		} else {
			wantTree(t, got, before)
		}
	})
}

func TestErrorAtEveryStep(t *testing.T) {
	t.Parallel()
	everyStep(t, func(step int) int { return step }, func(t *testing.T, err error, _ bool, got tree) {
		if err == nil {
			wantTree(t, got, after)
		} else if wantTree(t, got, before); !errors.Is(err, errInjected) {
			t.Fatal(err)
		}
	})
}
