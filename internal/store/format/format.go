// Package format is the seam between tables and the kinds of file that hold their rows.
//
// Each kind is a folder below this one, with one Format, and package table has the list of them. A format reads by
// giving its splits to Scan.Rows, and writes through an Encoder.
package format

import (
	"cmp"
	"context"
	"io"
	"strings"

	"github.com/gulisql/gulisql/catalog"
	"github.com/gulisql/gulisql/internal/compile/plan"
	"github.com/gulisql/gulisql/internal/hive/types"
	"github.com/gulisql/gulisql/internal/store/format/codec"
)

// Format is one kind of file.
type Format struct {
	// Name is as a sentence has it.
	Name string
	// Magic knows a file by its ends. It is nil for text, which is whatever is nothing else.
	Magic func(Ends) bool
	// Refusal, if set, is all that we do with such a file. It goes on from the file's name.
	Refusal string

	// StoredAs lists the values of STORED AS that mean this format.
	StoredAs []StoredAs
	// OtherClasses belong to the format, though no STORED AS stands for them.
	OtherClasses []string
	// Ending is that of every file that a table gets. Without one, a file keeps the name that it comes with.
	Ending string
	// UsesSerDe says that a file does not describe itself, and reads rightly only by its table's SerDe and properties.
	UsesSerDe bool
	// OwnSchema says that a table's columns are those of its Avro schema, in every partition.
	OwnSchema bool
	// ByName says that a table finds its columns in a file by their names, unless a property says otherwise.
	ByName bool
	// Transactional says that Hive updates and deletes rows, and so lets the columns only grow and widen.
	Transactional bool
	// Concatenates says that Hive merges small files.
	Concatenates bool
	// KeepsCase says that Hive shows the fields of structs with the letters that they were declared with.
	KeepsCase bool
	// ShiftsTimes says that readers move timestamps between zones, as their settings say.
	ShiftsTimes bool
	// NoUnions says that Hive stores no uniontype in it.
	NoUnions bool
	// DropsByCascade says that Hive drops a column of a partitioned table only from the partitions too.
	DropsByCascade bool
	// CodecKey is the property that names the compression, and HiveCodecs has the values that Hive can write.
	CodecKey   string
	HiveCodecs []string

	// Scan reads the first of the files, or as many as are alike, and says how many those are.
	// The relation has the table's columns, and then the place of the row's file among the files.
	// A format that has Columns adds a last one, a number that only this row has.
	// Text adds OffsetColumn.
	Scan func(context.Context, Scan) (rel plan.Rel, files int, err error)
	// Glance, if set, learns what Scan will want to know of a file, while Identify has that open.
	Glance func(file io.ReaderAt, size int64) any
	// Columns, if set, gives the columns that a file has, as a struct.
	Columns func(File) (types.Type, error)
	// Write refuses a layout that cannot be written.
	Write func(Layout) (Writing, error)
	// Check, if set, refuses a layout that cannot be read.
	Check func(Layout) error
	// Advise, if set, warns of a file that the table would take, but read as NULLs. It is "" if all is well.
	Advise func(layout Layout, table, path string) (string, error)
	// Misread, if set, says why a cluster would read other rows from a file than we do.
	Misread func(File, Layout) (Misreading, error)
	// Print, if set, writes a file that belongs to no table as lines of text.
	Print func(File, io.Writer) error
}

// Misreading is the zero value if a cluster reads a file as we do.
type Misreading struct {
	Why       string // goes on from the file's name
	Avoidable bool   // by a setting of the cluster's
}

// StoredAs is a value of STORED AS, with the classes that it stands for.
type StoredAs struct {
	Name, Alias          string
	SerDe, Input, Output string
}

// The packages of most of those classes, and the class behind ROW FORMAT DELIMITED.
const (
	SerDes         = "org.apache.hadoop.hive.serde2."
	HiveIO         = "org.apache.hadoop.hive.ql.io."
	DelimitedSerDe = SerDes + "lazy.LazySimpleSerDe"
)

// Clause is the STORED AS that makes a table of this format.
func (f *Format) Clause() string { return "STORED AS " + strings.ToUpper(f.StoredAs[0].Name) }

// Layout is what the catalog says of the files of a table or partition.
type Layout struct {
	Storage catalog.Storage
	// Declared is the format that the storage names, which an old Parquet file among the others may not have.
	Declared *Format
	// Properties are the table's, over the settings that act as such.
	Properties map[string]string
	Columns    []types.Column
	Habits     Habits
	// OnLoss, if set, hears of the first Loss in each new file, and may stop the write.
	OnLoss func(Loss) error
}

// Compresses reports whether new files of text, Avro, SequenceFile and RCFile are compressed.
func (l Layout) Compresses() bool {
	return strings.EqualFold(l.Properties["hive.exec.compress.output"], "true")
}

// OutputCodec is Hadoop's codec for those, or nil.
func (l Layout) OutputCodec() (*codec.Stream, error) {
	if !l.Compresses() {
		return nil, nil
	}
	return codec.OfClass(cmp.Or(l.Properties["mapreduce.output.fileoutputformat.compress.codec"], "DefaultCodec"))
}
