package format

import (
	"bufio"
	"compress/bzip2"
	"io"
	"path/filepath"

	"github.com/klauspost/compress/gzip"
	"github.com/klauspost/compress/zlib"
)

// Hadoop chooses the codec of a whole file by the ending of its name alone.
var (
	decompressors = map[string]func(io.Reader) (io.Reader, error){
		".gz":      func(r io.Reader) (io.Reader, error) { return gzip.NewReader(r) },
		".deflate": func(r io.Reader) (io.Reader, error) { return zlib.NewReader(r) },
		".bz2":     func(r io.Reader) (io.Reader, error) { return bzip2.NewReader(r), nil },
	}
	lackingCodecs = map[string]string{".snappy": "SNAPPY", ".lz4": "LZ4", ".lzo_deflate": "LZO", ".zst": "ZSTD"}
)

// IsCompressed reports whether a file's name says that it is compressed as a whole.
func IsCompressed(path string) bool { return decompressors[filepath.Ext(path)] != nil }

// Decompress returns the content of a file, given its bytes.
func Decompress(path string, stored io.Reader) (io.Reader, error) {
	if !IsCompressed(path) {
		return stored, nil
	}
	return decompressors[filepath.Ext(path)](bufio.NewReader(stored))
}
