package vector

import (
	"errors"
	"fmt"
	"io"
	"runtime"
	"slices"
	"sync"

	"github.com/gulisql/gulisql/internal/hive/types"
)

// Split reads a part of a source, such as a stretch of a file, while other splits read theirs. It adds rows to
// the batch until that IsFull, and calls send, which leaves the batch empty and with other vectors, or fails if nobody
// wants more. The rows that remain at the end are sent for it. The vector of a column that nobody wants is nil.
//
// A batch is read after send has returned, so a string from a buffer that is used again needs AddBytes.
type Split func(batch *Batch, send func() error) error

// batchesAhead is how far a split may run ahead of its readers.
const batchesAhead = 8

// Splits is a cursor that runs several splits at a time, and gives their rows in order.
type Splits struct {
	columns []types.Column
	wanted  []bool
	closed  chan struct{}
	workers sync.WaitGroup
	current *Batch // of Next

	mutex   sync.Mutex
	waiting []Split
	lanes   []*lane // in the order of their splits
	spare   []*Batch
}

// lane is a split that has started.
type lane struct {
	batches chan *Batch
	err     error // to be read once batches is closed
	readers int
	failed  bool
}

// ReadSplits starts to read the wanted columns of the splits.
func ReadSplits(columns []types.Column, wanted []bool, splits []Split) *Splits {
	const mostLanes = 16 // each holds batches in memory
	s := &Splits{columns: columns, wanted: wanted, waiting: splits, closed: make(chan struct{})}
	for range min(runtime.GOMAXPROCS(0), mostLanes) {
		s.startLane()
	}
	return s
}

func (s *Splits) startLane() {
	if len(s.waiting) == 0 {
		return
	}
	split, l := s.waiting[0], &lane{batches: make(chan *Batch, batchesAhead)}
	s.waiting, s.lanes = s.waiting[1:], append(s.lanes, l)
	s.workers.Go(func() {
		defer close(l.batches)
		defer func() {
			if cause := recover(); cause != nil {
				l.err = panicked{cause}
			}
		}()
		l.err = s.run(split, l.batches)
	})
}

// panicked carries a split's panic to the reader's goroutine, where it can be caught.
type panicked struct{ cause any }

func (p panicked) Error() string { return fmt.Sprint(p.cause) }

func (s *Splits) run(split Split, to chan<- *Batch) error {
	batch := s.emptyBatch()
	defer s.recycle(batch)
	send := func() error {
		if batch.Rows == 0 {
			return nil
		}
		full := s.emptyBatch()
		*full, *batch = *batch, *full
		select {
		case to <- full:
			return nil
		case <-s.closed:
			return io.ErrClosedPipe
		}
	}
	err := split(batch, send)
	for _, column := range batch.Columns {
		if column != nil {
			column.Truncate(batch.Rows) // a failure may have left half a row
		}
	}
	if sent := send(); err == nil {
		return sent
	}
	return err
}

func (s *Splits) emptyBatch() *Batch {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	if last := len(s.spare) - 1; last >= 0 {
		batch := s.spare[last]
		s.spare = s.spare[:last]
		return batch
	}
	return newMeteredBatch(s.columns, s.wanted)
}

func (s *Splits) recycle(batch *Batch) {
	batch.Reset()
	s.mutex.Lock()
	defer s.mutex.Unlock()
	s.spare = append(s.spare, batch)
}

// Columns lists the columns, wanted or not.
func (s *Splits) Columns() []types.Column { return s.columns }

func (s *Splits) Next() (_ *Batch, err error) {
	if s.current != nil {
		s.recycle(s.current)
	}
	if s.current, err = s.take(); err != nil {
		return nil, err
	}
	for _, column := range s.current.Columns {
		if column != nil {
			column.Decode()
		}
	}
	return s.current, nil
}

// Lend shows use a batch, or returns io.EOF. Unlike Next it serves many goroutines at once, at the price of the order.
// Its columns may be coded.
func (s *Splits) Lend(use func(*Batch)) error {
	batch, err := s.take()
	if err == nil {
		use(batch)
		s.recycle(batch)
	}
	return err
}

// take reads from the first lane that nobody waits for. A failure counts once the lanes before it have ended,
// so that it is always the first in the source.
func (s *Splits) take() (*Batch, error) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	for len(s.lanes) > 0 {
		l := s.lanes[0]
		if l.failed {
			if p, ok := errors.AsType[panicked](l.err); ok {
				panic(p.cause)
			}
			return nil, l.err
		} else if free := slices.IndexFunc(s.lanes, func(l *lane) bool { return l.readers == 0 && !l.failed }); free >= 0 {
			l = s.lanes[free]
		}
		l.readers++
		s.mutex.Unlock()
		batch, open := <-l.batches
		s.mutex.Lock()
		if l.readers--; open {
			return batch, nil
		} else if l.err != nil {
			l.failed = true
		} else if i := slices.Index(s.lanes, l); i >= 0 {
			s.lanes = slices.Delete(s.lanes, i, i+1)
			s.startLane()
		}
	}
	return nil, io.EOF
}

// Close returns when no split runs any more.
func (s *Splits) Close() error {
	s.mutex.Lock()
	select {
	case <-s.closed:
	default:
		s.waiting = nil
		close(s.closed)
	}
	s.mutex.Unlock()
	s.workers.Wait()
	return nil
}
