package commit

import (
	"errors"
	"io"
	"io/fs"
	"os"

	"github.com/gulisql/gulisql/internal/store/inuse"
)

// fileSystem is every way in which a commit changes the disk, so that tests can stop or fail each step.
type fileSystem interface {
	OpenFile(path string, flag int) (file, error)
	MkdirAll(path string) error
	Rename(from, to string) error
	Symlink(target, path string) error
	Remove(path string) error
	RemoveAll(path string) error
}

type file interface {
	io.WriteCloser
	Sync() error
}

type realDisk struct{}

func (realDisk) OpenFile(path string, flag int) (file, error) { return os.OpenFile(path, flag, 0o666) }
func (realDisk) MkdirAll(path string) error                   { return os.MkdirAll(path, 0o777) }
func (realDisk) Rename(from, to string) error                 { return inuse.Rename(from, to) }
func (realDisk) Symlink(target, path string) error            { return os.Symlink(target, path) }
func (realDisk) Remove(path string) error                     { return os.Remove(path) }
func (realDisk) RemoveAll(path string) error                  { return os.RemoveAll(path) }

func (s Store) disk() fileSystem {
	if s.fs == nil {
		return realDisk{}
	}
	return s.fs
}

// write creates a file. The flag says whether one that exists is emptied or made longer.
func (s Store) write(path string, flag int, from io.Reader) error {
	f, err := s.disk().OpenFile(path, os.O_WRONLY|os.O_CREATE|flag)
	if err != nil {
		return err
	}
	_, err = io.Copy(f, from)
	return errors.Join(err, f.Close())
}

func exists(path string) bool {
	_, err := os.Lstat(path)
	return err == nil
}

func isDir(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.IsDir()
}

func isLink(path string) bool {
	info, err := os.Lstat(path)
	return err == nil && info.Mode()&fs.ModeSymlink != 0
}
