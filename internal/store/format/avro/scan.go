package avro

import (
	"cmp"
	"context"
	"strings"
	"time"

	"github.com/gulisql/gulisql/internal/compile/plan"
	"github.com/gulisql/gulisql/internal/hive/dialect"
	"github.com/gulisql/gulisql/internal/hive/javatime"
	"github.com/gulisql/gulisql/internal/hive/types"
	"github.com/gulisql/gulisql/internal/hive/vector"
	"github.com/gulisql/gulisql/internal/store/format"
	"github.com/gulisql/gulisql/internal/store/format/codec"
	"github.com/gulisql/gulisql/internal/store/format/wire"
)

// scan reads every file by the table's present schema, whatever its own.
func scan(_ context.Context, s format.Scan) (plan.Rel, int, error) {
	s.Columns = plan.Schema(s.Table)
	wanted, err := wantedBy(s)
	if err != nil {
		return nil, 0, err
	}
	var row types.Type
	if err := wire.Guard(func() { row = wanted.hiveType() }); err != nil {
		return nil, 0, err
	}
	rel := s.Rows(format.ColumnsOf(row), s.GuessRows(), func(file format.File) ([]vector.Split, error) {
		return file.SyncedSplits(func(in *wire.Bytes) format.Synced {
			h := readHeader(in)
			h.resolver = resolverFor(h.about, s.Layout)
			if file.AsWritten && h.about[zoneKey] == "" { // Avro's own timestamps are instants
				h.clock, h.keepsInstants = javatime.ClockOf(s.Zone).WithCalendar(!h.proleptic), true
			}
			return format.Synced{Marker: h.marker, Copies: true, Read: func(blocks wire.Bytes, to format.Filler) {
				read := h.row(h.schema, wanted.choices()[0], to.Columns)
				h.eachBlock(blocks, func(in *wire.Bytes, rows int) {
					const stretch = 256
					for rows > 0 {
						count := read(in, to.Columns, min(rows, stretch, vector.BatchRows-to.Rows))
						to.EndRows(count)
						rows -= count
					}
				})
			}}
		})
	})
	if s.OnLack != nil {
		s.OnLack(lackOf(s.Files, wanted.choices()[0].fields))
		s.OnLack = nil // the rows have every column
	}
	how := format.Evolution{ByName: true}
	return s.Adapted(rel, format.Exprs(rel.Cols), s.Places(row.Names, true), how), len(s.Files), nil
}

// wantedBy is the table's schema. A file that is read as written keeps its own, whose names have capitals.
func wantedBy(s format.Scan) (wanted *schema, err error) {
	if len(s.Files) != 1 || !s.Files[0].AsWritten {
		_, wanted, err = schemaOf(s.Layout)
		return wanted, err
	}
	err = s.Files[0].ReadHeader(func(in *wire.Bytes) {
		wanted = readHeader(in).schema
		wanted.markTimestamps()
	})
	return wanted, err
}

func columnsOf(file format.File) (row types.Type, err error) {
	err = file.ReadHeader(func(in *wire.Bytes) {
		s := readHeader(in).schema
		if !file.AsWritten {
			row = s.hiveType()
			return
		}
		s.markTimestamps()
		row = s.hiveType()
		for i, f := range s.fields {
			row.Names[i] = f.Name
		}
	})
	return row, err
}

// markTimestamps gives those in microseconds, which to Hive are numbers, the mark that it knows.
func (s *schema) markTimestamps() {
	if s.logical == "timestamp-micros" {
		s.logical = "timestamp-millis"
	}
	for _, member := range s.members {
		member.markTimestamps()
	}
	for _, f := range s.fields {
		f.schema.markTimestamps()
	}
}

type header struct {
	resolver
	about  map[string]string
	schema *schema
	codec  *codec.Block
	marker []byte
}

func readHeader(in *wire.Bytes) header {
	in.Take(len(magic))
	about := map[string]string{}
	eachItem(in, func() {
		key := string(takeBytes(in))
		about[key] = string(takeBytes(in))
	})
	h := header{
		resolver: resolverFor(about, format.Layout{}), about: about, marker: in.Take(markerSize),
		schema: wire.Must(parseRecord(about[schemaKey])), codec: wire.Must(codecNamed(cmp.Or(about[codecKey], "null"))),
	}
	return h
}

// resolverFor goes by what a file says of its writer's zone and calendar, and else by the settings.
func resolverFor(about map[string]string, l format.Layout) resolver {
	zone := time.Local
	if about[zoneKey] != "" {
		zone = javatime.Zone(about[zoneKey])
	} else if l.IsSet("hive.avro.timestamp.skip.conversion", "true") {
		zone = time.UTC
	}
	says := cmp.Or(about[prolepticKey], l.Properties[dialect.JulianAvro.Setting])
	proleptic := !strings.EqualFold(says, "false")
	clock := l.FileClock(zone, about[zoneKey] != "", about[format.LegacyKey], dialect.OldZonesInAvro.Setting)
	return resolver{clock: clock.WithCalendar(!proleptic), proleptic: proleptic}
}

func (h header) eachBlock(blocks wire.Bytes, read func(in *wire.Bytes, rows int)) {
	buffer := wire.Borrow()
	defer wire.Return(buffer)
	for len(blocks) > 0 {
		count := blocks.Varint()
		rows := wire.Bytes(takeBytes(&blocks))
		if h.codec != codecs["null"] {
			*buffer = wire.Must(h.codec.Unpack((*buffer)[:0], rows, wire.MostBytes))
			rows = *buffer
		}
		read(&rows, wire.Size(count, len(rows)+1<<20))
		if len(rows) > 0 || string(blocks.Take(markerSize)) != string(h.marker) {
			wire.Damaged("a block does not end where it should")
		}
	}
}

func takeBytes(in *wire.Bytes) []byte { return in.Take(wire.Size(in.Varint(), len(*in))) }

// eachItem goes through an array or a map.
func eachItem(in *wire.Bytes, read func()) {
	for count := in.Varint(); count != 0; count = in.Varint() {
		if count < 0 {
			count = -count
			in.Varint() // the size in bytes
		}
		// Only an item that is always null takes no bytes.
		for range wire.Size(count, len(*in)+vector.BatchRows) {
			read()
		}
	}
}

// takeOne reads which of some things is meant.
func takeOne[T any](in *wire.Bytes, things []T) T {
	place := in.Varint()
	if uint64(place) >= uint64(len(things)) {
		wire.Damaged("a choice that its schema lacks")
	}
	return things[place]
}
