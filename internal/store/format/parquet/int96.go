package parquet

import (
	"encoding/binary"
	"errors"
	"fmt"
	"strings"
	"time"

	"github.com/apache/arrow-go/v18/parquet"
	"github.com/apache/arrow-go/v18/parquet/file"

	"github.com/gulisql/gulisql/internal/compile/plan"
	"github.com/gulisql/gulisql/internal/hive/javatime"
	"github.com/gulisql/gulisql/internal/hive/types"
	"github.com/gulisql/gulisql/internal/hive/value"
	"github.com/gulisql/gulisql/internal/hive/vector"
	"github.com/gulisql/gulisql/internal/store/format"
)

// int96Zone returns the zone in which Hive would show a file's INT96 timestamps, or nil if they show as they are.
// Hive and Spark write that type in UTC. It fails if there are digits that DuckDB's reader would drop.
func int96Zone(path string) (*time.Location, error) {
	reader, err := file.OpenParquetFile(path, false)
	if err != nil {
		return nil, nil // DuckDB says what is wrong
	}
	defer func() { _ = reader.Close() }()
	meta, found := reader.MetaData(), false
	for column := range meta.Schema.NumColumns() {
		if meta.Schema.Column(column).PhysicalType() != parquet.Types.Int96 {
			continue
		}
		found = true
		// Spark has no digits past the microsecond.
		for group := 0; group < reader.NumRowGroups() && meta.KeyValueMetadata().FindValue("org.apache.spark.version") == nil; group++ {
			if err := checkMicroseconds(reader.RowGroup(group), column); err != nil {
				return nil, err
			}
		}
	}
	if !found || !strings.HasPrefix(meta.GetCreatedBy(), "parquet-mr") {
		return nil, nil
	} else if name := meta.KeyValueMetadata().FindValue("writer.time.zone"); name != nil {
		return javatime.Zone(*name), nil
	}
	return time.Local, nil
}

func checkMicroseconds(group *file.RowGroupReader, column int) error {
	chunk, err := group.Column(column)
	if err != nil {
		return err
	}
	const batch = 4096
	values, levels := make([]parquet.Int96, batch), make([]int16, batch)
	for chunk.HasNext() {
		_, count, err := chunk.(*file.Int96ColumnChunkReader).ReadBatch(batch, values, levels, nil)
		if err != nil {
			return err
		}
		for _, v := range values[:count] {
			if binary.LittleEndian.Uint64(v[:8])%1000 != 0 {
				return errors.New("has INT96 timestamps with digits past the microsecond, which is not supported; have it written as text")
			}
		}
	}
	return chunk.Err()
}

// onTheWall turns the timestamps in e from UTC into a zone's.
func onTheWall(e plan.Expr, zone *time.Location) plan.Expr {
	var move func(v any, t types.Type) any
	move = func(v any, t types.Type) any {
		switch v := v.(type) {
		case time.Time:
			if _, offset := v.In(zone).Zone(); t.Kind == types.KindTimestamp {
				return v.Add(time.Duration(offset) * time.Second)
			}
		case []any:
			for i := range v {
				v[i] = move(v[i], t.Members[min(i, len(t.Members)-1)])
			}
		case value.Map:
			for i, entry := range v {
				v[i] = value.Entry{Key: move(entry.Key, t.Key()), Value: move(entry.Value, t.Element())}
			}
		}
		return v
	}
	kernel := vector.OfValues(func(args []any) (any, error) { return move(args[0], e.Type()), nil })
	return &plan.Go{Name: "local_time", Kernel: kernel, Args: []plan.Expr{e}, T: e.Type(), Own: true}
}

// localTimes makes the files' values show their INT96 timestamps as Hive would.
func localTimes(files []format.File, values []plan.Expr) (err error) {
	var zone *time.Location
	for i, e := range values {
		if e == nil || !e.Type().Contains(types.KindTimestamp) {
			continue
		}
		for ; len(files) > 0; files = files[1:] {
			if zone, err = int96Zone(files[0].Path); err != nil {
				return fmt.Errorf("%s %w", files[0].Name, err)
			}
		}
		if zone != nil {
			values[i] = onTheWall(e, zone)
		}
	}
	return nil
}
