// Package serde reads and writes the files of Hive's text tables.
package serde

import (
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/gulisql/gulisql/catalog"
	"github.com/gulisql/gulisql/internal/hive/types"
	"github.com/gulisql/gulisql/internal/hive/value"
)

const (
	lazyClass    = "org.apache.hadoop.hive.serde2.lazy.LazySimpleSerDe"
	openCSVClass = "org.apache.hadoop.hive.serde2.OpenCSVSerde"
	regexClass   = "org.apache.hadoop.hive.serde2.RegexSerDe"
	jsonClass    = "org.apache.hive.hcatalog.data.JsonSerDe"
	multiClass   = "org.apache.hadoop.hive.contrib.serde2.MultiDelimitSerDe"
)

// A codec turns lines into rows and back. It is safe for concurrent use.
type codec interface {
	// decoder makes the parser of one file. wanted has a place for each column.
	decoder(wanted []bool) (decodeLine, error)
	appendRow(out []byte, row []any) ([]byte, error)
}

type decodeLine func(line string, row []any) error

var classes = map[string]func(properties, []types.Column) (codec, error){
	"":           newLazy,
	lazyClass:    newLazy,
	multiClass:   newContribMultiDelimit,
	openCSVClass: newOpenCSV,
	jsonClass:    newHiveJSON,
	regexClass:   newRegex,

	"org.apache.hadoop.hive.contrib.serde2.RegexSerDe": newContribRegex,
	"org.apache.hadoop.hive.serde2.MultiDelimitSerDe":  newMultiDelimit,
	"org.apache.hadoop.hive.serde2.JsonSerDe":          newHiveJSON,
	"org.openx.data.jsonserde.JsonSerDe":               newOpenxJSON,
}

// Known reports whether class is a SerDe of text tables that New takes.
func Known(class string) bool { return classes[class] != nil }

// AllStrings reports whether the SerDe makes every column a string, whatever was declared.
func AllStrings(class string) bool { return class == openCSVClass }

// Format is the row format of one table or partition. It is safe for concurrent use.
type Format struct {
	codec   codec
	columns []types.Column
	charset charset
	// ignoresEncoding says that the table names one, which Hive's other SerDes do not heed.
	ignoresEncoding bool
	header, footer  int
	// recordDelimiter, if set, ends a row that is read, and lineEnd one that is written.
	recordDelimiter string
	lineEnd         byte
}

// New checks a table's SerDe and its properties. As in Hive, the table's properties override the SerDe's.
func New(storage catalog.Storage, tableProperties map[string]string, columns []types.Column) (*Format, error) {
	if !Known(storage.SerDe) {
		return nil, fmt.Errorf("the SerDe %s is not supported; use ROW FORMAT DELIMITED, "+
			"OpenCSVSerde, RegexSerDe, JsonSerDe or MultiDelimitSerDe", storage.SerDe)
	}
	p := properties{}
	maps.Copy(p, storage.SerDeProperties)
	maps.Copy(p, tableProperties)
	for _, key := range []string{"mapreduce.input.linerecordreader.line.maxlength", "mapred.linerecordreader.maxlength"} {
		if limit, err := p.count(key); err != nil || 0 < limit && limit < maxLine {
			return nil, fmt.Errorf("%s is not supported; remove it, and leave out long lines with WHERE", key)
		}
	}
	f := &Format{columns: columns, recordDelimiter: p[recordDelimiterKey], lineEnd: delimiterByte(p["line.delim"], '\n')}
	var err error
	if f.codec, err = classes[storage.SerDe](p, columns); err != nil {
		return nil, err
	}
	if f.header, err = p.count("skip.header.line.count"); err != nil {
		return nil, err
	}
	if f.footer, err = p.count("skip.footer.line.count"); err != nil {
		return nil, err
	}
	if _, delimited := f.codec.(*lazy); delimited {
		if f.charset, err = findCharset(p["serialization.encoding"]); err != nil {
			return nil, err
		}
	} else if named, err := findCharset(p["serialization.encoding"]); err != nil || named.encoding != nil {
		f.ignoresEncoding = true
	}
	return f, nil
}

// CheckWritable refuses a SerDe that only reads, and a table that could not read its own rows.
func (f *Format) CheckWritable() error {
	if _, ok := f.codec.(*regexLines); ok {
		return errReadOnly
	}
	return f.checkLineEnd()
}

// AppendRow appends a row and its line end, in the table's encoding.
func (f *Format) AppendRow(out []byte, row []any) ([]byte, error) {
	if _, delimited := f.codec.(*lazy); !delimited || f.charset.encoding != nil {
		if i := slices.IndexFunc(row, value.HasStrayBytes); i >= 0 {
			return out, fmt.Errorf("column %s holds %w, which the format of the target cannot store", f.columns[i].Name, value.ErrStrayBytes)
		}
	}
	longer, err := f.codec.appendRow(out, row)
	if err != nil {
		return out, err
	}
	if len(longer)-len(out) > maxLine {
		return out, fmt.Errorf("a row is %w; store the table as Parquet", errLongLine)
	}
	return append(f.charset.encodeTail(longer, len(out)), f.lineEnd), nil
}

type properties map[string]string

// first is the value of the first key that is set.
func (p properties) first(keys ...string) (string, bool) {
	for _, key := range keys {
		if text, ok := p[key]; ok {
			return text, true
		}
	}
	return "", false
}

func (p properties) flag(key string) bool { return strings.EqualFold(p[key], "true") }

func (p properties) count(key string) (int, error) {
	text, ok := p[key]
	if !ok {
		return 0, nil
	}
	n, err := strconv.ParseInt(text, 10, 32)
	if err != nil {
		return 0, fmt.Errorf("%s is %q, and must be a whole number", key, text)
	}
	return max(0, int(n)), nil
}
