package export

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"
	"iter"
	"os"
	"path/filepath"
	"slices"
)

const (
	// runBytes is how much of a file is sorted in memory at a time.
	runBytes = 32 << 20
	// lineOverhead is what a line costs in memory beyond its text.
	lineOverhead = 32
	// mergeWidth is how many runs are open at a time.
	mergeWidth = 16
)

// sortFiles puts the lines of each file in byte order, which is the order of a Hadoop reducer's keys.
func sortFiles(ctx context.Context, dir string, names []string) error {
	for _, name := range names {
		if err := sortFile(ctx, filepath.Join(dir, filepath.FromSlash(name)), runBytes); err != nil {
			return err
		}
	}
	return nil
}

// sortFile is a merge sort on disk. Its runs lie beside the file, and an error leaves them there.
func sortFile(ctx context.Context, path string, budget int) error {
	made := 0
	newRun := func() string {
		made++
		return filepath.Join(filepath.Dir(path), fmt.Sprintf(".run-%d", made))
	}
	runs, err := writeRuns(ctx, path, budget, newRun)
	if err != nil {
		return err
	}
	for len(runs) > 1 {
		width, merged := min(len(runs), mergeWidth), newRun()
		if err := merge(ctx, runs[:width], merged); err != nil {
			return err
		}
		for _, run := range runs[:width] {
			if err := os.Remove(run); err != nil {
				return err
			}
		}
		runs = append(runs[width:], merged)
	}
	return os.Rename(runs[0], path)
}

// writeRuns cuts a file into sorted files, at least one.
func writeRuns(ctx context.Context, path string, budget int, newRun func() string) (runs []string, err error) {
	in, err := openLines(path)
	if err != nil {
		return nil, err
	}
	defer in.close()
	for len(runs) == 0 || in.err == nil {
		var lines []string
		for size := 0; size < budget && in.err == nil; in.next() {
			lines, size = append(lines, in.line), size+len(in.line)+lineOverhead
		}
		slices.Sort(lines)
		runs = append(runs, newRun())
		if err := writeFile(ctx, runs[len(runs)-1], slices.Values(lines)); err != nil {
			return nil, err
		}
	}
	return runs, in.failure()
}

func merge(ctx context.Context, runs []string, path string) error {
	var inputs []*lineReader
	for _, run := range runs {
		in, err := openLines(run)
		if err != nil {
			return err
		}
		defer in.close()
		inputs = append(inputs, in)
	}
	err := writeFile(ctx, path, func(yield func(string) bool) {
		for in := least(inputs); in != nil && yield(in.line); in = least(inputs) {
			in.next()
		}
	})
	for _, in := range inputs {
		err = errors.Join(err, in.failure())
	}
	return err
}

// least returns the reader whose line comes first, or nil when all have ended.
func least(inputs []*lineReader) (first *lineReader) {
	for _, in := range inputs {
		if in.err == nil && (first == nil || in.line < first.line) {
			first = in
		}
	}
	return first
}

func writeFile(ctx context.Context, path string, lines iter.Seq[string]) error {
	file, err := os.Create(path)
	if err != nil {
		return err
	}
	out := bufio.NewWriter(file)
	for line := range lines {
		_, _ = out.WriteString(line) // the buffer keeps its first error
		if out.WriteByte('\n') != nil || ctx.Err() != nil {
			break
		}
	}
	return errors.Join(out.Flush(), file.Close(), ctx.Err())
}

// lineReader stands on a line of a file, without its line end, for as long as err is nil.
type lineReader struct {
	file *os.File
	in   *bufio.Reader
	line string
	err  error
}

func openLines(path string) (*lineReader, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	r := &lineReader{file: file, in: bufio.NewReader(file)}
	r.next()
	return r, nil
}

func (r *lineReader) next() {
	if r.line, r.err = r.in.ReadString('\n'); r.err == nil {
		r.line = r.line[:len(r.line)-1]
	}
}

func (r *lineReader) failure() error {
	if errors.Is(r.err, io.EOF) {
		return nil
	}
	return r.err
}

func (r *lineReader) close() { _ = r.file.Close() }
