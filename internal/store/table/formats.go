package table

import (
	"errors"
	"fmt"
	"io"
	"os"
	"slices"
	"strings"

	"github.com/gulisql/gulisql/catalog"
	"github.com/gulisql/gulisql/internal/store/format"
	"github.com/gulisql/gulisql/internal/store/format/avro"
	"github.com/gulisql/gulisql/internal/store/format/codec"
	"github.com/gulisql/gulisql/internal/store/format/hadoop"
	"github.com/gulisql/gulisql/internal/store/format/orc"
	"github.com/gulisql/gulisql/internal/store/format/parquet"
	"github.com/gulisql/gulisql/internal/store/format/text"
)

// formats lists the kinds of file that tables hold. Text comes last, as it has no magic bytes.
var formats = []*format.Format{parquet.Format, orc.Format, avro.Format, hadoop.RCFile, hadoop.SequenceFile, text.Format}

// FormatOf is the format in which a table of this storage gets new files.
func FormatOf(s catalog.Storage) *format.Format {
	for _, f := range formats {
		if slices.Contains(f.StoredAs, s.Format) {
			return f
		}
	}
	return parquet.Format
}

// Identify tells a file's format by its bytes, and refuses one that a table of this storage may not hold.
// Hadoop leaves files without a byte in tables of any format. The error goes on from the file's name.
// A table of any binary format may hold Parquet already, which is what format version 1 gave it.
func Identify(path string, s catalog.Storage, arrives bool) (f *format.Format, size int64, err error) {
	own := FormatOf(s)
	switch f, size, err = format.Identify(path, formats); {
	case err != nil:
		return nil, 0, fmt.Errorf("cannot be read: %w", err)
	case size == 0:
		return own, 0, nil
	case f == own || f == parquet.Format && own != text.Format && !arrives:
		return f, size, nil
	case f.Refusal != "":
		return nil, 0, errors.New(f.Refusal)
	}
	declared := strings.ToUpper(s.Format)
	if own == text.Format {
		declared = own.Name
	}
	remedy := "load it into a table that is STORED AS " + strings.ToUpper(f.StoredAs[0]) + ", and INSERT from that one"
	if f == text.Format {
		remedy = "load it into a text table, and INSERT from that one"
	}
	return nil, 0, fmt.Errorf("is %s, and the table is stored as %s; %s", f.Name, declared, remedy)
}

// Print writes a file as text: without its compression, or with a line for each row of a binary format.
func Print(path, name string, out io.Writer) error {
	f, size, err := format.Identify(path, formats)
	if err != nil {
		return err
	} else if f.Print != nil {
		return f.Print(format.File{Path: path, Name: name, Size: size}, out)
	} else if f != text.Format && f.Refusal == "" {
		return fmt.Errorf("it is %s; read it through a table that is STORED AS %s", f.Name, strings.ToUpper(f.StoredAs[0]))
	}
	file, err := os.Open(path)
	if err != nil {
		return err
	}
	defer func() { _ = file.Close() }()
	content, err := codec.OfFile(path).Open(file)
	if err == nil {
		_, err = io.Copy(out, content)
	}
	return err
}

// LayoutOf resolves what the catalog says of the files of a table or partition.
func LayoutOf(s catalog.Storage, properties map[string]string, columns []catalog.Column) (format.Layout, error) {
	resolved, err := Columns(columns)
	return format.Layout{Storage: s, Properties: properties, Columns: resolved}, err
}
