package etl

import (
	"archive/zip"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/gulisql/gulisql/internal/logrule"
)

const stdinPath = "-"

// inputs are the files that a job's paths stand for.
type inputs struct {
	sources  []source
	skipped  []string
	archives []*zip.ReadCloser
	size     int64
	streamed bool // one of them is a pipe or packed, so size says nothing
}

func findInputs(paths []string) (inputs, error) {
	var in inputs
	for _, path := range paths {
		if err := in.addPath(path, len(paths) == 1); err != nil {
			return in, err
		}
	}
	switch {
	case len(in.sources) > 0:
		return in, nil
	case len(in.skipped) > 0:
		return in, fmt.Errorf("no log to read: %q and all else found is a subfolder, a crawl's %s, or a hidden or _ file; name it to read it",
			in.skipped[0], logrule.CrawlLog)
	case len(paths) > 0:
		return in, fmt.Errorf("no log to read: %q is empty", paths[0])
	}
	return in, errors.New("no log to read: give a file, a folder, a glob or -")
}

func (in *inputs) addPath(path string, alone bool) error {
	if path == stdinPath {
		in.sources, in.streamed = append(in.sources, source{name: path}), true
		return nil
	}
	_, err := os.Stat(path)
	if err != nil {
		return in.addGlob(path, err)
	}
	// A shell expands crawl/* to a list with log.txt in it.
	if !alone && filepath.Base(path) == logrule.CrawlLog {
		in.skipped = append(in.skipped, path)
		return nil
	}
	return in.add(path, true)
}

// addGlob is tried only for a path that names nothing, so a file's own name may hold * or [.
func (in *inputs) addGlob(pattern string, statErr error) error {
	if !strings.ContainsAny(pattern, "*?[") {
		return fmt.Errorf("cannot read %q: %w", pattern, errors.Unwrap(statErr))
	}
	matches, err := filepath.Glob(pattern)
	if err != nil || len(matches) == 0 {
		return fmt.Errorf("no file matches %q", pattern)
	}
	return in.addFound(matches, true)
}

func isNoLog(name string) bool {
	return strings.TrimSuffix(name, ".gz") == logrule.CrawlLog || name[0] == '.' || name[0] == '_'
}

// addFound adds paths that the user did not name one by one.
func (in *inputs) addFound(paths []string, openFolders bool) error {
	for _, path := range paths {
		if isNoLog(filepath.Base(path)) {
			in.skipped = append(in.skipped, path)
		} else if err := in.add(path, openFolders); err != nil {
			return err
		}
	}
	return nil
}

func (in *inputs) add(path string, openFolders bool) error {
	info, err := os.Stat(path)
	switch {
	case err != nil:
		return err
	case !info.IsDir():
		in.streamed = in.streamed || !info.Mode().IsRegular()
		return in.addFile(source{name: path}, info.Size())
	case !openFolders:
		in.skipped = append(in.skipped, path+string(filepath.Separator))
		return nil
	}
	entries, err := os.ReadDir(path)
	if err != nil {
		return err
	}
	paths := make([]string, len(entries))
	for i, entry := range entries {
		paths[i] = filepath.Join(path, entry.Name())
	}
	return in.addFound(paths, false)
}
