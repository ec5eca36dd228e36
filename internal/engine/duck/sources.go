package duck

import (
	"errors"
	"io"
	"sync"

	"github.com/duckdb/duckdb-go/v2/mapping"

	"github.com/gulisql/gulisql/internal/compile/plan"
	"github.com/gulisql/gulisql/internal/hive/vector"
)

// boundRows is a source of a running program.
type boundRows struct {
	run    *run
	source *plan.Rows
}

// rowScan is one pass over a source.
type rowScan struct {
	run     *run
	picked  []int // the source's column for each of DuckDB's
	columns []sourceColumn

	mutex sync.Mutex
	rows  vector.Rows
	done  bool
}

func (b boundRows) open(picked []int) (*rowScan, error) {
	wanted := make([]bool, len(b.source.Cols))
	columns := make([]sourceColumn, len(picked))
	for i, column := range picked {
		wanted[column] = true
		columns[i].init(b.source.Cols[column].T)
	}
	rows, err := b.source.Open(wanted)
	if most := b.run.thrift.chunkRows; most > 0 && err == nil {
		rows = vector.InParts(rows, most)
	}
	return &rowScan{run: b.run, picked: picked, columns: columns, rows: rows}, err
}

// next fills a chunk, and leaves it empty at the end.
func (s *rowScan) next(output mapping.DataChunk) error {
	fill := func(batch *vector.Batch) {
		if batch.Rows > vector.BatchRows {
			panic("a batch has more rows than a chunk")
		}
		for i, column := range s.picked {
			s.columns[i].store(mapping.DataChunkGetVector(output, mapping.IdxT(i)), batch.Columns[column])
		}
		mapping.DataChunkSetSize(output, mapping.IdxT(batch.Rows))
	}
	lend := s.lendInTurn
	if splits, ok := s.rows.(*vector.Splits); ok {
		lend = splits.Lend
	}
	if err := lend(fill); !errors.Is(err, io.EOF) {
		return err
	}
	return nil
}

func (s *rowScan) lendInTurn(use func(*vector.Batch)) error {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	if s.done {
		return io.EOF
	}
	batch, err := s.rows.Next()
	if s.done = err != nil; err == nil {
		use(batch)
	}
	return err
}
