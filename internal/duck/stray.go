package duck

import (
	"bytes"
	"context"
	"crypto/rand"
	"encoding/hex"
	"errors"
	"fmt"
	"slices"
	"sort"
	"strings"
	"unicode/utf8"

	"github.com/gulisql/gulisql/internal/plan"
	"github.com/gulisql/gulisql/internal/types"
	"github.com/gulisql/gulisql/internal/value"
)

// A Hive string is any bytes, and DuckDB's must be UTF-8. So a string with a stray byte is packed on its way in:
//
//	the text before that byte, the last character that sorts before the rest, strayMark, the rest in hexadecimal
//
// Packed strings are equal, and sort, as their bytes do. What looks inside one needs MendForFunctions.

// strayMark sorts after any text. Its random part keeps it out of all data, which DuckDB may read without us.
var strayMark = string(utf8.MaxRune) + rand.Text()

func pack(text string) string {
	if utf8.ValidString(text) {
		return text
	}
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

func unpack(stored []byte) string {
	if len(stored) <= len(strayMark) || bytes.IndexByte(stored, strayMark[0]) < 0 {
		return string(stored)
	}
	start, digits, packed := strings.Cut(string(stored), strayMark)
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

// seeBytes are the Go functions that take a string as it is. To all others a stray byte is U+FFFD, as in Hive.
var seeBytes = []string{"cast", "adapt", "hash", "murmur_hash", "ascii", "repeat", "map", "pack", "create_union", namesPartition}

const namesPartition = "file_number"

// textReader is how a Go function reads an argument that is a string.
func textReader(function string, read func(int) any) func(int) any {
	if slices.Contains(seeBytes, function) {
		return read
	}
	return func(row int) any {
		v := read(row)
		if text, ok := v.(string); ok && !utf8.ValidString(text) {
			return value.Mend(text)
		}
		return v
	}
}

var (
	errStrayInParquet   = fmt.Errorf("a string holds %w, which Parquet cannot store", value.ErrStrayBytes)
	errStrayInPartition = fmt.Errorf("a partition's value holds %w, which cannot name a folder", value.ErrStrayBytes)
)

// refusingPacked is the SQL of a value that is on its way into a file.
func refusingPacked(sql string, t types.Type) string {
	if !t.Contains(types.KindString) {
		return sql
	}
	return fmt.Sprintf("CASE WHEN contains(CAST(%s AS VARCHAR), %s) THEN error(%s) ELSE %[1]s END",
		sql, quoteText(strayMark), quoteText(RaisedPrefix+errStrayInParquet.Error()))
}

// An Adviser is a plan.RowReader that can tell where its last row lies, and how to have it read as characters.
type Adviser interface{ EncodingAdvice() string }

// ExplainStrayBytes adds the table and a way forward to a value.ErrStrayBytes of the last query, which it reads again.
func (e *Engine) ExplainStrayBytes(ctx context.Context, err error) error {
	if !errors.Is(err, value.ErrStrayBytes) {
		return err
	}
	const giveUp = "To write U+FFFD for them, select decode(encode(COLUMN, 'UTF-8'), 'UTF-8')"
	for _, source := range e.sources {
		if advice := strayAdvice(ctx, source); advice != "" {
			return fmt.Errorf("%w. %s %s", err, advice, giveUp)
		}
	}
	return fmt.Errorf("%w. %s", err, giveUp)
}

func strayAdvice(ctx context.Context, source *plan.Rows) string {
	rows, err := source.Open(slices.Repeat([]bool{true}, len(source.Cols)))
	if err != nil {
		return ""
	}
	defer func() { _ = rows.Close() }()
	adviser, ok := rows.(Adviser)
	for row := make([]any, len(source.Cols)); ok && ctx.Err() == nil && rows.Next(row) == nil; {
		if value.HasStrayBytes(row) {
			return adviser.EncodingAdvice()
		}
	}
	return ""
}
