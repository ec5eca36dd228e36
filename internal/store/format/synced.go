package format

import (
	"bytes"
	"cmp"
	"crypto/rand"
	"fmt"
	"os"
	"sync"

	"github.com/gulisql/gulisql/internal/hive/vector"
	"github.com/gulisql/gulisql/internal/store/format/wire"
)

// Read gives work the open file, and names the file in what fails there as package wire does.
func (f File) Read(work func(*os.File)) error {
	file, err := os.Open(f.Path)
	if err != nil {
		return err
	}
	defer func() { _ = file.Close() }()
	if err := wire.Guard(func() { work(file) }); err != nil {
		return fmt.Errorf("cannot read %s: %w", f.Name, err)
	}
	return nil
}

// Filler is the batch that a split fills.
type Filler struct {
	*vector.Batch
	Send func() error
	// Split is the place of a synced file's split among the others.
	Split int
}

// EndRow counts a row that was added to the columns, and sends the batch if that is full.
func (f Filler) EndRow() { f.EndRows(1) }

// EndRows is that for as many as there was room for.
func (f Filler) EndRows(count int) {
	if f.Rows += count; f.IsFull() {
		wire.Check(f.Send())
	}
}

// Synced is a file whose header ends in a random marker, which comes again between its blocks.
type Synced struct {
	Marker []byte
	// Read adds the rows of whole blocks. They start after a marker, and end after one or with the file.
	Read func(blocks wire.Bytes, to Filler)
	// Copies says that Read leaves no part of the blocks in a batch.
	Copies bool
}

// NewMarker is for a new file. Unlike letters, its bytes are rare in the data, and so quickly found.
func NewMarker(size int) []byte {
	marker := make([]byte, size)
	_, _ = rand.Read(marker) // it never fails
	marker[0] = 0xf8 | marker[0]%7
	return marker
}

// SyncedSplits divides such a file at its markers. It may call readHeader more than once.
func (f File) SyncedSplits(readHeader func(*wire.Bytes) Synced) (splits []vector.Split, err error) {
	var synced Synced
	var first int64
	err = f.Read(func(file *os.File) { first = f.header(file, func(in *wire.Bytes) { synced = readHeader(in) }) })
	if err != nil {
		return nil, err
	}
	starts := f.splitStarts(first, synced.Marker)
	for place := range len(starts) - 1 {
		splits = append(splits, func(batch *vector.Batch, send func() error) error {
			from, err := starts[place]()
			end, later := starts[place+1]()
			if err = cmp.Or(err, later); err != nil || from == end {
				return err
			}
			return f.Read(func(file *os.File) {
				buffer := new([]byte)
				if synced.Copies {
					buffer = wire.Borrow()
					defer wire.Return(buffer)
				}
				blocks := wire.ReadInto(buffer, file, f.Size, from, int64(wire.Size(end-from, wire.MostBytes)))
				synced.Read(blocks, Filler{batch, send, place})
			})
		})
	}
	return splits, nil
}

// splitStarts ends with the end of the file. Each is sought only when a split needs it.
func (f File) splitStarts(first int64, marker []byte) (starts []func() (int64, error)) {
	const splitSize = 1 << 20
	starts = append(starts, func() (int64, error) { return first, nil })
	for from := first + splitSize; from < f.Size; from += splitSize {
		next := len(starts) + 1
		starts = append(starts, sync.OnceValues(func() (start int64, err error) {
			err = f.Read(func(file *os.File) { start = f.afterMarker(file, from, from+splitSize, marker) })
			if err == nil && start < 0 {
				return starts[next]()
			}
			return start, err
		}))
	}
	return append(starts, func() (int64, error) { return f.Size, nil })
}

// ReadHeader gives read the start of the file, and more of it if that fails.
func (f File) ReadHeader(read func(*wire.Bytes)) error {
	return f.Read(func(file *os.File) { f.header(file, read) })
}

func (f File) header(file *os.File, read func(*wire.Bytes)) (end int64) {
	const usual, longest = 16 << 10, 16 << 20
	var err error
	for _, size := range []int64{min(f.Size, usual), min(f.Size, longest)} {
		head := wire.Bytes(wire.ReadAt(file, f.Size, 0, size))
		if err = wire.Guard(func() { read(&head) }); err == nil {
			return size - int64(len(head))
		}
	}
	wire.Check(err)
	return 0
}

// afterMarker is the end of the first marker that starts from one place up to another, or -1.
func (f File) afterMarker(file *os.File, from, until int64, marker []byte) int64 {
	const window = 16 << 10
	buffer := wire.Borrow()
	defer wire.Return(buffer)
	for ; from < min(until, f.Size); from += window {
		part := wire.ReadInto(buffer, file, f.Size, from, min(min(window, until-from)+int64(len(marker))-1, f.Size-from))
		if i := bytes.Index(part, marker); i >= 0 {
			return from + int64(i+len(marker))
		}
	}
	return -1
}

// ReadSynced reads the splits in turn, for a Read that fills no batch.
func (f File) ReadSynced(readHeader func(*wire.Bytes) Synced) error {
	splits, err := f.SyncedSplits(readHeader)
	for i := 0; i < len(splits) && err == nil; i++ {
		err = splits[i](nil, nil)
	}
	return err
}
