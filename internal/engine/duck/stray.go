package duck

import (
	"crypto/rand"
	"encoding/hex"
	"sort"
	"strings"
	"sync/atomic"
	"unicode/utf8"
)

// A Hive string is any bytes, and DuckDB's must be UTF-8. So a string with a stray byte is packed on its way in:
//
//	the text before that byte, the last character that sorts before the rest, strayMark, the rest in hexadecimal
//
// Packed strings are equal, and sort, as their bytes do. Package emit keeps DuckDB from looking inside one.

// strayMark sorts after any text. Its random part keeps it out of all data, which DuckDB may read without us.
var strayMark = string(utf8.MaxRune) + rand.Text()

// anyPacked spares most processes the search for such strings.
var anyPacked atomic.Bool

func pack(text string) string {
	if utf8.ValidString(text) {
		return text
	}
	anyPacked.Store(true)
	rest := text
	for r, size := utf8.DecodeRuneInString(rest); r != utf8.RuneError || size > 1; r, size = utf8.DecodeRuneInString(rest) {
		rest = rest[size:]
	}
	character := func(n int) string {
		if n >= 0xD800 {
			n += 0x800 // past the surrogates
		}
		return string(rune(n))
	}
	before := character(sort.Search(utf8.MaxRune-0x800, func(n int) bool { return character(n) > rest }) - 1)
	return text[:len(text)-len(rest)] + before + strayMark + hex.EncodeToString([]byte(rest))
}

func unpack(stored string) string {
	if len(stored) <= len(strayMark) || strings.IndexByte(stored, strayMark[0]) < 0 {
		return stored
	}
	start, digits, packed := strings.Cut(stored, strayMark)
	if !packed {
		return start
	}
	rest, err := hex.DecodeString(digits)
	if err != nil {
		panic("a function has cut a packed string")
	}
	_, size := utf8.DecodeLastRuneInString(start)
	return start[:len(start)-size] + string(rest)
}
