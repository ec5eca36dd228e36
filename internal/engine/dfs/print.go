package dfs

import (
	"compress/bzip2"
	"compress/gzip"
	"compress/zlib"
	"context"
	"fmt"
	"io"
	"os"
	"path/filepath"
)

// excerpt is how many bytes -head and -tail print.
const excerpt = 1024

// view picks what to show of an open file.
type view func(file *os.File, size int64) (io.Reader, error)

func whole(file *os.File, _ int64) (io.Reader, error) { return file, nil }

func cat(c *call) error  { return c.printFiles(whole) }
func text(c *call) error { return c.printFiles(decompressed) }

func head(c *call) error {
	return c.printFiles(func(file *os.File, _ int64) (io.Reader, error) { return io.LimitReader(file, excerpt), nil })
}

func tail(c *call) error {
	return c.printFiles(func(file *os.File, size int64) (io.Reader, error) {
		return io.NewSectionReader(file, max(0, size-excerpt), excerpt), nil
	})
}

func decompressed(file *os.File, _ int64) (io.Reader, error) {
	switch extension := filepath.Ext(file.Name()); extension {
	case ".gz":
		return gzip.NewReader(file)
	case ".bz2":
		return bzip2.NewReader(file), nil
	case ".deflate":
		return zlib.NewReader(file)
	case ".snappy", ".lzo", ".lzo_deflate", ".lz4", ".zst":
		return nil, fmt.Errorf("%s files are not supported; .gz, .bz2 and .deflate are", extension)
	}
	return file, nil
}

func (c *call) printFiles(pick view) error {
	return c.each(c.matches(c.operands, false), func(e *entry) error { return c.send(c.out, e, pick) })
}

// send copies a view of a file to w.
func (c *call) send(w io.Writer, e *entry, pick view) error {
	if e.isFolder {
		return pathError(e.name, isAFolder)
	}
	file, err := os.Open(e.real)
	if err != nil {
		return err
	}
	defer func() { _ = file.Close() }()
	r, err := pick(file, e.size())
	if err == nil {
		_, err = io.Copy(w, interruptible{c, r})
	}
	if err != nil {
		return fmt.Errorf("`%s': %w", e.name, err)
	}
	return nil
}

// interruptible is a reader that Ctrl-C stops.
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
