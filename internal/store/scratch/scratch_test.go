package scratch

import (
	"os"
	"path/filepath"
	"runtime"
	"sync"
	"testing"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func ownTempDir(t *testing.T) string {
	parent := t.TempDir()
	t.Setenv("TMPDIR", parent)
	t.Setenv("TMP", parent)
	return parent
}

func filled(t *testing.T) *Dir {
	d, err := New("test")
	must(t, err)
	must(t, os.WriteFile(filepath.Join(d.Path, "rows"), nil, 0o666))
	t.Cleanup(func() { _ = d.Close() })
	return d
}

func TestSweepRemovesOnlyOurDeadFolders(t *testing.T) {
	parent := ownTempDir(t)
	live, dead, target := filled(t), filled(t), t.TempDir()
	must(t, dead.lock.Unlock())
	must(t, os.WriteFile(filepath.Join(target, "rows"), nil, 0o666))
	_ = os.Symlink(target, filepath.Join(parent, prefix+"link"))
	kept := []string{live.Path, target}
	if foreign := filled(t); os.Chown(foreign.Path, os.Geteuid()+1, -1) == nil {
		must(t, foreign.lock.Unlock())
		kept = append(kept, foreign.Path)
	}
	sweep()
	for _, dir := range kept {
		_, err := os.Stat(filepath.Join(dir, "rows"))
		must(t, err)
	}
	if _, err := os.Stat(dead.Path); err == nil {
		t.Error("the dead folder stays")
	}
	if info, _ := os.Stat(live.Path); runtime.GOOS != "windows" && info.Mode().Perm() != 0o700 {
		t.Errorf("the folder has the mode %v", info.Mode())
	}
}

func TestASweepNeitherTakesAFolderInTheMakingNorFailsItsClose(t *testing.T) {
	ownTempDir(t)
	var sweeper sync.WaitGroup
	t.Cleanup(sweeper.Wait)
	sweeper.Go(func() {
		for t.Context().Err() == nil {
			sweep()
		}
	})
	for range 300 {
		d := filled(t)
		_, err := os.Stat(filepath.Join(d.Path, "rows"))
		must(t, err)
		must(t, d.Close())
	}
}
