// Package partfiles spreads encoded rows over any number of files.
//
// Rows wait in memory, and are appended file by file when a budget is used up. So only one file is
// open at a time, and rows that come in no order cost no more than sorted ones.
package partfiles

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
)

const defaultBudget = 8 << 20

// Set is the files under one folder. It does not sync them: that is for whoever commits the folder.
type Set struct {
	dir     string
	header  []byte
	budget  int
	files   map[string]*file
	names   []string
	waiting []*file
	size    int    // bytes that wait
	spare   []byte // a used buffer, so that one big file does not grow a new one after each flush
}

type file struct {
	path    string
	rows    []byte
	created bool
}

// New returns an empty set under dir. Each file will start with header, which may be nil.
func New(dir string, header []byte) *Set {
	return &Set{dir: dir, header: header, budget: defaultBudget, spare: []byte{}, files: map[string]*file{}}
}

// Write adds bytes to the file of that slash-separated name. The file must be new; its folders are made.
// Writing nothing still makes the file.
func (s *Set) Write(name string, row []byte) error {
	f := s.files[name]
	if f == nil {
		if !filepath.IsLocal(filepath.FromSlash(name)) {
			return fmt.Errorf("%q is not a usable file name", name)
		}
		f = &file{path: filepath.Join(s.dir, filepath.FromSlash(name))}
		s.files[name] = f
		s.names = append(s.names, name)
	}
	if f.rows == nil {
		f.rows, s.spare = s.spare, []byte{}
		s.waiting = append(s.waiting, f)
	}
	f.rows = append(f.rows, row...)
	if s.size += len(row); s.size >= s.budget {
		return s.Flush()
	}
	return nil
}

// Names lists the files in the order of their first writes.
func (s *Set) Names() []string { return s.names }

// Flush writes out all that waits. Call it after the last row; there is nothing to close.
func (s *Set) Flush() error {
	for _, f := range s.waiting {
		s.spare = f.rows[:0]
		if err := f.flush(s.header); err != nil {
			return err
		}
	}
	s.waiting, s.size = s.waiting[:0], 0
	return nil
}

func (f *file) flush(header []byte) error {
	out, err := f.open()
	if err != nil {
		return err
	}
	if !f.created {
		_, err = out.Write(header)
	}
	if err == nil {
		_, err = out.Write(f.rows)
	}
	f.rows, f.created = nil, true
	return errors.Join(err, out.Close())
}

func (f *file) open() (*os.File, error) {
	if f.created {
		return os.OpenFile(f.path, os.O_WRONLY|os.O_APPEND, 0)
	}
	if err := os.MkdirAll(filepath.Dir(f.path), 0o777); err != nil {
		return nil, err
	}
	out, err := os.OpenFile(f.path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	if errors.Is(err, fs.ErrExist) {
		err = fmt.Errorf("%w (on this disk, names that differ only in case may be the same)", err)
	}
	return out, err
}
