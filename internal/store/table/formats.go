package table

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/gulisql/gulisql/catalog"
	"github.com/gulisql/gulisql/internal/store/format"
	"github.com/gulisql/gulisql/internal/store/format/parquet"
	"github.com/gulisql/gulisql/internal/store/format/text"
)

// formats lists the kinds of file that tables hold. Text comes last, as it has no magic bytes.
var formats = []*format.Format{parquet.Format, text.Format}

// FormatOf is the format in which a table of this storage gets new files.
func FormatOf(s catalog.Storage) *format.Format {
	for _, f := range formats {
		if slices.Contains(f.StoredAs, s.Format) {
			return f
		}
	}
	return parquet.Format
}

// HasStandIn reports whether a table gets files of another format than it declares.
func HasStandIn(s catalog.Storage) bool { return !slices.Contains(FormatOf(s).StoredAs, s.Format) }

// Identify tells a file's format by its bytes, and refuses one that a table of this storage may not hold.
// Hadoop leaves files without a byte in tables of any format. The error goes on from the file's name.
func Identify(path string, s catalog.Storage) (f *format.Format, size int64, err error) {
	own := FormatOf(s)
	switch f, size, err = format.Identify(path, formats); {
	case err != nil:
		return nil, 0, fmt.Errorf("cannot be read: %w", err)
	case size == 0:
		return own, 0, nil
	case f == own || slices.Contains(f.StandsInFor, s.Format):
		return f, size, nil
	case f.Refusal != "":
		return nil, 0, errors.New(f.Refusal)
	}
	declared := strings.ToUpper(s.Format)
	if own == text.Format {
		declared = own.Name
	}
	remedy := "use a table that is STORED AS " + strings.ToUpper(f.StoredAs[0])
	if f == text.Format {
		remedy = "load it into a text table, and INSERT from that one"
	}
	return nil, 0, fmt.Errorf("is %s, and the table is stored as %s; %s", f.Name, declared, remedy)
}

// LayoutOf resolves what the catalog says of the files of a table or partition.
func LayoutOf(s catalog.Storage, properties map[string]string, columns []catalog.Column) (format.Layout, error) {
	resolved, err := Columns(columns)
	return format.Layout{Storage: s, Properties: properties, Columns: resolved}, err
}
