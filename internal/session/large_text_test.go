package session

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

// A large text file is read in splits, on several threads, and must give the rows of a small one.
func TestLargeTextFilesReadLikeSmallOnes(t *testing.T) {
	lines := strings.Join([]string{
		"a\t1\t1.5\tx&y", "\"q\t+7\t 2 \t", "'\t 7\t1e3\t&", "大明\t007\tNaN\tx&&y", "\t\t\t", "short", "long\t1\t2\tz\textra\tmore", "#\t-0\t-0.0\t[a]",
		"big\t2147483648\t1e999\tNULL", " b \t1.9\t0x10\t a ", "c\t1e2\t1d\tx,y", "d\t1_0\tinf\t", "e\t0x1f\t1_0\t", " ", "f\t-2147483648\t.5",
	}, "\n") + "\n"
	s := edgeSession(t)
	run := func(script string) []string {
		var out printed
		if err := s.Run(t.Context(), Script{Text: script}, &out); err != nil {
			t.Fatal(err)
		}
		return out.rows
	}
	read := func(table string, copies int) []string {
		path := filepath.Join(t.TempDir(), "part.txt")
		if err := os.WriteFile(path, []byte(strings.Repeat(lines, copies)), 0o600); err != nil {
			t.Fatal(err)
		}
		run(fmt.Sprintf(`create table %s(s string, i int, d double, a array<string>) row format delimited fields terminated by '\t'
			collection items terminated by '&'; load data local inpath '%s' into table %[1]s`, table, filepath.ToSlash(path)))
		return slices.Sorted(slices.Values(run(fmt.Sprintf("select struct(s, i, d, a, count(*) / %d) from %s group by s, i, d, a", copies, table))))
	}
	small, large := read("small", 1), read("large", 9<<20/len(lines))
	if len(small) != strings.Count(lines, "\n") || !slices.Equal(small, large) {
		t.Errorf("the small file gives\n%s\nand the large one\n%s", strings.Join(small, "\n"), strings.Join(large, "\n"))
	}
}
