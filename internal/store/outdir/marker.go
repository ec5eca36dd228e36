package outdir

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strconv"
	"strings"
)

// MarkerName is the file that lists what was written, one quoted path a line.
const MarkerName = ".gulisql-output"

// isBookkeeping reports whether a name is nobody's data. The macOS Finder
// leaves a .DS_Store in a folder that was merely looked at.
func isBookkeeping(name string) bool {
	return name == MarkerName || name == ".DS_Store" || strings.HasPrefix(name, workPrefix)
}

// earlierOutput lists the target, and fails if its marker does not claim it all.
func (o *Output) earlierOutput() ([]string, error) {
	info, err := os.Stat(o.target)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	} else if err != nil {
		return nil, err
	} else if !info.IsDir() {
		return nil, fmt.Errorf("%s is a file; name a new or empty folder", o.name)
	}
	ours, err := readMarker(filepath.Join(o.target, MarkerName))
	if err != nil {
		return nil, err
	}
	var found []string
	err = walk(o.target, func(path string) error {
		if !ours[path] {
			return fmt.Errorf("%s holds %q, which is not from an earlier output of gulisql; name a new or empty folder", o.name, path)
		}
		found = append(found, path)
		return nil
	})
	return found, err
}

func list(dir string) ([]string, error) {
	var paths []string
	err := walk(dir, func(path string) error {
		paths = append(paths, path)
		return nil
	})
	return paths, err
}

// walk visits all that is under dir by its relative path. A folder's ends in a slash.
func walk(dir string, visit func(path string) error) error {
	return filepath.WalkDir(dir, func(path string, entry fs.DirEntry, err error) error {
		if err != nil || path == dir {
			return err
		}
		relative, err := filepath.Rel(dir, path)
		switch {
		case err != nil:
			return err
		case entry.IsDir() && isBookkeeping(entry.Name()):
			return fs.SkipDir
		case entry.IsDir():
			return visit(filepath.ToSlash(relative) + "/")
		case isBookkeeping(entry.Name()):
			return nil
		}
		return visit(filepath.ToSlash(relative))
	})
}

func writeMarker(file string, paths []string) error {
	var text []byte
	for _, path := range paths {
		text = append(strconv.AppendQuote(text, path), '\n')
	}
	return os.WriteFile(file, text, 0o666)
}

// readMarker gives the paths that a marker claims. A damaged line claims nothing.
func readMarker(file string) (map[string]bool, error) {
	text, err := os.ReadFile(file)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, err
	}
	paths := map[string]bool{}
	for line := range strings.Lines(string(text)) {
		if path, err := strconv.Unquote(strings.TrimSpace(line)); err == nil {
			paths[path] = true
		}
	}
	return paths, nil
}
