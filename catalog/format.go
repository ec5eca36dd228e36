package catalog

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"path"
	"strings"

	"github.com/gulisql/gulisql/internal/hive/hivepath"
)

// A version rises when an older gulisql would misread or damage the warehouse.
const (
	// formatVersion is that of the descriptions of databases and tables.
	formatVersion = 1
	// warehouseVersion is that of formatPath. Programs of version 1 see only locks on the whole warehouse, and one journal.
	warehouseVersion = 2
)

// Metadata files are named by slash paths within the metadata folder.
const (
	formatPath    = "warehouse.json"
	databasesPath = "databases"
	extension     = ".json"
)

func databasePath(name string) string   { return path.Join(databasesPath, fileName(name)+extension) }
func tablesPath(database string) string { return path.Join("tables", fileName(database)) }

func tablePath(database, name string) string {
	return path.Join(tablesPath(database), fileName(name)+extension)
}

func fileName(name string) string { return hivepath.EscapeName(strings.ToLower(name)) }

type header struct {
	Version int `json:"version"`
}

func (h header) version() int { return h.Version }

type formatFile struct {
	header
	// Spelling is fixed by the first write, so that partitions are found on any system.
	Spelling hivepath.Spelling `json:"windowsNames"`
}

type databaseFile struct {
	header
	Database
}

func encode(file any) ([]byte, error) {
	var text bytes.Buffer
	encoder := json.NewEncoder(&text)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent("", "  ")
	if err := encoder.Encode(file); err != nil {
		return nil, err
	}
	// The encoder writes this escape only in place of a byte that it has lost.
	if strings.Contains(strings.ReplaceAll(text.String(), `\\`, ""), `\ufffd`) {
		return nil, errors.New("a name, partition value, comment or property is not UTF-8")
	}
	return text.Bytes(), nil
}

func decode(name string, text []byte, file interface{ version() int }) error {
	err, newest := json.Unmarshal(text, file), formatVersion
	if _, ok := file.(*formatFile); ok {
		newest = warehouseVersion
	}
	switch {
	case file.version() > newest:
		return fmt.Errorf("%s has format version %d, and this gulisql reads up to %d; upgrade gulisql",
			name, file.version(), newest)
	case err != nil:
		return &DamagedError{File: name, Err: err}
	case file.version() < 1:
		return &DamagedError{File: name, Err: errors.New("it has no format version")}
	}
	return nil
}
