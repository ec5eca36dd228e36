package avro

import (
	"encoding/binary"
	"fmt"
	"math"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/gulisql/gulisql/internal/hive/vector"
	"github.com/gulisql/gulisql/internal/store/format/wire"
)

func TestUsualValuesAndDamageAreReadAsByAnyStep(t *testing.T) {
	kinds := []string{
		`"long"`, `"int"`, `"string"`, `"double"`, `["null","long"]`, `["string","null"]`, `["null","int","string"]`,
		`["null",{"type":"bytes","logicalType":"decimal","precision":9,"scale":2}]`,
		`["null",{"type":"long","logicalType":"timestamp-millis"}]`,
	}
	random := rand.New(rand.NewPCG(1, 2))
	draw := func() field {
		const record = `{"type":"record","name":"r","fields":[{"name":"f","type":%s}]}`
		return wire.Must(parseRecord(fmt.Sprintf(record, kinds[random.IntN(len(kinds))]))).fields[0]
	}
	for range 300 {
		stored, wanted := draw(), draw()
		if random.IntN(2) == 0 {
			wanted = stored
		}
		quick := resolver{proleptic: true}.step(stored.schema, wanted, 0)
		for range 50 {
			var data []byte
			for range random.IntN(16) {
				data = binary.AppendUvarint(data, []uint64{0, 2, 4, random.Uint64() >> random.IntN(64)}[random.IntN(4)])
			}
			read := func(s step) string {
				in, out := wire.Bytes(data), vector.New(wanted.schema.hiveType())
				if err := wire.Guard(func() { steps{s}.read(&in, []*vector.Vector{out}, 1) }); err != nil {
					return err.Error()
				}
				return fmt.Sprint(out.Value(0), len(in))
			}
			if got, want := read(quick), read(step{read: quick.read}); got != want {
				t.Fatalf("% x: got %s, want %s", data, got, want)
			}
		}
	}
}

func TestManyRecordsAtOnceAreReadAsOneByOne(t *testing.T) {
	const text = `{"type":"record","name":"r","fields":[{"name":"a","type":["null","long"]},{"name":"b","type":"string"},
		{"name":"c","type":"boolean"},{"name":"d","type":["double","null"]},{"name":"e","type":["null","string"]}]}`
	record, random := wire.Must(parseRecord(text)), rand.New(rand.NewPCG(3, 4))
	var data []byte
	var want [][]any
	for range 3000 {
		row := []any{nil, strings.Repeat("x", random.IntN(1<<random.IntN(15))), random.IntN(2) == 0, nil, nil}
		if data = append(data, 0); random.IntN(9) > 0 {
			row[0] = random.Int64() >> random.IntN(64) * int64(1-2*random.IntN(2))
			data = binary.AppendVarint(append(data[:len(data)-1], 2), row[0].(int64))
		}
		data = append(appendText(data, row[1].(string)), wire.Flag(row[2].(bool)), 2)
		if random.IntN(9) > 0 {
			row[3] = random.Float64()
			data = binary.LittleEndian.AppendUint64(append(data[:len(data)-1], 0), math.Float64bits(row[3].(float64)))
		}
		if data = append(data, 0); random.IntN(9) > 0 {
			row[4] = fmt.Sprint(random.IntN(1000))
			data = appendText(append(data[:len(data)-1], 2), row[4].(string))
		}
		want = append(want, row)
	}
	for used := range 1 << len(record.fields) {
		columns, in := make([]*vector.Vector, len(record.fields)), wire.Bytes(data)
		for i, f := range record.fields {
			if used>>i&1 == 1 {
				columns[i] = vector.New(f.schema.hiveType())
			}
		}
		read := resolver{}.row(record, record, columns)
		for left := len(want); left > 0; {
			left -= read(&in, columns, 1+random.IntN(min(left, 1000)))
		}
		for i, column := range columns {
			for row := 0; column != nil && row < len(want); row++ {
				if got := column.Value(row); got != want[row][i] || len(in) > 0 {
					t.Fatalf("record %d: got %v, want %v, with %d bytes left", row, got, want[row][i], len(in))
				}
			}
		}
	}
}
