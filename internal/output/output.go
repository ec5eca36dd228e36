// Package output writes results for people and for programs, one small writer for each format.
package output

import (
	"fmt"
	"io"
	"strings"

	"github.com/gulisql/gulisql/internal/value"
)

// Format names a way to write rows.
type Format string

// The formats.
const (
	Hive  Format = "hive"
	Table Format = "table"
	CSV   Format = "csv"
	TSV   Format = "tsv"
	JSONL Format = "jsonl"
)

// Formats lists the names that New takes.
var Formats = []string{string(Hive), string(Table), string(CSV), string(TSV), string(JSONL)}

// Writer prints results as they come.
type Writer interface {
	value.Sink
	// Flush prints the rows of a result that failed before its End.
	Flush() error
}

// New returns a writer of the format.
func New(format Format, w io.Writer) (Writer, error) {
	switch format {
	case Hive:
		return newLines(w, hiveLines), nil
	case Table:
		return newTable(w), nil
	case CSV:
		return newLines(w, CSVLines), nil
	case TSV:
		return newLines(w, TSVLines), nil
	case JSONL:
		return newLines(w, JSONLines), nil
	}
	return nil, fmt.Errorf("unknown format %q; the formats are %s", format, strings.Join(Formats, ", "))
}
