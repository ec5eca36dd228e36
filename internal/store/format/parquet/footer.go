package parquet

import (
	"encoding/binary"
	"fmt"
	"io"
	"os"
	"strings"
	"sync/atomic"
	"time"

	"github.com/apache/arrow-go/v18/parquet"
	"github.com/apache/arrow-go/v18/parquet/compress"
	"github.com/apache/arrow-go/v18/parquet/file"
	"github.com/apache/arrow-go/v18/parquet/metadata"

	"github.com/gulisql/gulisql/internal/hive/javatime"
	"github.com/gulisql/gulisql/internal/hive/types"
	"github.com/gulisql/gulisql/internal/store/format"
	"github.com/gulisql/gulisql/internal/store/format/wire"
)

// footer is what a scan needs to know of a file.
type footer struct {
	row     *node    // a struct of its columns
	spelled []string // their names, with capitals
	rows    int64
	groups  int
	// inGo says that DuckDB cannot read the file, or not rightly.
	inGo       bool
	notForHive bool
	// zoneless says that it has INT96 timestamps, and that readers disagree on their zone.
	zoneless bool
	// key is the same for files that one scan can read.
	key string
	// byValues says that the file's values or statistics had a say in inGo.
	byValues bool
}

// footerReader gives a file the footer of the last one that it has read in full, if their outlines are alike.
func footerReader(s format.Scan) func(format.File) (footer, error) {
	type model struct {
		outline
		footer
	}
	var last atomic.Pointer[model]
	return func(f format.File) (footer, error) {
		o, glanced := f.Glanced.(outline)
		if known := last.Load(); known != nil && o.likeness == known.likeness {
			about := known.footer
			about.rows, about.groups = o.rows, o.groups
			return about, nil
		}
		about, err := readFooter(f, s.Layout, s.Zone)
		if err == nil && glanced && !about.byValues {
			last.Store(&model{o, about})
		}
		return about, err
	}
}

// withReader shields work from the library, which panics on some damaged files.
func withReader(f format.File, work func(*file.Reader)) error {
	registerCodecs()
	return f.Read(func(open *os.File) {
		defer wire.BlameFile()
		reader, err := file.NewParquetReader(io.NewSectionReader(open, 0, f.Size))
		if err != nil {
			wire.Damaged("its footer")
		}
		work(reader)
	})
}

func readFooter(f format.File, layout format.Layout, session *time.Location) (about footer, err error) {
	err = withReader(f, func(reader *file.Reader) {
		meta := reader.MetaData()
		schema := schemaReader{int96Clock: int96Clock(meta, layout), instantClock: javatime.ClockOf(session)}
		schema.asWritten, schema.julianDates = f.AsWritten, hasJulianDates(meta, layout)
		columns, names := schema.fields(meta.Schema.Root(), 0, 0)
		if len(columns) == 0 {
			wire.Fail("it has no columns")
		}
		about.row = nest(types.KindStruct, 0, 0, columns...)
		about.row.t.Names = names
		for i := range names {
			about.spelled = append(about.spelled, meta.Schema.Root().Field(i).Name())
		}
		about.rows, about.groups = reader.NumRows(), reader.NumRowGroups()
		about.inGo = schema.unusual || schema.julianDates || usesHadoopCodec(reader) || hasNanos(reader)
		_, saysNanos := notedNanos(meta)
		about.byValues = schema.hasInt96 && !saysNanos || hasDates(meta) && !isProleptic(meta, layout)
		about.notForHive = schema.notForHive
		about.zoneless = schema.hasInt96 && !isFromJava(meta) && meta.KeyValueMetadata().FindValue(zoneKey) == nil
		about.key = fmt.Sprint(about.inGo, schema.int96Clock, schema.julianDates, meta.Schema.String())
	})
	return about, err
}

func isFromJava(meta *metadata.FileMetaData) bool {
	return strings.HasPrefix(meta.GetCreatedBy(), "parquet-mr")
}

func columnsOf(f format.File) (types.Type, error) {
	about, err := readFooter(f, format.Layout{}, time.UTC)
	if err != nil {
		return types.Void, err
	}
	if f.AsWritten {
		about.row.t.Names = about.spelled
	}
	return about.row.t, nil
}

func misread(f format.File, layout format.Layout) (format.Misreading, error) {
	about, err := readFooter(f, layout, time.UTC)
	if err != nil {
		return format.Misreading{}, err
	} else if about.notForHive {
		return format.Misreading{Why: "has timestamps or decimals in a form that Hive cannot read"}, nil
	} else if renamed := format.Renamed(about.row.t, layout); !byName(layout) && renamed.Why != "" {
		return renamed, nil
	} else if about.zoneless {
		const why = "names no time zone, so Hive and Spark shift its timestamps unless they are set not to"
		return format.Misreading{Why: why, Avoidable: true}, nil
	}
	return format.Misreading{}, nil
}

func usesHadoopCodec(reader *file.Reader) bool {
	for _, group := range reader.MetaData().RowGroups {
		for _, chunk := range group.Columns {
			if used := compress.Compression(chunk.GetMetaData().GetCodec()); used == compress.Codecs.Lz4 || used == compress.Codecs.Lzo {
				return true
			}
		}
	}
	return false
}

// notedNanos is what the footer says of them. Spark writes none.
func notedNanos(meta *metadata.FileMetaData) (has, known bool) {
	noted := note(meta, nanosKey)
	return noted == "true", noted != "" || meta.KeyValueMetadata().FindValue("org.apache.spark.version") != nil
}

// hasNanos looks for INT96 timestamps with digits past the microsecond, which DuckDB would drop.
func hasNanos(reader *file.Reader) bool {
	meta := reader.MetaData()
	if has, known := notedNanos(meta); known {
		return has
	}
	for column := range meta.Schema.NumColumns() {
		for group := 0; group < reader.NumRowGroups() && meta.Schema.Column(column).PhysicalType() == parquet.Types.Int96; group++ {
			chunk := wire.Must(reader.RowGroup(group).Column(column)).(*file.Int96ColumnChunkReader)
			values, levels := make([]parquet.Int96, levelsAtOnce), make([]int16, levelsAtOnce)
			for chunk.HasNext() {
				_, count, err := chunk.ReadBatch(levelsAtOnce, values, levels, nil)
				wire.Check(err)
				for _, v := range values[:count] {
					if binary.LittleEndian.Uint64(v[:])%1000 != 0 {
						return true
					}
				}
			}
		}
	}
	return false
}
