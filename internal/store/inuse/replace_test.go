package inuse

import (
	"errors"
	"os"
	"path/filepath"
	"testing"
)

func TestReplaceKeepsTheModeAndLeavesNoOtherFile(t *testing.T) {
	path := filepath.Join(t.TempDir(), "report.html")
	if err := os.WriteFile(path, []byte("old"), 0o600); err != nil {
		t.Fatal(err)
	}
	before, _ := os.Stat(path)
	for _, c := range []struct {
		refusal error
		want    string
	}{{errors.New("no"), "old"}, {nil, "new"}} {
		err := ReplaceIf(path, Bytes([]byte("new")), func() error { return c.refusal })
		got, _ := os.ReadFile(path)
		after, _ := os.Stat(path)
		entries, _ := os.ReadDir(filepath.Dir(path))
		if !errors.Is(err, c.refusal) || string(got) != c.want || after.Mode() != before.Mode() || len(entries) != 1 {
			t.Errorf("got %v, %q with mode %v, and %d files", err, got, after.Mode(), len(entries))
		}
	}
}
