package duck

import (
	"context"

	bindings "github.com/duckdb/duckdb-go-bindings"
	"github.com/duckdb/duckdb-go/v2/mapping"
)

// fetcher takes a result's chunks on a goroutine of its own. DuckDB puts the thread that asks for one to work,
// and wakes its other threads only when none is left, so a reader that asked itself would leave cores idle.
type fetcher struct {
	asks    chan struct{}
	asked   int // and not yet taken
	chunks  chan mapping.DataChunk
	message string // of a failure, to be read once chunks is closed
	done    chan struct{}
}

// mostAhead keeps a reader busy for as long as DuckDB works at a stretch.
const mostAhead = 24

func newFetcher(result *mapping.Result) *fetcher {
	f := &fetcher{
		asks: make(chan struct{}, mostAhead+1), chunks: make(chan mapping.DataChunk, mostAhead+1),
		done: make(chan struct{}),
	}
	go func() {
		defer close(f.done)
		defer close(f.chunks)
		for range f.asks {
			chunk := bindings.FetchChunk(*result)
			if chunk.Ptr == nil {
				f.message = mapping.ResultError(result)
				return
			}
			f.chunks <- chunk
		}
	}()
	return f
}

// next has so many more chunks fetched beside the caller's work. At the end it gives none, and a message if that
// is a failure.
func (f *fetcher) next(ctx context.Context, ahead int) (_ mapping.DataChunk, message string) {
	for ; f.asked <= min(ahead, mostAhead); f.asked++ {
		f.asks <- struct{}{}
	}
	select {
	case chunk, open := <-f.chunks:
		if !open {
			return chunk, f.message
		}
		f.asked--
		return chunk, ""
	case <-ctx.Done():
		return mapping.DataChunk{}, ""
	}
}

// stop takes back what was asked for. done closes when DuckDB has returned.
func (f *fetcher) stop() {
	close(f.asks)
	for range f.asks {
	}
}

// discard comes after done.
func (f *fetcher) discard() {
	for chunk := range f.chunks {
		mapping.DestroyDataChunk(&chunk)
	}
}
