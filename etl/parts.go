package etl

import (
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"

	"golang.org/x/sync/errgroup"
)

// partFiles makes the files of a run. Each reaches the disk while other chunks are being cleaned, which leaves a commit
// nothing to wait for.
type partFiles struct{ closing errgroup.Group }

func newPartFiles() *partFiles {
	const mostOpen = 16
	p := new(partFiles)
	p.closing.SetLimit(mostOpen)
	return p
}

// create makes a chunk's file, and never overwrites one.
func (p *partFiles) create(dir, nameFormat string, chunk int) (io.WriteCloser, error) {
	if chunk > 99999 {
		return nil, errors.New("the input is over the limit of 100,000 output files (780 GiB): clean it in several runs")
	}
	if err := os.MkdirAll(dir, 0o777); err != nil {
		return nil, err
	}
	path := filepath.Join(dir, fmt.Sprintf(nameFormat, chunk))
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	return part{file, p}, err
}

// wait returns when all are closed, with the first failure of that.
func (p *partFiles) wait() error { return p.closing.Wait() }

type part struct {
	*os.File
	of *partFiles
}

func (f part) Close() error {
	f.of.closing.Go(func() error {
		_ = f.Sync() // not every file system can; a commit syncs again, and minds
		return f.File.Close()
	})
	return nil
}
