package format

import (
	"cmp"
	"context"
	"errors"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strconv"

	"golang.org/x/sync/errgroup"

	"github.com/gulisql/gulisql/internal/compile/sqlerr"
	"github.com/gulisql/gulisql/internal/hive/cores"
	"github.com/gulisql/gulisql/internal/hive/vector"
)

// Encoder makes one file, as a header, pieces that are encoded side by side, and a footer.
type Encoder interface {
	Header() []byte
	// Add takes some rows of the columns. It keeps nothing of the vectors.
	Add(columns []*vector.Vector, rows []int) error
	// Held is the size of the rows since the last Cut, and full says that they are enough for a piece.
	Held() (size int, full bool)
	// Cut takes those rows. Its result encodes them, on any goroutine.
	Cut() func() ([]byte, error)
	// Footer is called when all the pieces are encoded.
	Footer() ([]byte, error)
}

// Writing says how a layout's files are made.
type Writing struct {
	NewEncoder func() Encoder
	// Ending must end their names.
	Ending string
}

// mostHeld is the size of the rows that may wait, over all the files.
const mostHeld = 64 << 20

// Write reads a cursor into files in an empty folder, and returns their paths and the number of rows.
// With split, the last column is the number of the row's file, counted from 0 without gaps.
// Without it there is one file, even if there are no rows.
func (w Writing) Write(ctx context.Context, cursor vector.Rows, split bool, dir string) (paths []string, rows int64, err error) {
	set := &fileSet{Writing: w, dir: dir}
	set.pieces, ctx = errgroup.WithContext(ctx)
	set.pieces.SetLimit(min(cores.Count, 8)) // each holds a piece in memory
	set.syncs.SetLimit(4)
	if !split {
		set.file(0)
	}
	for err == nil {
		var batch *vector.Batch
		if batch, err = cursor.Next(); err == nil {
			err = errors.Join(ctx.Err(), set.add(batch, split))
			rows += int64(batch.Rows)
		}
	}
	if errors.Is(err, io.EOF) {
		paths, err = set.finish(), nil
	}
	if failed := cmp.Or(set.pieces.Wait(), set.syncs.Wait()); failed != nil {
		err = failed
	}
	return paths, rows, err
}

type fileSet struct {
	Writing
	dir     string
	files   []*newFile
	touched []*newFile
	held    int
	pieces  *errgroup.Group
	syncs   errgroup.Group
}

type newFile struct {
	Encoder
	path    string
	rows    []int // of the present batch
	held    int
	written chan struct{} // closed after its latest piece, or nil if it has none
}

func (s *fileSet) file(number int) *newFile {
	for len(s.files) <= number {
		s.files = append(s.files, &newFile{Encoder: s.NewEncoder(), path: filepath.Join(s.dir, strconv.Itoa(len(s.files)))})
	}
	return s.files[number]
}

func (s *fileSet) add(batch *vector.Batch, split bool) error {
	columns, numbers := batch.Columns, make([]int64, batch.Rows)
	if last := len(columns) - 1; split {
		columns, numbers = columns[:last], columns[last].Ints
	}
	s.touched = s.touched[:0]
	for row, number := range numbers {
		f := s.file(int(number))
		if f.rows = append(f.rows, row); len(f.rows) == 1 {
			s.touched = append(s.touched, f)
		}
	}
	for _, f := range s.touched {
		if err := f.Add(columns, f.rows); err != nil {
			return err
		}
		size, full := f.Held()
		if s.held, f.held, f.rows = s.held+size-f.held, size, f.rows[:0]; full {
			s.cut(f)
		}
	}
	for s.held > mostHeld {
		s.cut(slices.MaxFunc(s.files, func(a, b *newFile) int { return a.held - b.held }))
	}
	return nil
}

func (s *fileSet) cut(f *newFile) {
	s.held, f.held = s.held-f.held, 0
	s.append(f, f.Cut(), func() ([]byte, error) { return nil, nil })
}

func (s *fileSet) finish() (paths []string) {
	for _, f := range s.files {
		last := func() ([]byte, error) { return nil, nil }
		if f.held > 0 {
			last = f.Cut()
		}
		s.append(f, last, f.Footer)
		paths = append(paths, f.path)
	}
	return paths
}

// append adds a piece to a file, and then what inTurn gives, which is called once the earlier pieces are written.
// A file is open only meanwhile, as there may be thousands.
func (s *fileSet) append(f *newFile, piece, inTurn func() ([]byte, error)) {
	var header []byte
	earlier, written := f.written, make(chan struct{})
	if f.written = written; earlier == nil {
		header = f.Header()
	}
	s.pieces.Go(func() (err error) {
		defer close(written)
		defer sqlerr.Recover(&err)
		encoded, err := piece()
		if earlier != nil {
			<-earlier
		}
		if err != nil {
			return err
		}
		after, err := inTurn()
		if err != nil {
			return err
		}
		return s.appendTo(f.path, header, encoded, after)
	})
}

func (s *fileSet) appendTo(path string, parts ...[]byte) error {
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_APPEND, 0o666)
	if err != nil {
		return err
	}
	for _, part := range parts {
		if err == nil && len(part) > 0 {
			_, err = file.Write(part)
		}
	}
	// The commit waits for the disk, and so much the less for what is on its way already.
	const worthSyncing = 1 << 20
	if err == nil && len(parts[1]) > worthSyncing && s.syncs.TryGo(func() error { return errors.Join(file.Sync(), file.Close()) }) {
		return nil
	}
	return errors.Join(err, file.Close())
}

// AppendRow appends one row of the columns.
type AppendRow func(out []byte, columns []*vector.Vector, row int) ([]byte, error)

// Loss is a row that would read back changed, and what would keep it.
type Loss struct{ What, Mend string }

// RowEncoder is the Encoder of a format that stores one row after another.
type RowEncoder struct {
	Head, Foot []byte
	// NoRows stands between the two if no piece does.
	NoRows    []byte
	PieceSize int
	AppendRow AppendRow
	// Check, if set, sees the rows of each Add. They lie in the text from the start, and each ends at its place.
	Check func(text []byte, start int, ends []int, columns []*vector.Vector, rows []int) error
	// Pack makes a piece of the rows, each of which ends at its place among the ends.
	Pack func(rows []byte, ends []int) []byte

	rows []byte
	ends []int
}

func (e *RowEncoder) Header() []byte { return e.Head }

func (e *RowEncoder) Add(columns []*vector.Vector, rows []int) (err error) {
	start, before := len(e.rows), len(e.ends)
	for _, row := range rows {
		if e.rows, err = e.AppendRow(e.rows, columns, row); err != nil {
			return err
		}
		e.ends = append(e.ends, len(e.rows))
	}
	if e.Check == nil {
		return nil
	}
	return e.Check(e.rows, start, e.ends[before:], columns, rows)
}

func (e *RowEncoder) Held() (size int, full bool) {
	size = len(e.rows) + 8*len(e.ends)
	return size, size >= e.PieceSize
}

func (e *RowEncoder) Cut() func() ([]byte, error) {
	rows, ends := e.rows, e.ends
	e.rows, e.ends, e.NoRows = nil, nil, nil
	return func() ([]byte, error) { return e.Pack(rows, ends), nil }
}

func (e *RowEncoder) Footer() ([]byte, error) { return slices.Concat(e.NoRows, e.Foot), nil }
