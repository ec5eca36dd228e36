// Package listing reads folders that may have thousands of entries, and are read for each statement.
package listing

import (
	"io/fs"
	"os"
)

// Unsorted is os.ReadDir without the sorting, which takes a third of its time.
func Unsorted(folder string) ([]fs.DirEntry, error) {
	dir, err := os.Open(folder + string(os.PathSeparator) + ".") // so that a named pipe is refused, and not waited for
	if err != nil {
		return nil, err
	}
	defer func() { _ = dir.Close() }()
	return dir.ReadDir(-1)
}
