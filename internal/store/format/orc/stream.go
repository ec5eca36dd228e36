package orc

import (
	"slices"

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
		if len(out)-start >= len(chunk) {
			out, header = append(out[:start], chunk...), len(chunk)<<1|1
		}
		out[start-3], out[start-2], out[start-1] = byte(header), byte(header>>8), byte(header>>16)
	}
	return out
}

// stream unpacks its chunks as they are needed.
type stream struct {
	wire.Bytes // unpacked, and not read yet
	compression
	stored wire.Bytes
	buffer []byte
}

func (c compression) open(stored []byte) *stream {
	if c.codec == nil {
		return &stream{Bytes: stored}
	}
	return &stream{compression: c, stored: stored}
}

// fill unpacks at least n bytes, or all that there are. What was read before is no longer good.
func (s *stream) fill(n int) {
	if len(s.Bytes) >= n || len(s.stored) == 0 {
		return
	}
	for s.buffer = append(s.buffer[:0], s.Bytes...); len(s.buffer) < n && len(s.stored) > 0; {
		head := s.stored.Take(chunkHeader)
		header := int(head[0]) | int(head[1])<<8 | int(head[2])<<16
		chunk := s.stored.Take(header >> 1)
		if header&1 == 1 {
			s.buffer = append(s.buffer, chunk...)
			continue
		}
		var err error
		if s.buffer, err = s.codec.Unpack(s.buffer, chunk, s.chunkSize); err != nil {
			wire.Damaged(err.Error())
		}
	}
	s.Bytes = s.buffer
}

func (s *stream) take(n int) []byte {
	s.fill(n)
	return s.Take(n)
}

// unpackAll is for a message.
func (c compression) unpackAll(stored []byte) []byte {
	const longestMessage = 256 << 20
	s := c.open(stored)
	s.fill(longestMessage)
	return s.Bytes
}
