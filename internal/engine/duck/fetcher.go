package duck

import (
	"context"
	"sync/atomic"

	bindings "github.com/duckdb/duckdb-go-bindings"
	"github.com/duckdb/duckdb-go/v2/mapping"

	"github.com/gulisql/gulisql/internal/hive/types"
	"github.com/gulisql/gulisql/internal/hive/vector"
)

// fetcher takes a result's chunks on a goroutine of its own. DuckDB puts the thread that asks for one to work,
// and wakes its other threads only when none is left, so a reader that asked itself would leave cores idle.
type fetcher struct {
	chunks  chan sizedChunk
	message string     // of a failure, to be read once chunks is closed
	current sizedChunk // the reader's
	held    atomic.Int64
	freed   chan struct{}
	stopped chan struct{}
	done    chan struct{} // closed when DuckDB has returned
}

type sizedChunk struct {
	mapping.DataChunk
	bytes int64
}

// newFetcher takes no further chunk while it and its reader hold more than so many bytes.
func newFetcher(result *mapping.Result, columns []types.Column, most int) *fetcher {
	const mostChunks = 24 // they keep a reader busy for as long as DuckDB works at a stretch
	f := &fetcher{
		chunks: make(chan sizedChunk, mostChunks), freed: make(chan struct{}, 1),
		stopped: make(chan struct{}), done: make(chan struct{}),
	}
	go func() {
		defer close(f.done)
		defer close(f.chunks)
		for f.awaitRoom(int64(most)) {
			chunk := bindings.FetchChunk(*result)
			if chunk.Ptr == nil {
				f.message = mapping.ResultError(result)
				return
			}
			bytes := int64(chunkBytes(chunk, columns))
			f.held.Add(bytes)
			f.chunks <- sizedChunk{chunk, bytes}
		}
	}()
	return f
}

func (f *fetcher) awaitRoom(most int64) (goOn bool) {
	for {
		select {
		case <-f.stopped:
			return false
		default:
		}
		if f.held.Load() <= most && len(f.chunks) < cap(f.chunks) {
			return true
		}
		select {
		case <-f.freed:
		case <-f.stopped:
		}
	}
}

// advance replaces the current chunk. At the end there is none, and it gives a message if that is a failure.
func (f *fetcher) advance(ctx context.Context) (message string) {
	mapping.DestroyDataChunk(&f.current.DataChunk)
	f.held.Add(-f.current.bytes)
	f.current = sizedChunk{}
	select {
	case f.freed <- struct{}{}:
	default:
	}
	select {
	case f.current = <-f.chunks:
		if f.current.Ptr == nil {
			return f.message
		}
	case <-ctx.Done():
	}
	return ""
}

func (f *fetcher) stop() { close(f.stopped) }

// discard comes after done.
func (f *fetcher) discard() {
	mapping.DestroyDataChunk(&f.current.DataChunk)
	for chunk := range f.chunks {
		mapping.DestroyDataChunk(&chunk.DataChunk)
	}
}

// chunkBytes is about its memory. However few its rows, it has room for a full batch.
func chunkBytes(chunk mapping.DataChunk, columns []types.Column) int {
	bytes, rows := 1, int(mapping.DataChunkGetSize(chunk))
	for i, column := range columns {
		bytes += vectorBytes(mapping.DataChunkGetVector(chunk, mapping.IdxT(i)), column.Type, rows)
	}
	return bytes
}

func vectorBytes(v mapping.Vector, t types.Type, rows int) int {
	const cell = 16
	bytes, members := cell*max(rows, vector.BatchRows), t.Members
	switch t.Kind {
	case types.KindArray:
		return bytes + vectorBytes(mapping.ListVectorGetChild(v), t.Element(), int(mapping.ListVectorGetSize(v)))
	case types.KindMap:
		v, rows = mapping.ListVectorGetChild(v), int(mapping.ListVectorGetSize(v))
	case types.KindUnion:
		members = append([]types.Type{types.Tinyint}, members...)
	}
	for i, member := range members {
		bytes += vectorBytes(mapping.StructVectorGetChild(v, mapping.IdxT(i)), member, rows)
	}
	if vector.FormOf(t) == vector.TextForm {
		data, validity := mapping.VectorGetData(v), mapping.VectorGetValidity(v)
		for row := range rows {
			if isValid(validity, row) {
				bytes += int(at[stringSlot](data, row).length)
			}
		}
	}
	return bytes
}
