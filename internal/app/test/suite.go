package test

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/gulisql/gulisql/internal/hive/cores"
	"github.com/gulisql/gulisql/internal/hive/value"
)

const ending = ".test.hql"

// Find lists each file, and the tests under each folder, whose path has the pattern. A path without a test is an error.
func Find(paths []string, pattern *regexp.Regexp) (tests []string, err error) {
	for _, root := range paths {
		info, err := os.Stat(root)
		if err != nil {
			return nil, err
		} else if !info.IsDir() {
			tests = append(tests, filepath.Clean(root))
			continue
		}
		found, err := under(root, []fs.FileInfo{info})
		if tests = append(tests, found...); err != nil {
			return nil, err
		} else if len(found) == 0 {
			return nil, fmt.Errorf("there is no *%s file under %s", ending, root)
		}
	}
	slices.Sort(tests)
	if tests = slices.DeleteFunc(slices.Compact(tests), func(path string) bool { return !pattern.MatchString(filepath.ToSlash(path)) }); len(tests) == 0 {
		return nil, fmt.Errorf("no test's path matches %s", pattern)
	}
	return tests, nil
}

// Folders gives the absolute folder of each path that Find takes.
func Folders(paths []string) (folders []string, err error) {
	for _, path := range paths {
		if info, err := os.Stat(path); err == nil && !info.IsDir() {
			path = filepath.Dir(path)
		}
		if path, err = filepath.Abs(path); err != nil {
			return nil, err
		}
		folders = append(folders, path)
	}
	return folders, nil
}

// under follows links, but not back to a folder above.
func under(dir string, above []fs.FileInfo) (tests []string, err error) {
	entries, err := os.ReadDir(dir)
	for _, entry := range entries {
		path := filepath.Join(dir, entry.Name())
		switch info, broken := os.Stat(path); {
		case strings.HasPrefix(entry.Name(), "."):
		case broken != nil || !info.IsDir():
			if strings.HasSuffix(strings.ToLower(path), ending) {
				tests = append(tests, path)
			}
		case !slices.ContainsFunc(above, func(outer fs.FileInfo) bool { return os.SameFile(outer, info) }):
			deeper, failed := under(path, append(above, info))
			tests, err = append(tests, deeper...), cmp.Or(err, failed)
		}
	}
	return tests, err
}

// RunAll runs tests in parallel, and prints their outcomes in order.
func (r Runner) RunAll(ctx context.Context, paths []string, out io.Writer) (outcomes []Outcome, err error) {
	trials := r.trials(paths)
	start, next := time.Now(), make(chan int, len(trials))
	done := make([]chan Outcome, len(trials))
	for i := range trials {
		done[i] = make(chan Outcome, 1)
		next <- i
	}
	close(next)
	for range min(len(trials), cores.Count) {
		go func() {
			for i := range next {
				if ctx.Err() == nil {
					done[i] <- r.try(ctx, trials[i])
				}
				close(done[i])
			}
		}()
	}
	for i := range trials {
		if outcome := <-done[i]; ctx.Err() == nil {
			outcomes = append(outcomes, outcome)
			fmt.Fprint(out, value.PrintableLines(outcome.String()))
		}
	}
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	failed := Failed(outcomes)
	fmt.Fprint(out, value.PrintableLines(r.differences(outcomes)))
	_, err = fmt.Fprintf(out, "%d passed, %d failed in %.2f s\n", len(trials)-failed, failed, time.Since(start).Seconds())
	return outcomes, err
}

// Failed counts the tests that failed.
func Failed(outcomes []Outcome) (count int) {
	for _, outcome := range outcomes {
		count += min(len(outcome.Failures), 1)
	}
	return count
}

func (o Outcome) String() string {
	about := fmt.Sprintf("%s%s (%d check(s), %.2f s)", o.Path, o.under(), o.Checks, o.Took.Seconds())
	if o.Updated > 0 {
		about += fmt.Sprintf("; wrote the rows of %d statement(s)", o.Updated)
	}
	if len(o.Failures) == 0 {
		return "ok    " + about + "\n"
	}
	return "FAIL  " + about + "\n" + o.report() + "\n\n"
}

func (o Outcome) report() string {
	return strings.TrimSpace(strings.Join(o.Failures, "\n") + "\n" + o.Said)
}
