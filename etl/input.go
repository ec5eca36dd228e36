package etl

import (
	"archive/zip"
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/gulisql/gulisql/internal/hive/encodings"
)

// A source is a file, a member of an archive, or standard input. It is one log, unless it turns out to be a tar archive.
type source struct {
	name   string
	member func() (io.ReadCloser, error)
	depth  int // how many tar archives it lies in
}

var workbookEndings = []string{".xlsx", ".xlsm", ".xlsb", ".xls", ".ods", ".et", ".numbers"}

const workbookAdvice = `a workbook: save it as "Unicode Text" or "CSV UTF-8", and load that file`

func endingOf(name string) string { return strings.ToLower(filepath.Ext(name)) }

func isWorkbook(name string) bool { return slices.Contains(workbookEndings, endingOf(name)) }

// addFile adds a log, or the logs of a zip archive.
func (in *inputs) addFile(s source, size int64) error {
	switch {
	case isWorkbook(s.name):
		return fmt.Errorf("%q is %s", s.name, workbookAdvice)
	case endingOf(s.name) == ".zip" && s.member == nil:
		return in.addZip(s.name)
	}
	in.streamed = in.streamed || isPackedName(s.name)
	in.sources, in.size = append(in.sources, s), in.size+size
	return nil
}

func (in *inputs) addZip(name string) error {
	archive, err := zip.OpenReader(name)
	if err != nil {
		return fmt.Errorf("%q is no whole zip archive; was its download cut short? (%w)", name, err)
	}
	in.opened = append(in.opened, archive)
	members := slices.DeleteFunc(slices.Clone(archive.File), func(member *zip.File) bool { return member.FileInfo().IsDir() })
	slices.SortStableFunc(members, func(a, b *zip.File) int { return strings.Compare(a.Name, b.Name) })
	var names []string
	for _, member := range members {
		names = append(names, memberName(member.Name))
	}
	root := rootOf(names)
	for i, member := range members {
		s := source{name: name + "/" + member.Name, member: member.Open}
		switch {
		case member.Name == "[Content_Types].xml":
			return fmt.Errorf("%q is %s", name, workbookAdvice)
		case hasNoLogPart(strings.TrimPrefix(names[i], root)):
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
	for _, opened := range in.opened {
		_ = opened.Close() // it was only read, or is of no more use
	}
}

// openLog is the one place where a source becomes a stream of UTF-8. For a tar archive it gives no stream, and puts
// the archive's logs in the place of source i.
func (in *inputs) openLog(i int) (_ io.ReadCloser, err error) {
	s := in.sources[i]
	input, err := in.open(s)
	if err != nil {
		return nil, err
	}
	if isTar(input.head) {
		defer func() { _ = input.Close() }()
		logs, err := in.tarLogs(s, input.Reader)
		in.sources, in.streamed = slices.Replace(in.sources, i, i+1, logs...), true
		return nil, err
	}
	text, err := in.decode(input)
	if err != nil {
		err = cannotRead(s.name, err)
	} else if tarName.MatchString(s.name) && len(input.head) < tarBlock && !in.layout.passesAny(text, in.delimiter) {
		err = cannotRead(s.name, io.ErrUnexpectedEOF)
	} else if what := binaryKind(in.layout, in.delimiter, input.head, text); what != "" {
		err = fmt.Errorf("%q is %s", s.name, what)
	}
	if err != nil {
		_ = input.Close()
		return nil, err
	}
	return input, nil
}

// holdsRows reports whether a file that is not to be read starts like a log of the job's kind, or is an archive.
func (in *inputs) holdsRows(s source) bool {
	input, err := in.open(s)
	if err != nil {
		return false
	}
	defer func() { _ = input.Close() }()
	text, _ := in.decode(input)
	return isTar(input.head) || endingOf(s.name) == ".zip" || in.layout.passesAny(text, in.delimiter)
}

// A stream is the unpacked bytes of a source. The end of the job's context closes it.
type stream struct {
	*bufio.Reader
	head   []byte
	closer io.Closer
	stop   func() bool
}

func (s *stream) Close() error {
	s.stop()
	return s.closer.Close()
}

func (in *inputs) open(s source) (*stream, error) {
	raw, err := s.openBytes(in.stdin)
	if err != nil {
		return nil, err
	}
	input := &stream{closer: raw, stop: context.AfterFunc(in.ctx, func() { _ = raw.Close() })}
	if input.Reader, input.head, err = unpack(interruptible{in.ctx, raw}, s.name); err != nil {
		_ = input.Close()
		return nil, cannotRead(s.name, err)
	}
	return input, nil
}

// decode makes a stream give UTF-8, and returns the start of that.
func (in *inputs) decode(input *stream) ([]byte, error) {
	input.Reader = bufio.NewReaderSize(encodings.NewReader(input.Reader, in.encoding), headSize)
	return peek(input.Reader)
}

func (s source) openBytes(stdin io.Reader) (io.ReadCloser, error) {
	switch {
	case s.member != nil:
		member, err := s.member()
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

type interruptible struct {
	ctx context.Context
	io.Reader
}

func (r interruptible) Read(p []byte) (int, error) {
	if err := r.ctx.Err(); err != nil {
		return 0, err
	}
	return r.Reader.Read(p)
}

func cannotRead(name string, err error) error {
	if errors.Is(err, io.ErrUnexpectedEOF) {
		return fmt.Errorf("%q ends too soon; was its download cut short? (%w)", name, err)
	}
	return fmt.Errorf("cannot read %q: %w", name, err)
}
