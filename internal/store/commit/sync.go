package commit

import (
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
)

// SyncTree flushes a file, or a folder and all that it holds, to the disk.
func SyncTree(root string) error { return Store{}.syncTree(root) }

func (s Store) syncTree(root string) error {
	if s.Throwaway {
		return nil
	}
	return filepath.WalkDir(root, func(path string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil:
			return err
		case entry.IsDir():
			s.syncDir(path)
		case entry.Type().IsRegular():
			return s.syncFile(path)
		}
		return nil
	})
}

// SyncDir flushes a folder's list of names where that is possible: Windows and
// several network file systems refuse it.
func SyncDir(dir string) { Store{}.syncDir(dir) }

func (s Store) syncDir(dir string) {
	if s.Throwaway {
		return
	}
	if f, err := s.disk().OpenFile(dir, os.O_RDONLY); err == nil {
		_ = f.Sync()
		_ = f.Close()
	}
}

func (s Store) syncFile(path string) error {
	if s.Throwaway {
		return nil
	}
	flag := os.O_RDONLY
	if runtime.GOOS == "windows" {
		flag = os.O_WRONLY // Windows flushes only through a handle that may write.
	}
	f, err := s.disk().OpenFile(path, flag)
	if err != nil {
		return err
	}
	return errors.Join(f.Sync(), f.Close())
}

// CopyFile copies a file into a staging folder.
func CopyFile(from, to string) error {
	source, err := os.Open(from)
	if err != nil {
		return err
	}
	defer func() { _ = source.Close() }()
	target, err := os.Create(to)
	if err != nil {
		return err
	}
	const worthSyncing = 1 << 20
	size, err := io.Copy(target, source)
	if size > worthSyncing {
		_ = target.Sync() // only a head start: the commit syncs again, and minds
	}
	return errors.Join(err, target.Close())
}
