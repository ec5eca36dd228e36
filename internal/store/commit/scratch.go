package commit

import (
	"bytes"
	"crypto/rand"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strconv"
	"strings"

	"github.com/gulisql/gulisql/internal/store/diskfull"
)

// A rename cannot leave its volume, so a transaction has one scratch folder on
// each volume that it touches. The first lies in the store, and lists the others.
const (
	stagingFolder = "staging"
	elsewhereList = "elsewhere"
	scratchPrefix = ".gulisql-staging-"
)

// scratchFor gives the scratch folder on the volume of a canonical folder, which need not exist.
func (tx *Tx) scratchFor(dir string) (string, error) {
	for _, scratch := range tx.scratches {
		if within(scratch, dir) {
			return scratch, nil
		}
	}
	if within(tx.store.Root, dir) {
		return tx.scratches[0], nil
	}
	for !isDir(dir) && filepath.Dir(dir) != dir {
		dir = filepath.Dir(dir)
	}
	if scratch, ok := tx.scratchOf[dir]; ok {
		return scratch, nil
	}
	scratch, err := tx.probe(dir)
	if err != nil {
		return "", fmt.Errorf("cannot write to %s: %w", dir, err)
	}
	tx.scratchOf[dir] = scratch
	return scratch, nil
}

// slotToRemove gives a slot in a scratch folder, or beside the path where there is no room for such a folder.
func (tx *Tx) slotToRemove(path string) (string, error) {
	scratch, err := tx.scratchFor(filepath.Dir(path))
	if !diskfull.Is(err) {
		return tx.newName(scratch), err
	}
	tx.UseReserve()
	slot := filepath.Join(filepath.Dir(path), scratchPrefix+rand.Text())
	if err := tx.store.noteElsewhere(slot); err != nil {
		return "", err
	}
	return slot, tx.store.syncFile(tx.store.elsewhere())
}

// probe finds the volume of dir by trying renames, the only test that is
// portable and sees through bind mounts. On a new volume the probe becomes the
// scratch folder, beside dir if it can, so that dir itself can be replaced.
func (tx *Tx) probe(dir string) (string, error) {
	name := scratchPrefix + rand.Text()
	inside, beside := filepath.Join(dir, name), filepath.Join(filepath.Dir(dir), name)
	if err := tx.store.noteElsewhere(inside, beside); err != nil {
		return "", err
	}
	if err := tx.store.disk().MkdirAll(inside); err != nil {
		return "", err
	}
	for _, scratch := range tx.scratches {
		if tx.store.disk().Rename(inside, filepath.Join(scratch, name)) == nil {
			return scratch, nil
		}
	}
	scratch := inside
	if tx.store.disk().Rename(inside, beside) == nil {
		scratch = beside
	}
	tx.scratches = append(tx.scratches, scratch)
	return scratch, tx.store.syncFile(tx.store.elsewhere())
}

func (s Store) elsewhere() string { return filepath.Join(s.own(stagingFolder), elsewhereList) }

func (s Store) noteElsewhere(paths ...string) error {
	if err := s.disk().MkdirAll(s.own(stagingFolder)); err != nil {
		return err
	}
	var text []byte
	for _, path := range paths {
		text = strconv.AppendQuote(append(text, '\n'), path) // A full disk may have cut the line before.
	}
	return s.write(s.elsewhere(), os.O_APPEND, bytes.NewReader(text))
}

// clearStaging removes every scratch folder. The writer must have ended, and left no journal.
func (s Store) clearStaging() error {
	list, _ := os.ReadFile(s.elsewhere())
	var failures error
	for line := range strings.Lines(string(list)) {
		dir, err := strconv.Unquote(strings.TrimSpace(line))
		if err == nil && strings.HasPrefix(filepath.Base(dir), scratchPrefix) {
			failures = errors.Join(failures, s.disk().RemoveAll(dir))
		}
	}
	if s.writer != "" {
		return errors.Join(failures, s.disk().RemoveAll(s.own("")))
	}
	return errors.Join(failures, s.disk().RemoveAll(s.own(stagingFolder)))
}

// newName gives a path in a scratch folder that not even a stubborn leftover has.
func (tx *Tx) newName(scratch string) string {
	tx.names++
	return filepath.Join(scratch, tx.id+"-"+strconv.Itoa(tx.names))
}

func (s Store) copyTree(from, to string) error {
	return filepath.WalkDir(from, func(path string, entry fs.DirEntry, err error) error {
		if err != nil {
			return err
		}
		duplicate := to + strings.TrimPrefix(path, from)
		switch {
		case entry.IsDir():
			return s.disk().MkdirAll(duplicate)
		case isLink(path) && path != from:
			return s.copyLink(path, duplicate)
		case isDir(path):
			return s.copyTree(path+string(filepath.Separator), duplicate+string(filepath.Separator))
		}
		in, err := os.Open(path)
		if err != nil {
			return err
		}
		defer func() { _ = in.Close() }()
		return s.write(duplicate, os.O_EXCL, in)
	})
}

func (s Store) copyLink(from, to string) error {
	target, err := os.Readlink(from)
	if err != nil {
		return err
	}
	return s.disk().Symlink(target, to)
}

// within reports whether a clean path is dir or lies under it.
func within(dir, path string) bool {
	const separator = string(filepath.Separator)
	return strings.HasPrefix(path+separator, strings.TrimSuffix(dir, separator)+separator)
}
