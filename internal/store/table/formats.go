package table

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"os"
	"slices"
	"strings"

	"github.com/gulisql/gulisql/catalog"
	"github.com/gulisql/gulisql/internal/compile/sqlerr"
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

// named finds a value of STORED AS.
func named(name string) (*format.Format, format.StoredAs) {
	for _, f := range formats {
		for _, as := range f.StoredAs {
			if name == as.Name || name == as.Alias && name != "" {
				return f, as
			}
		}
	}
	return nil, format.StoredAs{}
}

// FormatName returns the name under which the catalog keeps a value of STORED AS, and refuses an unknown one.
func FormatName(written string) (string, error) {
	if f, as := named(written); f != nil {
		return as.Name, nil
	}
	var names []string
	for _, f := range formats {
		for _, as := range f.StoredAs {
			names = append(names, as.Name)
		}
	}
	slices.Sort(names)
	return "", sqlerr.New(sqlerr.Invalid, "there is no file format %s", written).
		WithHint("choose from %s", strings.Join(names, ", "))
}

// FormatOf is the format in which a table of this storage gets new files. Nothing is true of an unknown one,
// and LayoutOf, through which every read and write goes, refuses it.
func FormatOf(s catalog.Storage) *format.Format {
	if s.Format == "" {
		return parquet.Format // as package catalog promises
	} else if f, _ := named(s.Format); f != nil {
		return f
	}
	return &format.Format{Name: s.Format, StoredAs: []format.StoredAs{{Name: s.Format}}}
}

// FormatOfClass gives the format that a SerDe, an InputFormat or an OutputFormat belongs to, or nil.
func FormatOfClass(class string) *format.Format {
	if text.Known(class) {
		return text.Format
	}
	standsFor := func(as format.StoredAs) bool { return class == as.SerDe || class == as.Input || class == as.Output }
	for _, f := range formats {
		if slices.ContainsFunc(f.StoredAs, standsFor) || slices.Contains(f.OtherClasses, class) {
			return f
		}
	}
	return nil
}

// WithClasses fills in the class names that a storage leaves to its format.
func WithClasses(s catalog.Storage) catalog.Storage {
	_, as := named(s.Format)
	s.SerDe = cmp.Or(s.SerDe, as.SerDe)
	s.InputFormat = cmp.Or(s.InputFormat, as.Input)
	s.OutputFormat = cmp.Or(s.OutputFormat, as.Output)
	return s
}

// HasManifests reports whether the files of a storage only list the paths of those that have the rows.
func HasManifests(s catalog.Storage) bool { return s.InputFormat == text.ManifestClass }

// checkKnown gives a plain error, to which its callers add the name of a file.
func checkKnown(s catalog.Storage) error {
	if _, err := FormatName(s.Format); err != nil && s.Format != "" {
		return errors.New(err.Error())
	}
	return nil
}

// Identify tells a file's format by its bytes, and refuses one that a table of this storage may not hold.
// Hadoop leaves files without a byte in tables of any format. The error goes on from the file's name.
// A table of any binary format may hold Parquet already, which is what format version 1 gave it.
func Identify(file *format.File, s catalog.Storage, arrives bool) (f *format.Format, err error) {
	if err := checkKnown(s); err != nil {
		return nil, fmt.Errorf("cannot be read: %w", err)
	}
	own := FormatOf(s)
	switch f, err = format.Identify(file, formats); {
	case err != nil:
		return nil, fmt.Errorf("cannot be read: %w", err)
	case file.Size == 0:
		return own, nil
	case f == own || f == parquet.Format && own != text.Format && !arrives:
		return f, nil
	case f.Refusal != "":
		return nil, errors.New(f.Refusal)
	}
	declared := strings.ToUpper(s.Format)
	if own == text.Format {
		declared = own.Name
	}
	remedy := "load it into a table that is " + f.Clause() + ", and INSERT from that one"
	if f == text.Format {
		remedy = "load it into a text table, and INSERT from that one"
	}
	return nil, fmt.Errorf("is %s, and the table is stored as %s; %s", f.Name, declared, remedy)
}

// FormatOfFile tells the format of a file that belongs to no table by its bytes. It may be one with a Refusal.
func FormatOfFile(path string) (*format.Format, error) {
	return format.Identify(&format.File{Path: path}, formats)
}

// Print writes a file as text: without its compression, or with a line for each row of a binary format.
func Print(path, name string, out io.Writer) error {
	printed := format.File{Path: path, Name: name}
	f, err := format.Identify(&printed, formats)
	if err != nil {
		return err
	} else if f.Print != nil {
		return f.Print(printed, out)
	} else if f != text.Format && f.Refusal == "" {
		return fmt.Errorf("it is %s; read it through a table that is %s", f.Name, f.Clause())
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
	layout := format.Layout{Storage: s, Declared: FormatOf(s), Properties: properties, Columns: resolved}
	return layout, cmp.Or(err, checkKnown(s))
}
