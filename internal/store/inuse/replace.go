package inuse

import (
	"cmp"
	"crypto/rand"
	"errors"
	"io"
	"os"
	"path/filepath"
)

// Replace leaves the old file in place until the new one is whole, and on the disk. A private file stays so.
// A link is replaced too, and not followed.
func Replace(path string, write func(io.Writer) error) error {
	return ReplaceIf(path, write, func() error { return nil })
}

// ReplaceIf is Replace, but asks mayReplace at the last moment.
func ReplaceIf(path string, write func(io.Writer) error, mayReplace func() error) error {
	if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
		return err
	}
	partial := filepath.Join(filepath.Dir(path), ".gulisql-"+rand.Text()+".partial")
	file, err := os.OpenFile(partial, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	if err != nil {
		return err
	}
	defer func() { _ = os.Remove(partial) }() // After the rename there is none.
	if old, err := os.Lstat(path); err == nil && old.Mode().IsRegular() {
		_ = file.Chmod(old.Mode()) // Some file systems have no modes.
	}
	if err := errors.Join(cmp.Or(write(file), file.Sync()), file.Close()); err != nil {
		return err
	}
	if err := mayReplace(); err != nil {
		return err
	}
	return Rename(partial, path)
}

// Bytes makes the write of a Replace.
func Bytes(data []byte) func(io.Writer) error {
	return func(to io.Writer) error {
		_, err := to.Write(data)
		return err
	}
}
