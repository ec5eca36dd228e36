package outdir

import (
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/gulisql/gulisql/internal/dev/linktest"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func touch(t *testing.T, dir string, names ...string) {
	t.Helper()
	for _, name := range names {
		must(t, os.MkdirAll(filepath.Dir(filepath.Join(dir, name)), 0o777))
		must(t, os.WriteFile(filepath.Join(dir, name), nil, 0o666))
	}
}

func start(t *testing.T, dir string, names ...string) *Output {
	t.Helper()
	o, err := Begin(dir)
	must(t, err)
	t.Cleanup(func() { must(t, o.Close()) })
	touch(t, o.Dir(), names...)
	return o
}

func finish(t *testing.T, o *Output) {
	t.Helper()
	must(t, o.Commit())
	must(t, o.Close())
}

func wantTree(t *testing.T, dir, want string) {
	t.Helper()
	var got []string
	must(t, fs.WalkDir(os.DirFS(dir), ".", func(path string, _ fs.DirEntry, err error) error {
		got = append(got, path)
		return err
	}))
	if text := strings.Join(got[1:], " "); text != want {
		t.Fatalf("got  %s\nwant %s", text, want)
	}
}

func TestReplacesItsOwnOutput(t *testing.T) {
	places := map[string]func(t *testing.T, dir string) string{
		"missing": func(_ *testing.T, dir string) string { return dir },
		"empty":   func(t *testing.T, dir string) string { must(t, os.Mkdir(dir, 0o777)); return dir + "/" },
		"current": func(t *testing.T, dir string) string { must(t, os.Mkdir(dir, 0o777)); t.Chdir(dir); return "." },
		"link": func(t *testing.T, dir string) string {
			must(t, os.Mkdir(dir, 0o777))
			link := filepath.Join(t.TempDir(), "link")
			if err := linktest.Make(dir, link); err != nil {
				t.Skip(err)
			}
			return link
		},
	}
	for name, place := range places {
		t.Run(name, func(t *testing.T) {
			parent := t.TempDir()
			dir := place(t, filepath.Join(parent, "out"))
			o := start(t, dir, "p=优酷/a", "b")
			o.Success = true
			finish(t, o)
			wantTree(t, dir, ".gulisql-output _SUCCESS b p=优酷 p=优酷/a")
			touch(t, dir, ".DS_Store")
			o = start(t, dir, "c")
			must(t, os.Remove(filepath.Join(dir, ".DS_Store")))
			finish(t, o)
			wantTree(t, dir, ".gulisql-output c")
			wantTree(t, parent, "out out/.gulisql-output out/c")
		})
	}
}

func TestRefusesOtherFilesAtBothEnds(t *testing.T) {
	for _, foreign := range []string{"notes", ".hidden", "d/notes", "_SUCCESS"} {
		dir := filepath.Join(t.TempDir(), "out")
		finish(t, start(t, dir, "d/a"))
		o := start(t, dir, "new")
		touch(t, dir, foreign)
		_, atBegin := Begin(dir)
		for _, err := range []error{atBegin, o.Commit()} {
			if err == nil || !strings.Contains(err.Error(), foreign) {
				t.Errorf("with %s, got %v", foreign, err)
			}
		}
		must(t, os.Remove(filepath.Join(dir, foreign)))
		wantTree(t, dir, ".gulisql-output d d/a")
	}
}

func TestRefusesAFile(t *testing.T) {
	parent := t.TempDir()
	touch(t, parent, "out")
	if _, err := Begin(filepath.Join(parent, "out")); err == nil || !strings.Contains(err.Error(), "is a file") {
		t.Fatalf("got %v", err)
	}
}

func TestNothingAppearsWithoutCommit(t *testing.T) {
	parent := t.TempDir()
	must(t, start(t, filepath.Join(parent, "out"), "a").Close())
	wantTree(t, parent, "")
}

func TestNextRunMendsAKilledSwap(t *testing.T) {
	parent := t.TempDir()
	dir := filepath.Join(parent, "out")
	finish(t, start(t, dir, "old"))
	killed := start(t, dir, "new")
	must(t, os.Rename(dir, killed.work.replaced()))
	must(t, killed.work.lock.Unlock())

	must(t, start(t, dir).Close())
	wantTree(t, parent, "out out/.gulisql-output out/old")
}

func TestLiveRunIsLeftAlone(t *testing.T) {
	parent := t.TempDir()
	dir := filepath.Join(parent, "out")
	slow := start(t, dir, "slow")
	finish(t, start(t, dir, "quick"))
	finish(t, slow)
	wantTree(t, parent, "out out/.gulisql-output out/slow")
}

func TestNextRunMendsAKilledRefill(t *testing.T) {
	for arriving, want := range map[bool]string{false: ".gulisql-output a b", true: ".gulisql-output c d"} {
		dir := t.TempDir()
		t.Chdir(dir)
		finish(t, start(t, ".", "a", "b"))
		killed := start(t, ".", "c", "d")
		must(t, writeMarker(MarkerName, []string{"a", "b", "c", "d"}))
		must(t, os.Mkdir(killed.work.replaced(), 0o777))
		must(t, os.Rename("a", filepath.Join(killed.work.replaced(), "a")))
		if arriving {
			must(t, os.Rename("b", filepath.Join(killed.work.replaced(), "b")))
			must(t, os.Rename(killed.Dir(), killed.work.arriving()))
			must(t, os.Rename(filepath.Join(killed.work.arriving(), "c"), "c"))
		}
		must(t, killed.work.lock.Unlock())

		must(t, start(t, ".").Close())
		wantTree(t, dir, want)
	}
}
