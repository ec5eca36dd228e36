package dfs

import (
	"bytes"
	"context"
	"errors"
	"io"
	"os"

	"github.com/gulisql/gulisql/internal/store/scratch"
)

// outlet passes a command's output on at the pace of its consumer, until a writer wants the
// command's locks. From then on it puts the output aside, so that the command can end.
type outlet struct {
	ctx     context.Context
	to      io.Writer
	wanted  <-chan struct{}
	sending chan error // the result of a write that is still under way
	aside   *spool
}

func (o *outlet) Write(text []byte) (int, error) {
	if o.aside != nil {
		return o.aside.Write(text)
	}
	sending, own := make(chan error, 1), bytes.Clone(text)
	go func() {
		_, err := o.to.Write(own)
		sending <- err
	}()
	var err error
	select {
	case err = <-sending:
	case <-o.wanted:
		o.sending = sending
		o.aside, err = newSpool()
	}
	if err != nil {
		return 0, err
	}
	return len(text), nil
}

// drain sends what was put aside. The locks must be released first.
func (o *outlet) drain() error {
	if o.sending == nil {
		return nil
	}
	err := <-o.sending
	if o.aside == nil {
		return err
	}
	defer o.aside.discard()
	if err == nil {
		err = o.aside.rewind()
	}
	if err == nil {
		_, err = io.Copy(o.to, interruptible{o.ctx, o.aside})
	}
	return err
}

// spool is a temporary file.
type spool struct {
	*os.File
	dir *scratch.Dir
}

func newSpool() (*spool, error) {
	dir, err := scratch.New("dfs")
	if err != nil {
		return nil, err
	}
	file, err := os.CreateTemp(dir.Path, "")
	if err != nil {
		return nil, errors.Join(err, dir.Close())
	}
	return &spool{file, dir}, nil
}

func (s *spool) rewind() error {
	_, err := s.Seek(0, io.SeekStart)
	return err
}

func (s *spool) discard() {
	_ = s.Close()
	_ = s.dir.Close()
}
