package serde

import (
	"bufio"
	"bytes"
	"errors"
	"io"
	"os"
	"path/filepath"
	"slices"
	"unicode/utf8"

	"github.com/gulisql/gulisql/internal/hive/types"
)

// Plain is a delimited format so simple that any CSV reader can cut its lines, in a file that IsPlain.
type Plain struct{ Field, Item string }

// Plain reports whether the format is one, with columns of strings, integers, floating numbers and arrays of strings.
func (f *Format) Plain() (Plain, bool) {
	l, delimited := f.codec.(*lazy)
	unusual := func(c types.Column) bool {
		return !c.Type.IsInteger() && !c.Type.IsFloating() && !c.Type.Equal(types.String) && !c.Type.Equal(types.Array(types.String))
	}
	if !delimited || f.header+f.footer > 0 || f.recordDelimiter != "" || f.charset.encoding != nil || len(f.columns) < 2 || slices.ContainsFunc(f.columns, unusual) {
		return Plain{}, false
	}
	return l.plain()
}

// IsPlain reads a file through, to see that it has nothing on which CSV readers and Hive differ:
// no CR, NUL, byte order mark, empty or very long line, and only UTF-8. Nor may it have a backslash, and so no \N.
func IsPlain(path string) bool {
	const longestLine = 1 << 20
	if decompressors[filepath.Ext(path)] != nil {
		return false
	}
	file, err := os.Open(path)
	if err != nil {
		return false
	}
	defer func() { _ = file.Close() }()
	text := bufio.NewReaderSize(file, longestLine)
	for {
		block, err := text.Peek(longestLine)
		if err == nil {
			block = block[:bytes.LastIndexByte(block, '\n')+1]
		} else if !errors.Is(err, io.EOF) {
			return false
		} else if len(block) == 0 {
			return true
		}
		if len(block) == 0 || block[0] == '\n' || bytes.HasPrefix(block, []byte("\ufeff")) || bytes.Contains(block, []byte("\n\n")) ||
			bytes.IndexByte(block, '\r') >= 0 || bytes.IndexByte(block, 0) >= 0 || bytes.IndexByte(block, '\\') >= 0 || !utf8.Valid(block) {
			return false
		}
		_, _ = text.Discard(len(block)) // they are in the buffer
	}
}

func (l *lazy) plain() (Plain, bool) {
	field, item := l.Delimiters[0], l.Delimiters[1]
	usual := func(b byte) bool { return b != 0 && b != '\n' && b != '\r' && b != '\\' && b < utf8.RuneSelf }
	ok := !l.escaped && !l.lastTakesRest && l.wideField == "" && l.Null == `\N` && usual(field) && usual(item) && field != item
	return Plain{Field: string(rune(field)), Item: string(rune(item))}, ok
}
