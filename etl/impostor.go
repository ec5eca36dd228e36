package etl

import (
	"bytes"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/gulisql/gulisql/internal/guli/logrule"
)

// This file finds what has the form of a record or an id, and is none.

// checkRelated looks closer only at a list that is not as the crawls have them: ids of 11 characters.
// Every id that a spreadsheet has damaged has a sign, which is # or +.
func checkRelated(related []byte, anySign bool) (runTogether, damaged bool) {
	regular := len(related)%(idLength+1) == idLength
	for i := idLength; regular && i < len(related); i += idLength + 1 {
		regular = related[i] == '\t' || related[i] == '&'
	}
	if len(related) == 0 || regular && (!anySign || !hasSign(related)) {
		return false, false
	}
	const numbersOfARow = 5
	ids := bytes.FieldsFunc(related, func(r rune) bool { return r == '\t' || r == '&' })
	damaged = slices.ContainsFunc(ids, isDamaged)
	numbers := slices.DeleteFunc(ids, func(id []byte) bool { _, isNumber := shortDigits(bytes.TrimPrefix(id, []byte("-"))); return !isNumber })
	return len(numbers) >= numbersOfARow, damaged
}

func hasSign(text []byte) bool {
	return bytes.IndexByte(text, '#') >= 0 || bytes.IndexByte(text, '+') >= 0
}

// labelStarts marks how the labels of totals start, in either case. It spares most names the comparison.
var labelStarts = func() (starts [256]byte) {
	for _, label := range logrule.TotalLabels {
		starts[label[0]|0x20] |= 1 << (label[1] & 7)
	}
	return starts
}()

// isTotals reports whether a row with this name, in this line of a piece, sums up other rows.
func (l *layout) isTotals(name []byte, p piece, number int64) bool {
	if len(name) < 2 || labelStarts[name[0]|0x20]&(1<<(name[1]&7)) == 0 {
		return false
	}
	label := strings.TrimRight(string(name), ":：")
	if !slices.ContainsFunc(logrule.TotalLabels, func(known string) bool { return strings.EqualFold(known, label) }) {
		return false
	}
	// A user may be called total, so there only a file's last row is in doubt.
	if l == layouts[Users] && name[0] < utf8.RuneSelf && !bytes.ContainsAny(name, " :：") {
		return p.last && number == p.firstLine+countLineEnds(bytes.TrimRight(p.data, " \t\r\n,;"))
	}
	return true
}
