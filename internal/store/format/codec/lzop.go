package codec

import (
	"bufio"
	"bytes"
	"encoding/binary"
	"hash/adler32"
	"hash/crc32"
	"io"
	"math/bits"
	"slices"

	"github.com/gulisql/gulisql/internal/store/format/wire"
)

// lzop is the file of the program of that name.
var lzop = &Stream{
	Class: "com.hadoop.compression.lzo.LzopCodec", Ending: ".lzo",
	Header: lzopHeader(), Footer: "\x00\x00\x00\x00", Pack: packLzop, open: openLzop,
}

const lzopMagic = "\x89LZO\x00\r\n\x1a\n"

// The flags of its header.
const (
	plainAdler  = 0x1
	packedAdler = 0x2
	extraField  = 0x40
	plainCRC    = 0x100
	packedCRC   = 0x200
	hasFilter   = 0x800
)

func lzopHeader() string {
	const (
		versions       = "\x10\x10\x20\x50\x09\x40"
		methodAndLevel = "\x01\x05"
		flagsAndMode   = "\x00\x00\x00\x00\x00\x00\x81\xa4"
		timeAndName    = "\x00\x00\x00\x00\x00\x00\x00\x00\x00"
	)
	fields := []byte(versions + methodAndLevel + flagsAndMode + timeAndName)
	return lzopMagic + string(binary.BigEndian.AppendUint32(fields, adler32.Checksum(fields)))
}

func packLzop(out, plain []byte) []byte {
	for part := range slices.Chunk(plain, frameSize) {
		start := len(out) + 8
		if out = packLZO(binary.BigEndian.AppendUint64(out, uint64(len(part))<<32), part); len(out)-start >= len(part) {
			out = append(out[:start], part...)
		}
		binary.BigEndian.PutUint32(out[start-4:], uint32(len(out)-start))
	}
	return out
}

func openLzop(r *bufio.Reader) (io.Reader, error) {
	var flags uint32
	var plain []byte
	inFile := false // several may follow each other
	return &pieces{next: func() io.Reader {
		size := 0
		for ; size == 0; inFile = size > 0 {
			if !inFile && atEnd(r) {
				return nil
			} else if !inFile {
				flags = readLzopHeader(r)
			}
			size = wire.Size(takeUint32(r), wire.MostBytes)
		}
		packedSize := wire.Size(takeUint32(r), size)
		sums := take(r, 4*bits.OnesCount32(flags&(plainAdler|plainCRC)))
		if packedSize == size {
			plain = take(r, size)
		} else {
			take(r, 4*bits.OnesCount32(flags&(packedAdler|packedCRC)))
			plain = wire.Must(unpackLZO(plain[:0], take(r, packedSize), size))
		}
		if len(plain) != size || flags&plainAdler != 0 && uint32(sums.Int32()) != adler32.Checksum(plain) ||
			flags&plainCRC != 0 && uint32(sums.Int32()) != crc32.ChecksumIEEE(plain) {
			wire.Damaged("a block fails its check")
		}
		return bytes.NewReader(plain)
	}}, nil
}

func readLzopHeader(r io.Reader) (flags uint32) {
	const versionsToLevel, modeAndTime, checksum = 8, 12, 4
	if string(take(r, len(lzopMagic))) != lzopMagic {
		wire.Fail("it has no header of lzop")
	}
	take(r, versionsToLevel)
	if flags = takeUint32(r); flags&(hasFilter|extraField) != 0 {
		wire.Fail("lzop's filters and extra fields are not supported; unpack the file")
	}
	take(r, int(take(r, modeAndTime+1)[modeAndTime])+checksum) // the name
	return flags
}
