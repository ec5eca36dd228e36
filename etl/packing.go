package etl

import (
	"bufio"
	"bytes"
	"compress/bzip2"
	"errors"
	"io"
	"path/filepath"
	"slices"
	"strings"

	"github.com/klauspost/compress/gzip"
	"github.com/klauspost/compress/zstd"
	"github.com/ulikunitz/xz"
)

// mostLayers bounds packing within packing, and archives within archives, which can go on for ever.
const mostLayers = 4

var errTooManyLayers = errors.New("it is packed too many times over; unpack it")

// A packing is a way to compress one file. Its first bytes tell it, whatever the file's name.
type packing struct {
	ending string
	starts []string // ? stands for any byte
	unpack func(io.Reader) (io.Reader, error)
}

var packings = []packing{
	{".gz", []string{"\x1f\x8b"}, func(r io.Reader) (io.Reader, error) { return gzip.NewReader(r) }},
	{".bz2", []string{"BZh?1AY&SY", "BZh?\x17rE8P\x90"}, func(r io.Reader) (io.Reader, error) { return bzip2.NewReader(r), nil }},
	{".xz", []string{"\xfd7zXZ\x00"}, unpackXZ},
	{".zst", []string{"\x28\xb5\x2f\xfd", "?\x2a\x4d\x18"}, func(r io.Reader) (io.Reader, error) {
		return zstd.NewReader(r, zstd.WithDecoderConcurrency(1)) // with no goroutine, it needs no Close
	}},
}

// marks reports whether a file that begins with head is packed this way, or was before it was cut short.
func (p packing) marks(head []byte, ending string) bool {
	return slices.ContainsFunc(p.starts, func(start string) bool {
		for i := range min(len(start), len(head)) {
			if start[i] != '?' && start[i] != head[i] {
				return false
			}
		}
		return len(head) >= len(start) || ending == p.ending
	})
}

func isPackedName(name string) bool {
	return slices.ContainsFunc(packings, func(p packing) bool { return p.ending == endingOf(name) })
}

func unpackedName(name string) string {
	if isPackedName(name) {
		return strings.TrimSuffix(name, filepath.Ext(name))
	}
	return name
}

// unpack takes off every layer of compression, and gives the first bytes of what is inside.
func unpack(r io.Reader, name string) (plain *bufio.Reader, head []byte, err error) {
	for layers, ending := 0, endingOf(name); layers <= mostLayers; layers, ending = layers+1, "" {
		plain = bufio.NewReaderSize(r, headSize)
		if head, err = peek(plain); err != nil {
			return nil, nil, err
		}
		i := slices.IndexFunc(packings, func(p packing) bool { return p.marks(head, ending) })
		if i < 0 {
			return plain, head, nil
		} else if len(head) == 0 {
			return nil, nil, io.ErrUnexpectedEOF
		}
		if r, err = packings[i].unpack(plain); errors.Is(err, io.EOF) {
			return nil, nil, io.ErrUnexpectedEOF
		} else if err != nil {
			return nil, nil, err
		}
	}
	return nil, nil, errTooManyLayers
}

func peek(r *bufio.Reader) ([]byte, error) {
	head, err := r.Peek(headSize)
	if errors.Is(err, io.EOF) {
		err = nil
	}
	return bytes.Clone(head), err
}

// xzReader fails for a stream without its footer, which the library takes for whole if it was cut between two blocks.
type xzReader struct {
	io.Reader
	last [2]byte // of the packed bytes, before any zeros that pad them
}

func unpackXZ(packed io.Reader) (_ io.Reader, err error) {
	r := &xzReader{}
	r.Reader, err = xz.NewReader(bufio.NewReader(io.TeeReader(packed, r)))
	return r, err
}

func (r *xzReader) Write(packed []byte) (int, error) {
	end := bytes.TrimRight(packed, "\x00")
	for _, b := range end[max(len(end)-len(r.last), 0):] {
		r.last = [2]byte{r.last[1], b}
	}
	return len(packed), nil
}

func (r *xzReader) Read(p []byte) (int, error) {
	n, err := r.Reader.Read(p)
	if errors.Is(err, io.EOF) && string(r.last[:]) != "YZ" {
		err = io.ErrUnexpectedEOF
	}
	return n, err
}
