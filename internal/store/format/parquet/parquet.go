// Package parquet writes Parquet in the forms that Hive reads. DuckDB reads most files, and this package the others.
package parquet

import (
	"encoding/binary"
	"strings"

	"github.com/gulisql/gulisql/internal/store/format"
)

var Format = &format.Format{
	Name: "Parquet", Magic: isParquet, Ending: ".parquet", Scan: scan, Columns: columnsOf,
	Glance: readOutline, Write: write, Misread: misread,
	StoredAs: []format.StoredAs{{
		Name: "parquet", Alias: "parquetfile", SerDe: classes + "serde.ParquetHiveSerDe",
		Input: classes + "MapredParquetInputFormat", Output: classes + "MapredParquetOutputFormat",
	}},
	ByName: true, KeepsCase: true, ShiftsTimes: true, NoUnions: true, DropsByCascade: true,
	CodecKey:   "parquet.compression",
	HiveCodecs: []string{"UNCOMPRESSED", "SNAPPY", "GZIP", "LZO", "BROTLI", "LZ4", "ZSTD"},
}

const classes = format.HiveIO + "parquet."

const magic = "PAR1"

func isParquet(e format.Ends) bool {
	return e.Starts(magic+"\x15", "") ||
		e.Starts(magic, "") && strings.HasSuffix(string(e.Tail), magic) && int64(binary.LittleEndian.Uint32(e.Tail)) < e.Size
}

const (
	// julianDayOf1970 is where the days of an INT96 timestamp stand at the start of 1970.
	julianDayOf1970 = 2440588
	secondsADay     = 86400
	// zoneKey, in a footer, names the zone whose clocks Hive shows for INT96 timestamps.
	zoneKey = "writer.time.zone"
	// nanosKey, in the footer of our files, says whether a timestamp has digits past the microsecond.
	nanosKey = "gulisql.nanoseconds"
)
