package format

import (
	"bytes"
	"fmt"
	"io"
	"os"
	"regexp"
	"slices"
	"strings"

	"github.com/gulisql/gulisql/internal/store/format/codec"
	"github.com/gulisql/gulisql/internal/store/format/wire"
)

// Ends is what a file is known by.
type Ends struct {
	Head []byte // its first 4096 bytes, or all
	Tail []byte // its last 8, or none if it is shorter or compressed
	Size int64
}

// Starts reports whether the file starts with the prefix, and the rest of its head with a match of the pattern.
// Magic bytes that a row of text could start with need such a pattern.
func (e Ends) Starts(prefix, pattern string) bool {
	rest, found := bytes.CutPrefix(e.Head, []byte(prefix))
	return found && (pattern == "" || regexp.MustCompile("(?s)^(?:"+pattern+")").Match(rest))
}

// Identify tells what a file is: one of the known formats, or one with a Refusal. The last of known is the one
// without magic bytes, which alone may be compressed as a whole. It sets the file's Size and Glanced.
func Identify(file *File, known []*Format) (*Format, error) {
	open, err := os.Open(file.Path)
	if err != nil {
		return nil, err
	}
	defer func() { _ = open.Close() }()
	buffer := wire.Borrow()
	defer wire.Return(buffer)
	ends, err := readEnds(open, buffer)
	if err != nil {
		return nil, err
	}
	plain, packing := known[len(known)-1], codec.OfFile(file.Path)
	found := match(ends, known)
	switch file.Size = ends.Size; {
	case strings.HasSuffix(file.Path, ".lzo.index"):
		found, file.Size = plain, 0 // it only says where the blocks of its neighbour start
	case packing != nil && ends.Size > 0 && (found == plain || slices.Contains(packed, found)):
		var inner Ends
		content, err := packing.Open(io.NewSectionReader(open, 0, ends.Size))
		if err == nil {
			inner.Head, err = io.ReadAll(io.LimitReader(content, headSize))
		}
		if err != nil {
			return nil, fmt.Errorf("the name ends in %s, but the file does not decompress: %w", packing.Ending, err)
		} else if found = match(inner, known); found != plain {
			found = unsupported("compressed "+found.Name, "unpack it", nil)
		}
	case found.Glance != nil:
		file.Glanced = found.Glance(open, ends.Size)
	}
	return found, nil
}

const headSize = 4096

func readEnds(file *os.File, buffer *[]byte) (ends Ends, err error) {
	info, err := file.Stat()
	if err != nil {
		return ends, err
	}
	const tailSize = 8
	ends.Size = info.Size()
	*buffer = slices.Grow((*buffer)[:0], headSize)
	ends.Head = (*buffer)[:min(ends.Size, headSize)]
	if _, err = io.ReadFull(file, ends.Head); err == nil && ends.Size >= tailSize {
		ends.Tail = make([]byte, tailSize)
		_, err = file.ReadAt(ends.Tail, ends.Size-tailSize)
	}
	return ends, err
}

func match(ends Ends, known []*Format) *Format {
	for _, formats := range [][]*Format{known, packed, foreign} {
		for _, f := range formats {
			if f.Magic != nil && f.Magic(ends) {
				return f
			}
		}
	}
	return known[len(known)-1]
}
