package etl

import (
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"golang.org/x/text/encoding"

	"github.com/gulisql/gulisql/internal/guli/logrule"
	"github.com/gulisql/gulisql/internal/hive/hivepath"
	"github.com/gulisql/gulisql/internal/store/outdir"
)

const stdinPath = "-"

// inputs are the files that a job's paths stand for, and what it takes to read them.
type inputs struct {
	sources    []source
	skipped    []string
	passedOver map[string]string // the logs in subfolders, by their absolute paths
	opened     []io.Closer
	size       int64
	streamed   bool // one of them is a pipe or packed, so size says nothing

	ctx       context.Context
	stdin     io.Reader
	encoding  encoding.Encoding
	layout    *layout
	delimiter []byte
}

func (in *inputs) find(paths []string) error {
	for _, path := range paths {
		if err := in.addPath(path, len(paths) == 1); err != nil {
			return err
		}
	}
	for _, s := range in.sources {
		delete(in.passedOver, absolute(s.name))
	}
	if len(in.passedOver) > 0 {
		log := slices.Min(slices.Collect(maps.Values(in.passedOver)))
		return fmt.Errorf("%q is a log in a subfolder, which would not be read; name its folder too, or name only the files that you want", log)
	}
	return in.checkAny(paths)
}

func (in *inputs) checkAny(paths []string) error {
	switch {
	case len(in.sources) > 0:
		return nil
	case len(in.skipped) > 0:
		return fmt.Errorf("no log to read: %q and all else found is a subfolder, a crawl's %s, or a hidden or _ file; name it to read it",
			in.skipped[0], logrule.CrawlLog)
	case len(paths) > 0:
		return fmt.Errorf("no log to read: %q is empty", paths[0])
	}
	return errors.New("no log to read: give a file, a folder, a glob or -")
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
	return unpackedName(name) == logrule.CrawlLog || strings.IndexAny(name, "._") == 0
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
		return in.checkSubfolder(path)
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

// checkSubfolder notes the logs in a folder that is skipped. What gulisql itself has written is no log.
func (in *inputs) checkSubfolder(folder string) error {
	return fs.WalkDir(os.DirFS(folder), ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil {
			return nil //nolint:nilerr // A folder that is closed to the user is not theirs to load.
		}
		path := filepath.Join(folder, name)
		hidden := name != "." && isNoLog(entry.Name())
		if entry.IsDir() && (hidden || isOurs(path)) {
			return fs.SkipDir
		}
		if info, err := os.Stat(path); err == nil && info.Mode().IsRegular() && !hidden && in.holdsRows(source{name: path}) {
			in.passedOver[absolute(path)] = path
		}
		return nil
	})
}

func isOurs(folder string) bool {
	return slices.ContainsFunc([]string{hivepath.MetadataFolder, outdir.MarkerName}, func(name string) bool {
		_, err := os.Lstat(filepath.Join(folder, name))
		return err == nil
	})
}

func absolute(path string) string {
	if whole, err := filepath.Abs(path); err == nil {
		return whole
	}
	return path
}
