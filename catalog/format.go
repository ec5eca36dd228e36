package catalog

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"path"
	"reflect"
	"slices"
	"strings"

	"github.com/gulisql/gulisql/internal/hivepath"
)

// formatVersion rises when an older gulisql would misread or damage the metadata.
const formatVersion = 1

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

// tableFile holds each distinct layout once, since thousands of partitions share a few.
type tableFile struct {
	header
	Table
	Layouts []layout         `json:"layouts,omitempty"`
	Entries []partitionEntry `json:"partitions,omitempty"`
}

type layout struct {
	Columns []Column `json:"columns"`
	Storage Storage  `json:"storage"`
}

type partitionEntry struct {
	Values   []string `json:"values"`
	Layout   int      `json:"layout,omitempty"`
	Location string   `json:"location,omitempty"`
}

func encodeTable(t Table) ([]byte, error) {
	file := tableFile{header: header{formatVersion}, Table: t}
	var lines [][]byte
	for _, p := range t.Partitions {
		own := layout{p.Columns, p.Storage}
		i := slices.IndexFunc(file.Layouts, own.equal)
		if i < 0 {
			i, file.Layouts = len(file.Layouts), append(file.Layouts, own)
		}
		line, err := marshal(partitionEntry{p.Values, i, p.Location}, "")
		if err != nil {
			return nil, err
		}
		lines = append(lines, bytes.TrimSpace(line))
	}
	text, err := encode(file)
	if err != nil || len(lines) == 0 {
		return text, err
	}
	// One partition a line is easier on the eye, and quicker to parse, than five.
	return fmt.Appendf(bytes.TrimSuffix(text, []byte("\n}\n")),
		",\n  \"partitions\": [\n    %s\n  ]\n}\n", bytes.Join(lines, []byte(",\n    "))), nil
}

func (l layout) equal(other layout) bool {
	return slices.Equal(l.Columns, other.Columns) && reflect.DeepEqual(l.Storage, other.Storage)
}

func (f tableFile) table() (*Table, error) {
	t := f.Table
	t.Partitions = slices.Grow(t.Partitions, len(f.Entries))
	for _, entry := range f.Entries {
		if entry.Layout < 0 || entry.Layout >= len(f.Layouts) || len(entry.Values) != len(t.PartitionKeys) {
			return nil, fmt.Errorf("partition %q does not fit the table", entry.Values)
		}
		l := f.Layouts[entry.Layout]
		t.Partitions = append(t.Partitions, Partition{entry.Values, entry.Location, slices.Clip(l.Columns), l.Storage})
	}
	return &t, nil
}

func encode(file any) ([]byte, error) { return marshal(file, "  ") }

func marshal(value any, indent string) ([]byte, error) {
	var text bytes.Buffer
	encoder := json.NewEncoder(&text)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent("", indent)
	if err := encoder.Encode(value); err != nil {
		return nil, err
	}
	// The encoder writes this escape only in place of a byte that it has lost.
	if strings.Contains(strings.ReplaceAll(text.String(), `\\`, ""), `\ufffd`) {
		return nil, errors.New("a name, partition value, comment or property is not UTF-8")
	}
	return text.Bytes(), nil
}

func decode(name string, text []byte, file interface{ version() int }) error {
	err := json.Unmarshal(text, file)
	switch {
	case file.version() > formatVersion:
		return fmt.Errorf("%s has format version %d, and this gulisql reads up to %d; upgrade gulisql",
			name, file.version(), formatVersion)
	case err != nil:
		return fmt.Errorf("%s is damaged: %w", name, err)
	case file.version() < 1:
		return fmt.Errorf("%s is damaged: it has no format version", name)
	}
	return nil
}
