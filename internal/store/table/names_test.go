package table

import (
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"testing"

	"github.com/gulisql/gulisql/internal/hive/types"
)

func TestAFilesNameIsNoPatternAndNoList(t *testing.T) {
	names := []string{"a", "b", "[ab]", "it's", "a, b"}
	if runtime.GOOS != "windows" {
		names = append(names, "*", "**", "a**b", "a*", "*b", "?", "a\nb")
	}
	b, dir, asParquet := newBench(t), t.TempDir(), way{}
	columns := []types.Column{{Name: "n", Type: types.Bigint}}
	var paths, want []string
	for i, name := range names {
		paths, want = append(paths, filepath.Join(dir, name)), append(want, fmt.Sprintf(`{"n":%d}`, i))
		if err := os.Rename(b.write(asParquet, columns, [][]any{{int64(i)}}), paths[i]); err != nil {
			t.Fatal(err)
		}
	}
	if got, err := b.readAll(asParquet.table(columns), paths, nil); err != nil || !slices.Equal(got, want) {
		t.Errorf("got %q and the error %v, want %q", got, err, want)
	}
}
