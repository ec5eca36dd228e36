package serde

import (
	"bufio"
	"errors"
	"fmt"
	"io"
)

const byteOrderMark = "\xef\xbb\xbf"

// Reader gives the rows of one file.
type Reader struct {
	path           string
	file           io.Closer
	lines          lineSource
	decode         decodeLine
	header, footer int
	// held are the latest lines, which may turn out to be the footer.
	held      []string
	linesRead int
}

// Open starts to read a file. Only the wanted columns are parsed; nil wants all. A binary file is refused.
func (f *Format) Open(path string, wanted []bool) (*Reader, error) {
	places := make([]bool, len(f.columns))
	for i := range places {
		places[i] = wanted == nil || i < len(wanted) && wanted[i]
	}
	decode, err := f.codec.decoder(places)
	if err != nil {
		return nil, err
	}
	if f.ignoresEncoding {
		decode = onlyUTF8(decode)
	}
	c, err := openContent(path)
	if err != nil {
		return nil, err
	}
	if c.kind != textKind {
		_ = c.file.Close()
		return nil, refusal(path, c.kind)
	}
	r := &Reader{path: path, file: c.file, decode: decode, header: f.header, footer: f.footer}
	if text := f.charset.decode(withoutMark(c.Reader)); f.recordDelimiter != "" {
		r.lines = newRecords(text, f.recordDelimiter)
	} else {
		r.lines = newLines(text, c.sizeHint)
	}
	return r, nil
}

// withoutMark drops a UTF-8 byte order mark from the start of a file, as Hadoop does for any encoding.
func withoutMark(source *bufio.Reader) io.Reader {
	if source.Buffered() >= len(byteOrderMark) {
		if head, _ := source.Peek(len(byteOrderMark)); string(head) == byteOrderMark {
			_, _ = source.Discard(len(byteOrderMark))
		}
	}
	return source
}

// Next fills the wanted places of row, and returns io.EOF after the last row.
// Its strings share memory with the lines around them: clone one to keep it for long.
func (r *Reader) Next(row []any) error {
	line, err := r.nextLine()
	if err != nil {
		return err
	}
	if err := r.decode(line, row); err != nil {
		return fmt.Errorf("%s, line %d: %w", r.path, r.Line(), err)
	}
	return nil
}

// Line is the number in the file of the last row's line.
func (r *Reader) Line() int { return r.linesRead - r.footer }

// nextLine passes over the header and the footer.
func (r *Reader) nextLine() (string, error) {
	for {
		line, err := r.lines.next()
		if err != nil {
			if errors.Is(err, io.EOF) {
				return "", io.EOF
			}
			return "", fmt.Errorf("%s, line %d: %w", r.path, r.linesRead+1, err)
		}
		if r.linesRead++; r.linesRead <= r.header {
			continue
		}
		if r.footer == 0 {
			return line, nil
		}
		if r.held = append(r.held, line); len(r.held) > r.footer {
			line, r.held = r.held[0], r.held[1:]
			return line, nil
		}
	}
}

// Close closes the file.
func (r *Reader) Close() error { return r.file.Close() }
