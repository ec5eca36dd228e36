package notebook

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"time"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/unicode"

	"github.com/gulisql/gulisql/internal/hive/encodings"
	"github.com/gulisql/gulisql/internal/hive/policy"
	"github.com/gulisql/gulisql/internal/session/saved"
	"github.com/gulisql/gulisql/internal/store/inuse"
)

const (
	mostNotebookBytes = 4 << 20
	// settling is how long a file must stay empty before that is believed: many editors empty it to save it.
	settling = 2 * time.Second
)

// file is a notebook on the disk.
type file struct {
	name, path string
	encoding   string // of a file with no byte order mark

	mutex sync.Mutex
	document
	bytes   []byte
	code    encoding.Encoding
	version int
}

// edition is the cells as the file has them.
type edition struct {
	Version int    `json:"version"`
	Cells   []cell `json:"cells"`
	// Refused says that a save was not made, since it did not start from this version.
	Refused bool `json:"refused,omitempty"`
}

func (f *file) edition() (edition, error) {
	f.mutex.Lock()
	defer f.mutex.Unlock()
	err := f.refresh()
	return edition{Version: f.version, Cells: f.cells}, err
}

// refresh takes in what others have written. A file that has gone keeps its cells, and the next save makes it again.
func (f *file) refresh() error {
	info, err := os.Stat(f.path)
	data := f.bytes
	switch {
	case errors.Is(err, fs.ErrNotExist):
	case err == nil && info.Size() == 0 && time.Since(info.ModTime()).Abs() < settling:
	case err != nil:
		return err
	case !info.Mode().IsRegular():
		return fmt.Errorf("%s is not a file", f.name)
	case info.Size() > mostNotebookBytes:
		return f.tooLarge()
	default:
		if data, err = inuse.ReadFile(f.path); err != nil {
			return err
		}
	}
	if f.version > 0 && bytes.Equal(data, f.bytes) {
		return nil
	}
	text, code, err := f.decode(data)
	if err != nil {
		return err
	}
	f.read(text)
	f.bytes, f.code = data, code
	f.version++
	return nil
}

func (f *file) tooLarge() error {
	return fmt.Errorf("%s is larger than the %d MiB that a notebook may have here", f.name, mostNotebookBytes>>20)
}

var marked = map[string]encoding.Encoding{
	"\xef\xbb\xbf": unicode.UTF8BOM,
	"\xff\xfe":     unicode.UTF16(unicode.LittleEndian, unicode.UseBOM),
	"\xfe\xff":     unicode.UTF16(unicode.BigEndian, unicode.UseBOM),
}

// decode keeps the line endings, and gives the encoding in which the text is saved again.
func (f *file) decode(data []byte) (string, encoding.Encoding, error) {
	if _, err := saved.Read(f.name, bytes.NewReader(data), f.encoding); err != nil {
		return "", nil, err
	}
	code, _ := encodings.Named(f.encoding) // Read has checked it
	for mark, meant := range marked {
		if bytes.HasPrefix(data, []byte(mark)) {
			code = meant
		}
	}
	code = cmp.Or(code, encoding.Nop)
	text, err := code.NewDecoder().Bytes(data)
	return string(text), code, err
}

// save writes cells that were edited from a version. If the file has another by now, it gives that instead.
func (f *file) save(from edition) (edition, error) {
	f.mutex.Lock()
	defer f.mutex.Unlock()
	text, keep := f.write(from.Cells)
	data, err := f.code.NewEncoder().Bytes([]byte(text))
	if err != nil {
		return edition{}, fmt.Errorf("the text has a character that %s, the encoding of %s, lacks", f.encoding, f.name)
	} else if len(data) > mostNotebookBytes {
		return edition{}, f.tooLarge()
	}
	isCurrent := func() error {
		if len(f.bytes) > 0 && saved.Stamp(f.path) == "" {
			time.Sleep(settling / 4) // Another editor may be in the middle of its save.
		}
		if err := f.refresh(); err != nil || f.version == from.Version {
			return err
		}
		return errOvertaken
	}
	if bytes.Equal(data, f.bytes) {
		err = isCurrent()
	} else {
		err = replace(f.path, data, isCurrent)
	}
	if errors.Is(err, errOvertaken) {
		return edition{Version: f.version, Cells: f.cells, Refused: true}, nil
	} else if err != nil {
		return edition{}, err
	}
	keep()
	f.bytes = data
	f.version++
	return edition{Version: f.version}, nil
}

var errOvertaken = errors.New("the file has changed")

// markdown spells cells as a save would.
func (f *file) markdown(cells []cell) string {
	f.mutex.Lock()
	defer f.mutex.Unlock()
	text, _ := f.write(cells)
	return strings.ReplaceAll(strings.ReplaceAll(text, "\r\n", "\n"), "\r", "\n")
}

// replace puts a whole new file in the place of the old one, and asks mayReplace at the last moment.
func replace(path string, data []byte, mayReplace func() error) error {
	path, err := policy.FollowLinks(path)
	if err != nil {
		return err
	}
	if old, err := os.Stat(path); err == nil && old.Mode()&0o200 == 0 {
		return fmt.Errorf("%s is read-only", filepath.Base(path))
	}
	return inuse.ReplaceIf(path, inuse.Bytes(data), mayReplace)
}
