package commit

import (
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

// tree maps slash paths to the text of files. A folder's path ends in a slash.
type tree map[string]string

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func storeAt(root string) Store { return Store{Root: root, Meta: ".meta"} }

func (files tree) write(t testing.TB, root string) {
	t.Helper()
	for name, text := range files {
		path := filepath.Join(root, name)
		if strings.HasSuffix(name, "/") {
			must(t, os.MkdirAll(path, 0o777))
			continue
		}
		must(t, os.MkdirAll(filepath.Dir(path), 0o777))
		must(t, os.WriteFile(path, []byte(text), 0o666))
	}
}

// readTree leaves out the lock files and their folder, so any leftover shows.
func readTree(t testing.TB, root string) tree {
	t.Helper()
	files := tree{}
	must(t, fs.WalkDir(os.DirFS(root), ".", func(name string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil, name == ".", entry.Name() == ".meta", name == ".meta/running", strings.HasSuffix(name, ".lock"):
		case entry.IsDir():
			files[name+"/"] = ""
		default:
			var text []byte
			text, err = os.ReadFile(filepath.Join(root, name))
			files[name] = string(text)
		}
		return err
	}))
	return files
}

// readLocked reads dir as a reader of the store would see it.
func readLocked(t *testing.T, s Store, dir string) tree {
	t.Helper()
	reader := s.Locks().Parts(false)
	must(t, s.Read(t.Context(), reader))
	defer reader.Release()
	return readTree(t, dir)
}

func wantTree(t *testing.T, got, want tree) {
	t.Helper()
	if !maps.Equal(got, want) {
		t.Fatalf("got  %v\nwant %v", got, want)
	}
}

func begin(t *testing.T, s Store) *Tx {
	t.Helper()
	tx, err := s.Write(t.Context(), s.Locks().Whole(true))
	must(t, err)
	t.Cleanup(func() { must(t, tx.Close()) })
	return tx
}

func stage(t *testing.T, tx *Tx, target string, files tree) string {
	t.Helper()
	dir, err := tx.Stage(target)
	must(t, err)
	files.write(t, dir)
	return dir
}
