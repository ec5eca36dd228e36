package avro

import (
	"encoding/binary"
	"fmt"
	"math/rand/v2"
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
