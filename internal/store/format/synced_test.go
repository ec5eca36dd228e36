package format

import (
	"bytes"
	"math/rand/v2"
	"os"
	"path/filepath"
	"testing"

	"github.com/gulisql/gulisql/internal/store/format/wire"
)

func TestSplitsGiveEachBlockOnceWhereverTheMarkersLie(t *testing.T) {
	const split = 1 << 20
	random, marker := rand.New(rand.NewPCG(1, 2)), NewMarker(16)
	for range 30 {
		data := bytes.Clone(marker)
		for len(data) < 4*split {
			// Many lie across the edge of a split, or of the window in which they are sought.
			edge := []int{split, 16 << 10, 3 * split}[random.IntN(3)]
			size := max(0, edge-(len(data)-len(marker))%edge-random.IntN(20))
			data = append(append(data, make([]byte, size)...), marker...)
		}
		file := File{Path: filepath.Join(t.TempDir(), "f"), Size: int64(len(data))}
		if err := os.WriteFile(file.Path, data, 0o666); err != nil {
			t.Fatal(err)
		}
		got := bytes.Clone(marker)
		err := file.ReadSynced(func(in *wire.Bytes) Synced {
			return Synced{Marker: in.Take(len(marker)), Read: func(blocks wire.Bytes, _ Filler) {
				if got = append(got, blocks...); !bytes.HasSuffix(blocks, marker) {
					t.Errorf("a split ends at %d, where no marker does", len(got))
				}
			}}
		})
		if err != nil || !bytes.Equal(got, data) {
			t.Fatalf("got %d bytes, %v, want %d", len(got), err, len(data))
		}
	}
}
