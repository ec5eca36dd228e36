package orc

import (
	"bytes"
	"io"
	"slices"
	"sync"

	"github.com/gulisql/gulisql/internal/store/format/codec"
	"github.com/gulisql/gulisql/internal/store/format/wire"
)

// codecs and their names stand in the order of their numbers.
var (
	codecs     = []*codec.Block{nil, codec.Deflate, codec.Snappy, codec.LZO, codec.LZ4, codec.Zstd}
	codecNames = []string{"NONE", "ZLIB", "SNAPPY", "LZO", "LZ4", "ZSTD"}
)

// compression cuts a stream into chunks. Each has a header with its length, whose lowest bit says that it is stored plainly.
type compression struct {
	codec     *codec.Block // or nil, and then there are no chunks
	chunkSize int
}

const (
	chunkHeader  = 3
	longestChunk = 1 << 23
)

func (c compression) pack(out, plain []byte) []byte {
	if c.codec == nil {
		return append(out, plain...)
	}
	for chunk := range slices.Chunk(plain, c.chunkSize) {
		start := len(out) + chunkHeader
		out = c.codec.Pack(append(out, 0, 0, 0), chunk)
		header := (len(out) - start) << 1
		if len(out)-start >= len(chunk)-len(chunk)/10 { // to unpack it would take longer than to read the rest
			out, header = append(out[:start], chunk...), len(chunk)<<1|1
		}
		out[start-3], out[start-2], out[start-1] = byte(header), byte(header>>8), byte(header>>16)
	}
	return out
}

// stream reads and unpacks its chunks as they are needed.
type stream struct {
	wire.Bytes // unpacked, and not read yet
	compression
	file           io.ReaderAt
	start, at, end int64 // in the file
	plain, packed  *[]byte

	// plainSize, if set, finds the size of all the chunks unpacked.
	plainSize func() int64
	isRegular func() bool
	skipped   int // bytes to drop before the next are taken
}

func (c compression) open(file io.ReaderAt, where extent, plain, packed *[]byte) *stream {
	s := &stream{compression: c, file: file, plain: plain, packed: packed}
	s.start, s.at, s.end = where.offset, where.offset, where.offset+where.length
	s.isRegular = sync.OnceValue(s.hasFullChunks)
	return s
}

// nextChunk moves past a chunk, and says where its bytes are. Without a codec it is any piece.
func (s *stream) nextChunk() (where extent, isPlain bool) {
	where, isPlain = extent{s.at, min(chunkSize, s.end-s.at)}, true
	if s.codec != nil {
		head := wire.ReadInto(s.packed, s.file, s.end, s.at, chunkHeader)
		header := int64(head[0]) | int64(head[1])<<8 | int64(head[2])<<16
		where, isPlain = extent{s.at + chunkHeader, header >> 1}, header&1 == 1
	}
	s.at = where.offset + where.length
	return where, isPlain
}

func (s *stream) appendChunk(out []byte, where extent, isPlain bool) []byte {
	chunk := wire.ReadInto(s.packed, s.file, s.end, where.offset, where.length)
	if isPlain {
		return append(out, chunk...)
	}
	out, err := s.codec.Unpack(out, chunk, s.chunkSize)
	if err != nil {
		wire.Damaged(err.Error())
	}
	return out
}

// fill unpacks at least n bytes, or all that there are. What was read before is no longer good.
func (s *stream) fill(n int) {
	if len(s.Bytes) >= n || s.at >= s.end {
		return
	}
	plain := append((*s.plain)[:0], s.Bytes...)
	for len(plain) < n && s.at < s.end {
		where, isPlain := s.nextChunk()
		plain = s.appendChunk(plain, where, isPlain)
	}
	s.Bytes, *s.plain = plain, plain
}

func (s *stream) take(n int) []byte {
	if s.skipped > 0 {
		s.drop()
	}
	s.fill(n)
	return s.Take(n)
}

// skip is for a stream that has plainSize, and is read by take alone.
func (s *stream) skip(n int) { s.skipped += n }

func (s *stream) drop() {
	for s.skipped > len(s.Bytes) && s.at < s.end {
		s.skipped, s.Bytes = s.skipped-len(s.Bytes), nil
		s.jump()
		s.fill(1)
	}
	s.Take(s.skipped)
	s.skipped = 0
}

// jump passes over what it can of the skipped bytes without unpacking them.
func (s *stream) jump() {
	if s.codec == nil {
		s.at, s.skipped = s.at+int64(s.skipped), 0
		return
	}
	for s.skipped >= s.chunkSize && s.at < s.end && s.isRegular() {
		s.nextChunk()
		s.skipped -= s.chunkSize
	}
}

// hasFullChunks reports whether all chunks but the last unpack to the most that a chunk may. No header says so,
// but it follows if the last has just what is left of the size.
func (s *stream) hasFullChunks() (full bool) {
	walk := *s
	walk.at = s.start
	_ = wire.Guard(func() { // damage shows if the rows reach it
		left := s.plainSize()
		where, isPlain := walk.nextChunk()
		for ; walk.at < walk.end; left -= int64(s.chunkSize) {
			where, isPlain = walk.nextChunk()
		}
		last := wire.Borrow()
		defer wire.Return(last)
		*last = walk.appendChunk((*last)[:0], where, isPlain)
		full = int64(len(*last)) == left
	})
	return full
}

// unpackAll is for a message.
func (c compression) unpackAll(stored []byte) []byte {
	const longestMessage = 256 << 20
	if c.codec == nil {
		return stored
	}
	s := c.open(bytes.NewReader(stored), extent{0, int64(len(stored))}, new([]byte), new([]byte))
	s.fill(longestMessage)
	return s.Bytes
}
