package commit

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/gulisql/gulisql/internal/dev/linktest"
)

func TestBadPlansChangeNothing(t *testing.T) {
	cases := map[string][]string{ // "from>to" moves, and a lone path removes
		"missing source":       {"never>x"},
		"occupied target":      {"a>b"},
		"one target twice":     {"a>x", "b>x"},
		"one source twice":     {"a>x", "a>y"},
		"into itself":          {"t>t/x"},
		"under a file":         {"gone", "a>b/x"},
		"name too long":        {"gone", "a>new/" + strings.Repeat("x", 300)},
		"name not UTF-8":       {"a>\xff"},
		"remove what arrived":  {"a>t/x", "t"},
		"occupied after moves": {"was>now", "a>now/f"},
		"the store":            {"."},
		"above the store":      {".."},
	}
	for name, plan := range cases {
		t.Run(name, func(t *testing.T) {
			s := storeAt(t.TempDir())
			before.write(t, s.Root)
			tx := begin(t, s)
			var err error
			for _, step := range plan {
				if from, to, isMove := strings.Cut(step, ">"); isMove {
					err = errors.Join(err, tx.Move(filepath.Join(s.Root, from), filepath.Join(s.Root, to)))
				} else {
					err = errors.Join(err, tx.Remove(filepath.Join(s.Root, from)))
				}
			}
			if err == nil && tx.Commit(t.Context()) == nil {
				t.Fatal("the plan was accepted")
			}
			must(t, tx.Close())
			wantTree(t, readTree(t, s.Root), before)
		})
	}
}

func TestMoveBetweenVolumes(t *testing.T) {
	s, far := storeAt(t.TempDir()), otherVolume(t)
	tree{"d/f": "out"}.write(t, s.Root)
	tree{"x/g": "in"}.write(t, far)
	tx := begin(t, s)
	must(t, tx.Move(filepath.Join(s.Root, "d"), filepath.Join(far, "x/d")))
	must(t, tx.Move(filepath.Join(far, "x/g"), filepath.Join(s.Root, "g")))
	must(t, tx.Commit(t.Context()))
	must(t, tx.Close())
	wantTree(t, readTree(t, s.Root), tree{"g": "in"})
	wantTree(t, readTree(t, far), tree{"x/": "", "x/d/": "", "x/d/f": "out"})
}

func TestStoreBehindALink(t *testing.T) {
	dir, link := t.TempDir(), filepath.Join(t.TempDir(), "link")
	if err := linktest.Make(dir, link); err != nil {
		t.Skip(err)
	}
	if !crash(t, storeAt(link), link) {
		t.Fatal("the commit failed")
	}
	wantTree(t, readLocked(t, storeAt(link), dir), after)
}

func TestReadCreatesNothing(t *testing.T) {
	parent := t.TempDir()
	for _, root := range []string{parent, filepath.Join(parent, "missing")} {
		if err := storeAt(root).Read(t.Context(), storeAt(root).Locks().Parts(false)); !errors.Is(err, ErrNoStore) {
			t.Fatalf("got %v", err)
		}
	}
	if entries, _ := os.ReadDir(parent); len(entries) > 0 {
		t.Fatalf("created %v", entries)
	}
}

func TestReadOnlyStore(t *testing.T) {
	s := storeAt(t.TempDir())
	tree{".meta/": "", "a": "A"}.write(t, s.Root)
	must(t, os.Chmod(s.meta(""), 0o555))
	t.Cleanup(func() { must(t, os.Chmod(s.meta(""), 0o755)) })
	if err := os.Mkdir(s.meta("probe"), 0o777); !errors.Is(err, fs.ErrPermission) {
		t.Skip("permissions do not bind this user")
	}
	wantTree(t, readLocked(t, s, s.Root), tree{"a": "A"})
}

func TestNewerJournalIsLeftAlone(t *testing.T) {
	s := storeAt(t.TempDir())
	tree{".meta/" + committed: `{"version": 2, "moves": 7}`}.write(t, s.Root)
	if err := s.Read(t.Context(), s.Locks().Parts(false)); err == nil || !strings.Contains(err.Error(), "newer") || s.journalState() != committed {
		t.Fatalf("got %v", err)
	}
}

func TestReaderSparesALiveWritersFiles(t *testing.T) {
	s := storeAt(t.TempDir())
	dir := stage(t, begin(t, s), s.Root, tree{"f": "staged"})
	wantTree(t, readLocked(t, s, dir), tree{"f": "staged"})
}
