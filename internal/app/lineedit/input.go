package lineedit

import (
	"bytes"
	"io"
	"strings"
	"sync"
)

// pasteKey is a character of private use that stands for a whole paste, in which no tab or line end is a key.
const pasteKey = '\U000F0000'

// input finds the pastes among the keys.
type input struct {
	from    io.Reader
	unread  []byte
	pending []byte // keys to hand on

	mutex  sync.Mutex
	pastes []string
}

var pasteStart, pasteEnd = []byte("\x1b[200~"), []byte("\x1b[201~")

func (in *input) Read(keys []byte) (int, error) {
	for len(in.pending) == 0 {
		if err := in.take(); err != nil {
			return 0, err
		}
	}
	count := copy(keys, in.pending)
	in.pending = in.pending[count:]
	return count, nil
}

func (in *input) readMore() error {
	chunk := make([]byte, 4096)
	count, err := in.from.Read(chunk)
	in.unread = append(in.unread, chunk[:count]...)
	return err
}

func (in *input) take() error {
	if len(in.unread) == 0 {
		if err := in.readMore(); err != nil {
			return err
		}
	}
	typed, _, _ := bytes.Cut(in.unread, pasteStart)
	if len(typed) > 0 {
		in.unread = in.unread[len(typed):]
		in.addKeys(string(typed))
		return nil
	}
	for !bytes.Contains(in.unread, pasteEnd) {
		if err := in.readMore(); err != nil {
			return err
		}
	}
	pasted, rest, _ := bytes.Cut(in.unread[len(pasteStart):], pasteEnd)
	text, entered := strings.CutSuffix(plainLineEnds(string(pasted)), "\n")
	if in.addPaste(text); entered {
		in.pending = append(in.pending, '\r')
	}
	in.unread = rest
	return nil
}

// addKeys serves the terminals that do not mark a paste: nobody types a tab and a line end in the same instant.
func (in *input) addKeys(keys string) {
	keys = strings.ReplaceAll(keys, "\r\n", "\r")
	if !strings.ContainsAny(keys, "\r\n") {
		in.pending = append(in.pending, keys...)
		return
	}
	for i, between := range strings.Split(keys, "\t") {
		if i > 0 {
			in.addPaste("\t")
		}
		in.pending = append(in.pending, between...)
	}
}

func (in *input) addPaste(text string) {
	in.mutex.Lock()
	defer in.mutex.Unlock()
	in.pastes, in.pending = append(in.pastes, text), append(in.pending, string(pasteKey)...)
}

func (in *input) nextPaste() (text string) {
	in.mutex.Lock()
	defer in.mutex.Unlock()
	if len(in.pastes) > 0 {
		text, in.pastes = in.pastes[0], in.pastes[1:]
	}
	return text
}

var plainLineEnds = strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace
