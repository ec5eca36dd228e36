package etl

import (
	"bytes"
	"errors"
	"io"
	"sync"

	"github.com/gulisql/gulisql/internal/guli/logrule"
)

const (
	// chunkSize is the input that makes one output file.
	chunkSize = 8 << 20
	// headSize is how much of the input is kept to say what it seems to be.
	headSize = 4096
)

// A chunk is a run of whole lines, from one file or several.
type chunk struct {
	size   int
	number int
	buffer []byte
	pieces []piece
}

// A piece is the part of a chunk that comes from one file.
type piece struct {
	file      string
	firstLine int64
	data      []byte
	csv       bool
	last      bool // the file ends with it
}

// A chunker cuts the input files into chunks for any number of goroutines.
type chunker struct {
	mu       sync.Mutex
	in       *inputs
	progress func(done, total int64)

	current    int           // the first source that is not finished
	input      io.ReadCloser // that source, once it is open
	nextLine   int64
	unfinished []byte // the start of a line that the last chunk had no room for
	chunks     int
	done       int64
	head       piece
}

func (s *chunker) hasMore() bool { return s.current < len(s.in.sources) }

// fill loads the next lines into c, or returns io.EOF if the input is used up.
// With another error, c holds the lines that came before it.
func (s *chunker) fill(c *chunk) error {
	s.mu.Lock()
	defer s.mu.Unlock()
	c.number, c.pieces = s.chunks, c.pieces[:0]
	s.chunks++
	if !s.hasMore() {
		return io.EOF
	}
	if need := c.size + len(s.unfinished); len(c.buffer) < need {
		c.buffer = make([]byte, need+logrule.MaxLine)
	}
	for free := c.buffer[:c.size+len(s.unfinished)]; s.hasMore() && len(free) > 0; {
		n, err := s.readPiece(c, free)
		if err != nil {
			s.current = len(s.in.sources)
			return err
		}
		free = free[n:]
	}
	if s.progress != nil && s.in.streamed {
		s.progress(s.done, -1)
	} else if s.progress != nil {
		s.progress(s.done, s.in.size)
	}
	return nil
}

// readPiece adds lines of the current file to c, and says how much of free it used.
func (s *chunker) readPiece(c *chunk, free []byte) (int, error) {
	file := s.in.sources[s.current].name
	if s.input == nil {
		input, err := s.in.openLog(s.current)
		if input == nil {
			return 0, err
		}
		s.input, s.nextLine = input, 1
	}
	carried := copy(free, s.unfinished)
	n, ended, err := readFull(s.input, free[carried:])
	if err != nil {
		return 0, cannotRead(file, err)
	}
	s.done += int64(n)
	data := free[:carried+n]
	whole := len(data)
	if ended {
		s.close()
		s.current++
	} else {
		// A CR at the very end may be half of a CRLF.
		whole = bytes.LastIndexAny(bytes.TrimSuffix(data, cr), "\r\n") + 1
	}
	s.unfinished = append(s.unfinished[:0], data[whole:]...)
	s.addPiece(c, file, data[:whole], ended)
	if len(bytes.TrimSuffix(s.unfinished, cr)) > logrule.MaxLine {
		return 0, logrule.LineTooLong(file, s.nextLine)
	}
	return len(data), nil
}

func (s *chunker) addPiece(c *chunk, file string, data []byte, last bool) {
	if s.nextLine == 1 {
		data = bytes.TrimPrefix(data, byteOrderMark) // as Hadoop does
	}
	if len(data) == 0 {
		return
	}
	if s.head.data == nil {
		s.head = piece{file: file, data: bytes.Clone(data[:min(len(data), headSize)])}
	}
	c.pieces = append(c.pieces, piece{file, s.nextLine, data, endingOf(unpackedName(file)) == ".csv", last})
	s.nextLine += countLineEnds(data)
}

func (s *chunker) close() {
	if s.input != nil {
		_ = s.input.Close()
		s.input = nil
	}
}

// readFull is io.ReadFull, except that it tells the input's end from a
// reader's own io.ErrUnexpectedEOF, which means that the input was cut short.
func readFull(r io.Reader, p []byte) (n int, ended bool, err error) {
	for n < len(p) && err == nil {
		var more int
		more, err = r.Read(p[n:])
		n += more
	}
	if errors.Is(err, io.EOF) {
		return n, true, nil
	}
	return n, false, err
}
