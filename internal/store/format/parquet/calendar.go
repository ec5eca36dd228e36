package parquet

import (
	"cmp"
	"strings"
	"time"

	"github.com/apache/arrow-go/v18/parquet/metadata"
	"github.com/apache/arrow-go/v18/parquet/schema"

	"github.com/gulisql/gulisql/internal/hive/dialect"
	"github.com/gulisql/gulisql/internal/hive/javatime"
	"github.com/gulisql/gulisql/internal/store/format"
)

// prolepticKey, in a footer, is false if the days before 1582 are Julian.
const prolepticKey = "writer.date.proleptic"

func note(meta *metadata.FileMetaData, key string) string {
	if text := meta.KeyValueMetadata().FindValue(key); text != nil {
		return *text
	}
	return ""
}

// isOurs holds for the files that read alike under every version and setting.
func isOurs(meta *metadata.FileMetaData) bool {
	return strings.HasPrefix(meta.GetCreatedBy(), "gulisql")
}

// int96Clock shows a file's INT96 timestamps, which Hive takes for instants.
func int96Clock(meta *metadata.FileMetaData, l format.Layout) javatime.Clock {
	if isOurs(meta) {
		return javatime.Clock{}
	}
	zone, named := time.Local, note(meta, zoneKey)
	if l.IsSet(dialect.ForeignParquetInUTC.Setting, "true") && !isFromJava(meta) {
		zone = time.UTC
	} else if named != "" {
		zone = javatime.Zone(named)
	}
	clock := l.FileClock(zone, named != "", note(meta, format.LegacyKey), dialect.OldZonesInParquet.Setting)
	if l.IsSet(dialect.JulianParquet.Setting, "false") {
		return clock.WithCalendar(true)
	}
	return clock
}

func isProleptic(meta *metadata.FileMetaData, l format.Layout) bool {
	says := cmp.Or(note(meta, prolepticKey), l.Properties[dialect.JulianParquet.Setting])
	return isOurs(meta) || !strings.EqualFold(says, "false")
}

func isDate(meta *metadata.FileMetaData, column int) bool {
	_, is := meta.Schema.Column(column).LogicalType().(schema.DateLogicalType)
	return is
}

func hasDates(meta *metadata.FileMetaData) bool {
	for column := range meta.Schema.NumColumns() {
		if isDate(meta, column) {
			return true
		}
	}
	return false
}

// hasJulianDates reports whether a file may have a date that must be moved to our calendar.
func hasJulianDates(meta *metadata.FileMetaData, l format.Layout) bool {
	if isProleptic(meta, l) {
		return false
	}
	for _, group := range meta.RowGroups {
		for i, chunk := range group.Columns {
			if isDate(meta, i) && (chunk.MetaData.Statistics == nil || mayBeAncient(chunk.MetaData.Statistics.MinValue)) {
				return true
			}
		}
	}
	return false
}

func mayBeAncient(leastDay []byte) bool {
	return len(leastDay) != 4 || int32(le.Uint32(leastDay)) < javatime.FirstCommonDay
}
