package catalog

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"

	"github.com/gulisql/gulisql/internal/hive/hivepath"
)

// Files gives the real paths of the data files directly in Folder(t, p), sorted.
// Names that start with a dot or an underscore are no data, and a missing folder
// is empty. In a transaction, these are the files as they are before the commit.
func (s *Snapshot) Files(t *Table, p *Partition) ([]string, error) {
	files, _, err := s.dataFiles(t, p, false)
	return files, err
}

// AllFiles is like Files, but also gives the files in subfolders, at any depth.
// A folder whose name starts with a dot or an underscore holds no data.
func (s *Snapshot) AllFiles(t *Table, p *Partition) ([]string, error) {
	files, _, err := s.dataFiles(t, p, true)
	return files, err
}

// Contents is AllFiles, and also says whether the folder is flat: it has no subfolder, not even an empty one.
func (s *Snapshot) Contents(t *Table, p *Partition) (files []string, flat bool, err error) {
	return s.dataFiles(t, p, true)
}

func (s *Snapshot) dataFiles(t *Table, p *Partition, deep bool) (files []string, flat bool, err error) {
	if s.closed {
		return nil, false, errClosed
	}
	folder, err := s.Folder(t, p)
	if err != nil {
		return nil, false, err
	}
	if err := s.lockFiles(t, p, folder); err != nil {
		return nil, false, err
	}
	l := walk{snapshot: s, deep: deep}
	if err := l.add(folder, nil); err != nil {
		return nil, false, err
	}
	return l.files, !l.hasFolders, nil
}

type walk struct {
	snapshot   *Snapshot
	deep       bool
	files      []string
	hasFolders bool
}

func (l *walk) add(folder string, above []fs.FileInfo) error {
	entries, err := os.ReadDir(folder)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	for _, entry := range entries {
		if hivepath.IsHidden(entry.Name()) {
			continue
		}
		path := filepath.Join(folder, entry.Name())
		if entry.Type().IsRegular() {
			l.files = append(l.files, path)
			continue
		}
		if err := l.snapshot.lockEntry(path, entry); err != nil {
			return err
		}
		info, err := os.Stat(path) // follows a link
		switch {
		case err != nil:
			return err
		case info.Mode().IsRegular():
			l.files = append(l.files, path)
		case !l.deep:
		case slices.ContainsFunc(above, func(outer fs.FileInfo) bool { return os.SameFile(outer, info) }):
			return fmt.Errorf("links lead from the folder %s back to itself", path)
		case info.IsDir():
			l.hasFolders = true
			if err := l.add(path, append(above, info)); err != nil {
				return err
			}
		}
	}
	return nil
}
