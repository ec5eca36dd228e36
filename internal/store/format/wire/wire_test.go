package wire

import (
	"encoding/binary"
	"math/rand/v2"
	"testing"
)

func TestNumbersOfEverySizeAreReadWhateverFollows(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for range 20000 {
		want, following := random.Uint64()>>random.IntN(65), random.IntN(12)
		in := Bytes(binary.AppendUvarint(nil, want))
		for range following {
			in = append(in, byte(random.Uint32()))
		}
		if got := in.Uvarint(); got != want || len(in) != following {
			t.Fatalf("got %d and %d more bytes, want %d and %d", got, len(in), want, following)
		}
	}
}

func TestManyShortNumbersAreReadAsOneByOne(t *testing.T) {
	random, total := rand.New(rand.NewPCG(3, 4)), 0
	for range 2000 {
		var in Bytes
		for least := random.IntN(64); len(in) < 400; {
			in = binary.AppendUvarint(in, random.Uint64()>>(least+random.IntN(65-least)))
		}
		slow, got := in, make([]uint64, random.IntN(200))
		for _, n := range got[:in.ShortUvarints(got)] {
			if total++; n != slow.Uvarint() {
				t.Fatalf("got %d before % x", n, slow)
			}
		}
		if len(in) != len(slow) {
			t.Fatalf("%d bytes are left, want %d", len(in), len(slow))
		}
	}
	if total < 50000 {
		t.Errorf("only %d numbers were read", total)
	}
}
