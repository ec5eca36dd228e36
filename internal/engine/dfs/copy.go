package dfs

import (
	"cmp"
	"crypto/rand"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"

	"github.com/gulisql/gulisql/internal/hive/hivepath"
	"github.com/gulisql/gulisql/internal/store/commit"
	"github.com/gulisql/gulisql/internal/store/inuse"
)

// aborted is a failure while bytes were being copied. It stops the command, so that a full disk
// never leaves half of a folder in a table.
type aborted struct{ error }

func (a aborted) Unwrap() error { return a.error }

func cp(c *call) error  { return c.transfer(false, false, c.copy) }
func get(c *call) error { return c.transfer(false, true, c.copy) }

func put(c *call) error {
	if len(c.operands) != 2 || c.operands[0] != "-" {
		return c.transfer(true, false, c.copy)
	}
	to, err := c.target(c.operands[1], false)
	if err != nil {
		return err
	}
	if to.isFolder || to.exists && !c.flags["f"] {
		return pathError(to.name, fileExists)
	}
	return c.create(to, nil, c.sendStdin)
}

func moveFromLocal(c *call) error {
	return c.transfer(true, false, func(from, to *entry) error {
		before := len(c.failures)
		if err := c.copy(from, to); err != nil || len(c.failures) > before {
			return err
		}
		if err := c.remove(from); err != nil {
			return aborted{err}
		}
		return nil
	})
}

// transfer pairs each source with its place in the last operand, or in the current folder if there is one operand.
func (c *call) transfer(fromLocal, toLocal bool, work func(from, to *entry) error) error {
	sources, name := c.operands, "."
	if last := len(sources) - 1; last > 0 {
		sources, name = sources[:last], sources[last]
	}
	target, err := c.target(name, toLocal)
	if err != nil {
		return err
	}
	found := c.matches(sources, fromLocal)
	if !target.isFolder && (len(found) > 1 || strings.HasSuffix(name, "/")) {
		if target.exists {
			return pathError(name, isNotAFolder)
		}
		return pathError(name, noSuchFile)
	}
	taken := map[string]bool{}
	for _, from := range found {
		to, err := c.placeIn(target, from)
		if err == nil && taken[to.real] {
			err = pathError(to.name, fileExists)
		} else if err == nil {
			taken[to.real], err = true, work(from, to)
		}
		if errors.As(err, new(aborted)) {
			return err
		}
		c.fail(err)
	}
	return nil
}

// target finds where to write: the one match of a pattern, or a free name in a folder that exists.
func (c *call) target(name string, local bool) (*entry, error) {
	switch found, err := c.glob(name, local); {
	case err != nil:
		return nil, err
	case len(found) > 1:
		return nil, pathError(name, "Too many matches")
	case len(found) == 1:
		return found[0], nil
	}
	e, err := c.lookUp(name, local)
	if err != nil || e.exists {
		return e, err
	}
	above, err := c.above(e)
	if err == nil && !above.isFolder {
		err = pathError(name, noSuchFile)
	}
	return e, err
}

func (c *call) placeIn(target, from *entry) (to *entry, err error) {
	if to = target; target.isFolder {
		if to, err = c.child(target, from.base()); err != nil {
			return nil, err
		}
	}
	switch {
	case os.SameFile(from.info, to.info):
		return nil, fmt.Errorf("`%s' to `%s': are identical", from.name, to.name)
	case from.isFolder && holds(from, to):
		return nil, fmt.Errorf("`%s' to `%s': is a subdirectory of itself", from.name, to.name)
	}
	return to, nil
}

// copy copies a file, or merges a folder into another.
func (c *call) copy(from, to *entry) error {
	switch {
	case from.isFolder && to.exists && !to.isFolder:
		return pathError(to.name, isNotAFolder)
	case from.isFolder:
		return c.copyFolder(from, to)
	case to.isFolder:
		return pathError(to.name, isAFolder)
	case to.exists && !c.flags["f"]:
		return pathError(to.name, fileExists)
	}
	return c.create(to, from, func(w io.Writer) error { return c.send(w, from, whole) })
}

func (c *call) copyFolder(from, to *entry) (err error) {
	if c.tx != nil {
		err = c.tx.MakeFolder(to.real)
	} else {
		err = c.makeRealFolder(to.real)
	}
	if err != nil {
		return aborted{err}
	}
	for _, child := range c.inside(from) {
		place, err := c.child(to, child.base())
		if err == nil {
			err = c.copy(child, place)
		}
		if errors.As(err, new(aborted)) {
			return err
		}
		c.fail(err)
	}
	return nil
}

func (c *call) makeRealFolder(path string) error {
	if _, err := c.hdfs.LocalToWrite(path); err != nil {
		return err
	}
	return os.MkdirAll(path, 0o777)
}

// create writes a file out of sight, and then puts it in the place of to. With -p it takes the time of original.
func (c *call) create(to, original *entry, fill func(io.Writer) error) (err error) {
	defer func() {
		if err != nil {
			err = aborted{err}
		}
	}()
	folder := filepath.Dir(to.real)
	if c.tx != nil {
		folder, err = c.tx.Stage(to.real)
	} else {
		_, err = c.hdfs.LocalToWrite(to.real)
	}
	if err != nil {
		return err
	}
	hidden := filepath.Join(folder, hivepath.MetadataFolder+"-copying-"+rand.Text()[:8])
	err = writeFile(hidden, fill)
	if err == nil && original != nil && c.flags["p"] {
		err = os.Chtimes(hidden, original.modified(), original.modified())
	}
	if err == nil {
		err = c.replace(to, hidden)
	}
	if err != nil {
		_ = os.Remove(hidden)
	}
	return err
}

func (c *call) replace(target *entry, with string) error {
	if c.tx != nil {
		if err := c.tx.Remove(target.real); err != nil {
			return err
		}
		return c.tx.Move(with, target.real)
	}
	if target.exists { // a power cut must leave the old file or the new one
		if err := commit.SyncTree(with); err != nil {
			return err
		}
	}
	return inuse.Rename(with, target.real)
}

func writeFile(name string, fill func(io.Writer) error) error {
	file, err := os.Create(name)
	if err != nil {
		return err
	}
	return cmp.Or(fill(file), file.Close())
}

func getmerge(c *call) error {
	last := len(c.operands) - 1
	to, err := c.lookUp(c.operands[last], true)
	if err != nil {
		return err
	}
	if to.isFolder {
		return pathError(to.name, isAFolder)
	}
	var files []*entry
	for _, match := range c.matches(c.operands[:last], false) {
		if files = append(files, match); match.isFolder {
			files = append(files, c.inside(match)...)
		}
	}
	if len(c.failures) > 0 {
		return nil
	}
	if err := c.makeRealFolder(filepath.Dir(to.real)); err != nil {
		return err
	}
	return c.create(to, nil, func(w io.Writer) error { return c.concatenate(w, files) })
}

func (c *call) concatenate(w io.Writer, files []*entry) error {
	for _, e := range files {
		if e.isFolder || e.size() == 0 && c.flags["skip-empty-file"] {
			continue
		}
		err := c.send(w, e, whole)
		if err == nil && c.flags["nl"] {
			_, err = io.WriteString(w, "\n")
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// appendToFile writes a longer copy, since a reader or a crash must not see half of the addition.
func appendToFile(c *call) error {
	last := len(c.operands) - 1
	to, err := c.target(c.operands[last], false)
	if err != nil {
		return err
	}
	var parts []*entry
	fromStdin := last == 1 && c.operands[0] == "-"
	if !fromStdin {
		parts = c.matches(c.operands[:last], true)
	}
	if to.exists {
		parts = append([]*entry{to}, parts...)
	}
	if len(c.failures) > 0 {
		return nil
	}
	return c.create(to, nil, func(w io.Writer) error {
		for _, part := range parts {
			if err := c.send(w, part, whole); err != nil {
				return err
			}
		}
		if fromStdin {
			return c.sendStdin(w)
		}
		return nil
	})
}

func (c *call) sendStdin(w io.Writer) error {
	if c.stdin == nil {
		return errors.New("there is no standard input here; name a file")
	}
	_, err := io.Copy(w, interruptible{c, c.stdin})
	return err
}
