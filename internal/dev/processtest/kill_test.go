package processtest

import (
	"bufio"
	"fmt"
	"io/fs"
	"math/rand/v2"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"
)

func TestAKilledWriteIsWholeOrAbsent(t *testing.T) {
	const kills = 8
	for name, writer := range writers {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			w, random := newWarehouse(t), rand.New(rand.NewPCG(1, 2))
			writer.setUp(w)
			generation, inCommit := 0, 0
			for kill := range kills {
				reported := w.killWhileWriting(writer, generation+1, random.Float64(), kill%2 == 1)
				if len(w.journals()) > 0 {
					inCommit++
				}
				if generation = w.generationOf(w.run(readGenerations)); generation != reported && generation != reported+1 {
					t.Fatalf("write %d was the last reported as done, and the table holds %d", reported, generation)
				}
			}
			t.Logf("%d of %d kills left a journal", inCommit, kills)
			if got := w.run(writer.write(generation+1) + readGenerations); got != wholeGeneration(generation+1) {
				t.Errorf("after one more write the table holds %q", got)
			}
			w.wantNoLeftovers()
			w.wantOnlyTheRowsFiles()
		})
	}
}

// killWhileWriting lets two writes finish to learn how long one takes, and kills the process that
// fraction into the next. A commit is a small part of a write, so aimAtCommit waits for a journal instead.
// It returns the last generation that the process reported as written.
func (w warehouse) killWhileWriting(writer writer, first int, fraction float64, aimAtCommit bool) (reported int) {
	var script, stderr strings.Builder
	for generation := first; generation < first+200; generation++ {
		fmt.Fprintf(&script, "%sSELECT %d;\n", writer.write(generation), generation)
	}
	process := w.command()
	process.Stdin, process.Stderr = strings.NewReader(script.String()), &stderr
	stdout, err := process.StdoutPipe()
	w.check(err)
	w.check(process.Start())
	reports := bufio.NewReader(stdout)
	readReport := func() bool {
		_, err := fmt.Fscanln(reports, &reported)
		return err == nil
	}

	readReport()
	start := time.Now()
	writing := readReport()
	delay := time.Since(start)
	if aimAtCommit {
		for end := time.Now().Add(10 * delay); len(w.journals()) == 0 && time.Now().Before(end); {
			time.Sleep(10 * time.Microsecond)
		}
		delay = time.Millisecond
	}
	time.Sleep(time.Duration(fraction * float64(delay)))
	_ = process.Process.Kill()
	for readReport() {
	}
	if err := process.Wait(); !writing || err == nil || stderr.Len() > 0 {
		w.Fatalf("the writer ended by itself: %v: %s", err, stderr.String())
	}
	return reported
}

func (w warehouse) journals() (found []string) {
	for _, state := range []string{"pending", "committed", "reverting"} {
		for _, folder := range []string{".", "running/*"} {
			matches, _ := filepath.Glob(filepath.Join(w.dir, ".gulisql", folder, state+".json"))
			found = append(found, matches...)
		}
	}
	return found
}

// wantNoLeftovers checks for journals, staged files and claims.
func (w warehouse) wantNoLeftovers() {
	w.Helper()
	staged, _ := filepath.Glob(filepath.Join(w.dir, ".gulisql", "staging", "*"))
	running, _ := filepath.Glob(filepath.Join(w.dir, ".gulisql", "running", "*"))
	if left := slices.Concat(staged, running, w.journals()); len(left) > 0 {
		w.Errorf("left behind: %q", left)
	}
}

func (w warehouse) wantOnlyTheRowsFiles() {
	w.Helper()
	files := 0
	w.check(filepath.WalkDir(filepath.Join(w.dir, "t"), func(_ string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() {
			files++
		}
		return err
	}))
	if files != spread {
		w.Errorf("the table's folder holds %d files, want %d", files, spread)
	}
}
