package engine

import (
	"cmp"
	"encoding/gob"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"sync"

	"github.com/gulisql/gulisql/internal/hive/types"
	"github.com/gulisql/gulisql/internal/hive/vector"
	"github.com/gulisql/gulisql/internal/store/scratch"
)

// spool keeps rows for a reader, who may follow while they are still being added.
// The first batch stays in memory, so a small result needs no disk. The others go to a private file.
type spool struct {
	columns []types.Column

	dir     *scratch.Dir
	in, out *os.File
	encoder *gob.Encoder
	decoder *gob.Decoder
	first   *vector.Batch
	taken   int

	changed *sync.Cond
	added   int
	err     error // what the reader gets after the last batch; nil while more may come
}

func newSpool(columns []types.Column) *spool {
	return &spool{columns: columns, changed: sync.NewCond(new(sync.Mutex))}
}

func (s *spool) addAll(rows vector.Rows) error {
	for {
		batch, err := rows.Next()
		if errors.Is(err, io.EOF) {
			return nil
		} else if err != nil {
			return err
		} else if err := s.add(batch); err != nil {
			return err
		}
	}
}

func (s *spool) add(batch *vector.Batch) error {
	if s.added == 0 {
		s.first = vector.NewBatch(s.columns)
		s.first.CopyFrom(batch)
	} else if err := s.write(batch); err != nil {
		return fmt.Errorf("cannot keep the rest of the result in a temporary file: %w", err)
	}
	s.changed.L.Lock()
	defer s.changed.L.Unlock()
	s.added++
	s.changed.Signal()
	return nil
}

func (s *spool) write(batch *vector.Batch) (err error) {
	if s.dir == nil {
		if s.dir, err = scratch.New("result"); err != nil {
			return err
		}
		path := filepath.Join(s.dir.Path, "rows")
		if s.out, err = os.Create(path); err != nil {
			return err
		} else if s.in, err = os.Open(path); err != nil {
			return err
		}
		s.encoder, s.decoder = gob.NewEncoder(s.out), gob.NewDecoder(s.in)
	}
	return s.encoder.Encode(batch)
}

// end says that no more rows will come, and why if that is a failure.
func (s *spool) end(failure error) {
	s.changed.L.Lock()
	defer s.changed.L.Unlock()
	s.err = cmp.Or(failure, io.EOF)
	s.changed.Signal()
}

func (s *spool) Columns() []types.Column { return s.columns }

func (s *spool) Next() (*vector.Batch, error) {
	s.changed.L.Lock()
	for s.taken == s.added && s.err == nil {
		s.changed.Wait()
	}
	more, err := s.taken < s.added, s.err
	s.changed.L.Unlock()
	if !more {
		return nil, err
	} else if s.taken++; s.taken == 1 {
		return s.first, nil
	}
	batch := new(vector.Batch)
	if err := s.decoder.Decode(batch); err != nil {
		// Not wrapped: an io.EOF here is no end of the rows.
		return nil, errors.New("cannot read the result back from its temporary file: " + err.Error())
	}
	return batch, nil
}

// Close must not come while rows are being added.
func (s *spool) Close() error {
	dir := s.dir
	_, _, s.dir = s.in.Close(), s.out.Close(), nil // either may be nil, and the rows are given up
	return dir.Close()
}
