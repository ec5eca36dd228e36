package etl

import (
	"bytes"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/gulisql/gulisql/internal/guli/logrule"
)

// This file reads lines as people and spreadsheets save them. A clean line never comes here.

func isPadding(r rune) bool { return unicode.IsSpace(r) || r == '\uFEFF' }

// isPadded reports whether text has a space of any kind at either end.
func isPadded(text []byte) bool {
	if len(text) == 0 {
		return false
	}
	if first, last := text[0], text[len(text)-1]; ' ' < first && first < utf8.RuneSelf && ' ' < last && last < utf8.RuneSelf {
		return false
	}
	return len(bytes.TrimFunc(text, isPadding)) != len(text)
}

// fields cuts a line at a delimiter, takes off quotes and padding, and drops the empty fields at its end.
func fields(line, delimiter []byte) (all [][]byte) {
	for more := true; more; {
		var field []byte
		if quoted, rest, ok := cutQuoted(line, delimiter); ok {
			field = quoted
			line, more = bytes.CutPrefix(rest, delimiter)
		} else {
			field, line, more = bytes.Cut(line, delimiter)
		}
		all = append(all, bytes.TrimFunc(field, isPadding))
	}
	for len(all) > 0 && len(all[len(all)-1]) == 0 {
		all = all[:len(all)-1]
	}
	return all
}

// cutQuoted takes a field that is wholly in quotes, in which "" is a quote.
func cutQuoted(line, delimiter []byte) (field, rest []byte, ok bool) {
	spaces := strings.Replace(" ", string(delimiter), "", 1)
	rest, ok = bytes.CutPrefix(bytes.TrimLeft(line, spaces), quote)
	for ok {
		var part []byte
		part, rest, ok = bytes.Cut(rest, quote)
		if field = append(field, part...); !bytes.HasPrefix(rest, quote) {
			break
		}
		field, rest = append(field, '"'), rest[1:]
	}
	rest = bytes.TrimLeft(rest, spaces)
	return field, rest, ok && (len(rest) == 0 || bytes.HasPrefix(rest, delimiter))
}

var (
	tab, comma, quote = []byte("\t"), []byte(","), []byte(`"`)
	spreadsheetDamage = regexp.MustCompile("^" + logrule.Damage + "$")
)

func isDamaged(text []byte) bool { return mayBeDamaged(text) && spreadsheetDamage.Match(text) }

func mayBeDamaged(text []byte) bool {
	return len(text) > 3 && (text[0] == '#' || text[len(text)-3] == '+')
}

// delimiterOf is the one given, and else a tab; but a comma in a .csv file, unless the line has tabs.
func delimiterOf(given []byte, p piece, line []byte) []byte {
	switch {
	case given != nil:
		return given
	case p.csv && !bytes.Contains(bytes.TrimRight(line, "\t"), tab):
		return comma
	}
	return tab
}

// parseSaved is like parse, for a line with quotes, padding or another delimiter.
func (l *layout) parseSaved(line, delimiter []byte, r *row) (reason string) {
	all := fields(line, delimiter)
	// Either half of a quoted field with a line break in it.
	atEdge := func(field []byte) bool { return bytes.HasPrefix(field, quote) || bytes.HasSuffix(field, quote) }
	if bytes.Count(line, quote)%2 == 1 && (!bytes.Equal(delimiter, tab) || slices.ContainsFunc(all, atEdge)) {
		return logrule.UnclosedQuote
	}
	if slices.ContainsFunc(all, func(field []byte) bool { return bytes.Contains(field, tab) }) {
		return logrule.TooManyFields
	}
	if l.sites != nil && len(all) == 1 && bytes.Equal(delimiter, tab) {
		// Spaces separate the fields, and a name with spaces may stand in quotes.
		if words := slices.DeleteFunc(fields(all[0], []byte(" ")), func(word []byte) bool { return len(word) == 0 }); bytes.HasPrefix(all[0], quote) {
			all = words
		}
	}
	if l.sites != nil && len(all) == len(l.columns)+1 {
		for i := 2; i < len(all); i++ {
			all[i] = bytes.ReplaceAll(all[i], []byte(" "), []byte("'")) // between thousands, where parse would see two fields
		}
	}
	return l.parse(bytes.Join(all, tab), r)
}

// hasSpacedCount reports whether a play record has all its tabs, and yet a space after its name.
func hasSpacedCount(line []byte) bool {
	_, counts, _ := cut(line, '\t')
	return bytes.IndexByte(counts, ' ') >= 0 && bytes.Count(counts, tab) >= 5
}

// isEmpty reports whether a line has nothing but separators.
func isEmpty(line, delimiter []byte) bool {
	return len(bytes.TrimFunc(line, func(r rune) bool { return isPadding(r) || strings.ContainsRune(`,;"`+string(delimiter), r) })) == 0
}

// findHeader returns the number of the header's line at the start of a file, or 0. A header comes before any row,
// and has a word in each place, in whatever language, but no number.
func (w *worker) findHeader(p piece) (number int64, err error) {
	for line := range lines(p.data) {
		delimiter := delimiterOf(w.delimiter, p, line)
		if number++; number > logrule.MostTitleLines || w.layout.parseSaved(line, delimiter, &w.row) == "" {
			break
		}
		names := fields(line, delimiter)
		if len(names) == 1 && w.layout.sites != nil {
			names = bytes.Fields(line)
		}
		isWord := func(name []byte) bool {
			_, problem := parseReal(name)
			return problem == logrule.NotANumber && bytes.ContainsFunc(name, unicode.IsLetter)
		}
		places := w.layout.fieldNames()
		if len(names) < len(places) || slices.ContainsFunc(names[1:len(places)], func(name []byte) bool { return !isWord(name) }) {
			continue
		}
		for i, name := range names[:len(places)] {
			if place := slices.Index(places, strings.ToLower(string(name))); place >= 0 && place != i {
				return 0, fmt.Errorf("%q, line %d: the header has %s in column %d, and a line must hold %s", p.file, number, name, i+1, w.layout.form)
			}
		}
		return number, nil
	}
	return 0, nil
}

// fieldNames lists the fields that every line has.
func (l *layout) fieldNames() (names []string) {
	for _, c := range l.columns[:min(len(l.columns), relatedAt)] {
		names = append(names, c.name)
	}
	if l.sites != nil {
		names = slices.Insert(names, 1, "site")
	}
	return names
}
