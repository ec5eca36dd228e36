package catalog

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"github.com/gulisql/gulisql/internal/hive/cores"
	"github.com/gulisql/gulisql/internal/store/inuse"
	"github.com/gulisql/gulisql/internal/store/listing"
)

// placedMark follows the name of a folder of the metadata, to list only what PlacedTables does.
const placedMark = "/*"

// PlacedTables lists, sorted, the tables of a database that may have a Location or partitions. The only folder of
// any other is the one with its name in the database's. This takes far less time than to describe them all.
func (s *Snapshot) PlacedTables(database string) ([]string, error) {
	return s.list(tablesPath(database) + placedMark)
}

// plainFiles has the descriptions that were found to name no folder, by their folder and name, as they were then.
type plainFiles struct {
	mutex sync.Mutex
	known map[[2]string]fs.FileInfo
}

// others lists, sorted, the other descriptions in a real folder, with a slash after each.
func (p *plainFiles) others(folder string) (names []byte, err error) {
	entries, err := listing.Unsorted(folder)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	}
	p.mutex.Lock()
	defer p.mutex.Unlock()
	entries = slices.DeleteFunc(entries, func(entry fs.DirEntry) bool { return path.Ext(entry.Name()) != extension })
	found, changed := make([]fs.FileInfo, len(entries)), make([]bool, len(entries))
	const share = 128 // of a thread
	cores.Each((len(entries)+share-1)/share, func(part int) {
		for i := part * share; i < min((part+1)*share, len(entries)); i++ {
			found[i], changed[i] = p.look(folder, entries[i].Name())
		}
	})
	var others []string
	for i, entry := range entries {
		if found[i] == nil {
			others = append(others, entry.Name()+"/")
		} else if changed[i] {
			p.known[[2]string{folder, entry.Name()}] = found[i]
		}
	}
	slices.Sort(others)
	return []byte(strings.Join(others, "")), err
}

// look gives nil unless the file is a description that names no folder.
func (p *plainFiles) look(folder, name string) (now fs.FileInfo, changed bool) {
	file := folder + string(filepath.Separator) + name
	now, err := os.Stat(file)
	if err != nil {
		return nil, false
	}
	then := p.known[[2]string{folder, name}]
	if then != nil && then.Size() == now.Size() && then.ModTime().Equal(now.ModTime()) && os.SameFile(then, now) {
		return now, false
	}
	if text, err := inuse.ReadFile(file); err != nil || !namesNoFolder(text) {
		return nil, false
	}
	return now, true
}

// namesNoFolder is false in case of doubt, as for a file that encode did not write.
func namesNoFolder(text []byte) bool {
	start := fmt.Appendf(nil, "{\n  \"version\": %d,", formatVersion)
	hasField := func(name string) bool { return bytes.Contains(text, []byte(`"`+name+`":`)) }
	return bytes.HasPrefix(text, start) && !hasField("location") && !hasField("locations") && !hasField("partitions")
}
