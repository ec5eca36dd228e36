package parquet

import (
	"encoding/binary"
	"fmt"
	"io"
	"os"
	"strings"
	"time"

	"github.com/apache/arrow-go/v18/parquet"
	"github.com/apache/arrow-go/v18/parquet/compress"
	"github.com/apache/arrow-go/v18/parquet/file"

	"github.com/gulisql/gulisql/internal/hive/javatime"
	"github.com/gulisql/gulisql/internal/hive/types"
	"github.com/gulisql/gulisql/internal/store/format"
	"github.com/gulisql/gulisql/internal/store/format/wire"
)

// footer is what a scan needs to know of a file.
type footer struct {
	columns []*node
	names   []string
	rows    int64
	groups  int
	// inGo says that DuckDB cannot read the file, or not rightly.
	inGo       bool
	notForHive bool
	// key is the same for files that one scan can read.
	key string
}

// withReader shields work from the library, which panics on some damaged files.
func withReader(f format.File, work func(*file.Reader)) error {
	registerCodecs()
	return f.Read(func(open *os.File) {
		defer wire.BlameFile()
		reader, err := file.NewParquetReader(io.NewSectionReader(open, 0, f.Size))
		if err != nil {
			wire.Damaged(err.Error())
		}
		work(reader)
	})
}

func readFooter(f format.File, session *time.Location) (about footer, err error) {
	err = withReader(f, func(reader *file.Reader) {
		meta := reader.MetaData()
		// Hive and Spark write INT96 in UTC. Hive takes that of any other writer as it stands.
		schema := schemaReader{int96Zone: time.UTC, instantZone: session}
		if strings.HasPrefix(meta.GetCreatedBy(), "parquet-mr") {
			if schema.int96Zone = time.Local; meta.KeyValueMetadata().FindValue("writer.time.zone") != nil {
				schema.int96Zone = javatime.Zone(*meta.KeyValueMetadata().FindValue("writer.time.zone"))
			}
		}
		about.columns, about.names = schema.fields(meta.Schema.Root(), 0, 0)
		about.rows, about.groups = reader.NumRows(), reader.NumRowGroups()
		about.inGo = schema.unusual || usesHadoopCodec(reader) || hasNanos(reader)
		about.notForHive = schema.notForHive
		about.key = fmt.Sprint(about.inGo, schema.int96Zone, meta.Schema.String())
	})
	return about, err
}

func misread(f format.File, layout format.Layout) (string, error) {
	about, err := readFooter(f, time.UTC)
	if err != nil {
		return "", err
	} else if about.notForHive {
		return "has timestamps or decimals in a form that Hive cannot read", nil
	} else if byName(layout) {
		return "", nil
	}
	row := nest(types.KindStruct, 0, 0, about.columns...).t
	row.Names = about.names
	return format.Renamed(row, layout), nil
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

// hasNanos looks for INT96 timestamps with digits past the microsecond, which DuckDB would drop.
func hasNanos(reader *file.Reader) bool {
	meta := reader.MetaData()
	if known := meta.KeyValueMetadata().FindValue(nanosKey); known != nil || meta.KeyValueMetadata().FindValue("org.apache.spark.version") != nil {
		return known != nil && *known == "true"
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
