package etl

import (
	"archive/zip"
	"bufio"
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/klauspost/compress/gzip"
	"golang.org/x/text/encoding"

	"github.com/gulisql/gulisql/internal/encodings"
)

// A source is one log: a file, a member of an archive, or standard input.
type source struct {
	name   string
	member *zip.File
}

var workbookEndings = []string{".xlsx", ".xlsm", ".xlsb", ".xls", ".ods", ".et", ".numbers"}

const workbookAdvice = `a workbook: save it as "Unicode Text" or "CSV UTF-8", and load that file`

func endingOf(name string) string { return strings.ToLower(filepath.Ext(name)) }

// addFile adds a log, or the logs of a zip archive.
func (in *inputs) addFile(s source, size int64) error {
	switch ending := endingOf(s.name); {
	case slices.Contains(workbookEndings, ending):
		return fmt.Errorf("%q is %s", s.name, workbookAdvice)
	case ending == ".zip" && s.member == nil:
		return in.addArchive(s.name)
	case ending == ".gz":
		in.streamed = true
	}
	in.sources, in.size = append(in.sources, s), in.size+size
	return nil
}

func (in *inputs) addArchive(name string) error {
	archive, err := zip.OpenReader(name)
	if err != nil {
		return fmt.Errorf("%q is no whole zip archive; was its download cut short? (%w)", name, err)
	}
	in.archives = append(in.archives, archive)
	members := slices.SortedFunc(slices.Values(archive.File), func(a, b *zip.File) int { return strings.Compare(a.Name, b.Name) })
	for _, member := range members {
		s := source{name + "/" + member.Name, member}
		switch {
		case member.Name == "[Content_Types].xml":
			return fmt.Errorf("%q is %s", name, workbookAdvice)
		case member.FileInfo().IsDir():
		case isNoLog(path.Base(member.Name)):
			in.skipped = append(in.skipped, s.name)
		default:
			if err := in.addFile(s, int64(member.UncompressedSize64)); err != nil {
				return err
			}
		}
	}
	return nil
}

func (in *inputs) close() {
	for _, archive := range in.archives {
		_ = archive.Close() // it was only read
	}
}

var gzipMagic = []byte{0x1f, 0x8b}

// open is the one place where a source becomes a stream of UTF-8.
func (s source) open(ctx context.Context, stdin io.Reader, code encoding.Encoding) (io.ReadCloser, error) {
	raw, err := s.openBytes(stdin)
	if err != nil {
		return nil, err
	}
	input := cancellable{closer: raw, stop: context.AfterFunc(ctx, func() { _ = raw.Close() })}
	buffered := bufio.NewReader(raw)
	if start, _ := buffered.Peek(len(gzipMagic)); bytes.Equal(start, gzipMagic) || len(start) < len(gzipMagic) && endingOf(s.name) == ".gz" {
		unpacked, err := gzip.NewReader(buffered)
		if err != nil {
			_ = input.Close()
			return nil, cannotRead(s.name, io.ErrUnexpectedEOF)
		}
		buffered = bufio.NewReader(unpacked)
	}
	input.Reader = encodings.NewReader(buffered, code)
	return input, nil
}

func (s source) openBytes(stdin io.Reader) (io.ReadCloser, error) {
	switch {
	case s.member != nil:
		member, err := s.member.Open()
		if err != nil {
			return nil, cannotRead(s.name, err)
		}
		return io.NopCloser(member), nil // a read of it never waits, and must not meet a Close
	case s.name != stdinPath:
		return os.Open(s.name)
	}
	// Unlike a read of stdin, a read of the pipe ends when it is closed.
	r, w := io.Pipe()
	go func() {
		_, err := io.Copy(w, stdin)
		_ = w.CloseWithError(err)
	}()
	return r, nil
}

func cannotRead(name string, err error) error {
	if errors.Is(err, io.ErrUnexpectedEOF) {
		return fmt.Errorf("%q ends too soon; was its download cut short? (%w)", name, err)
	}
	return fmt.Errorf("cannot read %q: %w", name, err)
}

// cancellable is an input that the end of a context closes.
type cancellable struct {
	io.Reader
	closer io.Closer
	stop   func() bool
}

func (c cancellable) Close() error {
	c.stop()
	return c.closer.Close()
}
