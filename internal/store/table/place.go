package table

import (
	"fmt"
	"os"
	"path/filepath"
	"strconv"
	"strings"

	"github.com/gulisql/gulisql/internal/store/inuse"
	"github.com/gulisql/gulisql/internal/store/listing"
)

// Mover changes folders: a transaction does so when it commits, and AtOnce now.
type Mover interface {
	Move(from, to string) error
	Remove(path string) error
}

// AtOnce is the Mover for folders that nobody else sees yet.
type AtOnce struct{}

// Move moves a file, and makes the folders that it needs.
func (AtOnce) Move(from, to string) error {
	if err := os.MkdirAll(filepath.Dir(to), 0o777); err != nil {
		return err
	}
	return inuse.Rename(from, to)
}

func (AtOnce) Remove(path string) error { return os.RemoveAll(path) }

// Arrival is a file on its way into a folder, and the name that it would like there.
type Arrival struct{ Path, Name string }

// Placer moves one statement's files into folders. It has, for each folder, the names that will be in it.
type Placer map[string]map[string]bool

// Look reads a folder's names, as Place does on its first visit, which then removes nothing.
// It reports whether the folder is sure to hold only files.
func (p Placer) Look(folder string) (flat bool) {
	entries, err := listing.Unsorted(folder) // the move reports what matters
	names := make(map[string]bool, len(entries))
	p[folder], flat = names, err == nil
	for _, entry := range entries {
		names[strings.ToLower(entry.Name())], flat = true, flat && entry.Type().IsRegular()
	}
	return flat
}

// Place removes the old files from a folder, and moves the arrivals in, under names that are free.
// An old file may lie in a subfolder, which then goes whole, and it may be one of the arrivals.
func (p Placer) Place(mover Mover, folder string, old []string, arrivals []Arrival) error {
	if p[folder] == nil {
		p.Look(folder)
		if err := p.remove(mover, folder, old, arrivals); err != nil {
			return err
		}
	}
	for _, file := range arrivals {
		if filepath.Dir(file.Path) == folder && filepath.Base(file.Path) == file.Name {
			continue // LOAD of a file that lies there already
		}
		if err := mover.Move(file.Path, filepath.Join(folder, FreeName(file.Name, p[folder]))); err != nil {
			return err
		}
	}
	return nil
}

func (p Placer) remove(mover Mover, folder string, old []string, arrivals []Arrival) error {
	arriving, sources := map[string]bool{}, map[string]bool{}
	for _, file := range arrivals {
		arriving[file.Path], sources[EntryOf(folder, file.Path)] = true, true
	}
	for _, path := range old {
		// A subfolder stays if LOAD takes a file out of it.
		if entry := EntryOf(folder, path); !sources[entry] {
			path = entry
			delete(p[folder], strings.ToLower(filepath.Base(entry)))
		} else if arriving[path] {
			continue
		}
		if err := mover.Remove(path); err != nil {
			return err
		}
	}
	return nil
}

// EntryOf returns the entry of a folder that is the file, or that has it somewhere below.
func EntryOf(folder, file string) string {
	folder = filepath.Clean(folder)
	for parent := filepath.Dir(file); parent != folder && parent != file; parent = filepath.Dir(file) {
		file = parent
	}
	return file
}

// FreeName returns name, or Hive's name_copy_N if that is taken, and marks it as taken.
func FreeName(name string, taken map[string]bool) string {
	stem, ending, _ := strings.Cut(name, ".")
	if ending != "" {
		ending = "." + ending
	}
	key, copies := []byte(strings.ToLower(name)), int64(0)
	for start, end := strings.ToLower(stem)+"_copy_", strings.ToLower(ending); taken[string(key)]; {
		copies++
		key = append(strconv.AppendInt(append(key[:0], start...), copies, 10), end...)
	}
	if taken[string(key)] = true; copies == 0 {
		return name
	}
	return fmt.Sprintf("%s_copy_%d%s", stem, copies, ending)
}
