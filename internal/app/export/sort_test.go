package export

import (
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

func TestSortFile(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	// U+FF21 sorts before U+20000 in UTF-8 and after it in UTF-16. A tab sorts before a line end.
	letters := []rune("aB\t 剧\uff21\U00020000")
	for _, count := range []int{0, 1, 7, 1500} {
		var lines []string
		var text, want strings.Builder
		for range count {
			line := ""
			for range random.IntN(5) {
				line += string(letters[random.IntN(len(letters))])
			}
			lines = append(lines, line)
			text.WriteString(line + "\n")
		}
		slices.Sort(lines)
		for _, line := range lines {
			want.WriteString(line + "\n")
		}
		dir := t.TempDir()
		path := filepath.Join(dir, "part")
		if err := os.WriteFile(path, []byte(text.String()), 0o666); err != nil {
			t.Fatal(err)
		}
		// Few lines fit in a run, so the longest file takes several rounds of merging.
		if err := sortFile(t.Context(), path, 1000); err != nil {
			t.Fatal(err)
		}
		if got, err := os.ReadFile(path); err != nil || string(got) != want.String() {
			t.Errorf("%d lines are not sorted (%v)", count, err)
		}
		if entries, _ := os.ReadDir(dir); len(entries) != 1 {
			t.Errorf("runs are left: %v", entries)
		}
	}
}
