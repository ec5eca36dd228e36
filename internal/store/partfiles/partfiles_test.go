package partfiles

import (
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"testing"
)

func TestRowsKeepTheirFileAndOrder(t *testing.T) {
	dir := t.TempDir()
	set := New(dir, []byte("head\n"))
	set.budget = 500
	want := map[string]string{}
	random := rand.New(rand.NewPCG(1, 2))
	for i := range 2000 {
		name, row := fmt.Sprintf("k=%d/part", random.IntN(30)), fmt.Sprintln(i)
		want[name] += row
		if err := set.Write(name, []byte(row)); err != nil {
			t.Fatal(err)
		}
		if set.size >= set.budget {
			t.Fatalf("%d bytes wait", set.size)
		}
	}
	if err := set.Flush(); err != nil {
		t.Fatal(err)
	}
	if len(set.Names()) != len(want) {
		t.Errorf("%d names, want %d", len(set.Names()), len(want))
	}
	for name, rows := range want {
		if got, err := os.ReadFile(filepath.Join(dir, name)); err != nil || string(got) != "head\n"+rows {
			t.Errorf("%s holds %q (%v), want %q", name, got, err, rows)
		}
	}
}

func TestRefusals(t *testing.T) {
	dir := t.TempDir()
	if New(dir, nil).Write("../outside", nil) == nil {
		t.Error("took a name outside the folder")
	}
	if err := os.WriteFile(filepath.Join(dir, "taken"), nil, 0o666); err != nil {
		t.Fatal(err)
	}
	if set := New(dir, nil); set.Write("taken", []byte("x")) == nil && set.Flush() == nil {
		t.Error("wrote to a file that was there")
	}
}
