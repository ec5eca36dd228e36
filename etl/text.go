package etl

import (
	"bufio"
	"cmp"
	"io"
)

// A textSink writes rows as the mapper does: the fields' own text, with tabs
// between fields and & between the items of a list.
type textSink struct {
	files   *partFiles
	dir     string
	columns []column
	file    io.WriteCloser
	out     *bufio.Writer
	line    []byte
}

func (s *textSink) add(chunk int, r *row) error {
	if s.file == nil {
		file, err := s.files.create(s.dir, "part-m-%05d", chunk)
		if err != nil {
			return err
		}
		s.file, s.out = file, bufio.NewWriterSize(file, 256<<10)
	}
	line := s.line[:0]
	for i, c := range s.columns {
		text := r.values[i].text
		if len(text) == 0 && i == len(s.columns)-1 {
			break // no related video, and no tab for it
		}
		start := len(line)
		line = append(line, text...)
		if c.typ == listType {
			replaceByte(line[start:], c.separator, '&')
		}
		line = append(line, '\t')
	}
	line[len(line)-1] = '\n'
	s.line = line
	_, err := s.out.Write(line)
	return err
}

func (s *textSink) finish() error {
	if s.file == nil {
		return nil
	}
	err := cmp.Or(s.out.Flush(), s.file.Close())
	s.file = nil
	return err
}
