package query

import (
	"path/filepath"

	"github.com/gulisql/gulisql/internal/engine/outside"
	"github.com/gulisql/gulisql/internal/store/format/text"
)

// readLines reads a file by its path, or by the last name of an added one.
func (c *Compiler) readLines(name string) ([]string, error) {
	path, err := outside.Locate(c.Meta.HDFS, name)
	if err != nil || c.Rehearses() {
		return nil, err
	}
	for _, added := range c.Resources.Files {
		if filepath.Base(added) == filepath.Clean(name) {
			path = added
		}
	}
	return text.Lines(path)
}
