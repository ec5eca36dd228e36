// Package inuse waits for files that another program has open. Windows will not rename or remove those, and its virus
// scanner and its search open every new file for a moment.
package inuse

import (
	"fmt"
	"os"
	"time"
)

const patience = 10 * time.Second

func retry(try func() error) error {
	start := time.Now()
	for pause := time.Millisecond; ; pause = min(2*pause, time.Second/4) {
		if err := try(); !isInUse(err) {
			return err
		} else if time.Since(start) > patience {
			return fmt.Errorf("%w; if another program, such as Excel, has a file there open, close it", err)
		}
		time.Sleep(pause)
	}
}

// Rename is os.Rename.
func Rename(from, to string) error { return retry(func() error { return os.Rename(from, to) }) }

// RemoveAll is os.RemoveAll.
func RemoveAll(path string) error { return retry(func() error { return os.RemoveAll(path) }) }

// ReadFile is os.ReadFile, for a file that another process may be renaming.
func ReadFile(path string) (data []byte, err error) {
	err = retry(func() (err error) {
		data, err = os.ReadFile(path)
		return err
	})
	return data, err
}
