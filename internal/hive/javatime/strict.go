package javatime

import (
	"fmt"
	"strings"
	"time"
	"unicode/utf8"
)

// StrictPattern reads times as Joda-Time does: the whole text must fit, every field must lie in its range, and the
// calendar is always Gregorian.
type StrictPattern struct{ parts []part }

// CompileStrict reads a pattern. It refuses the letters that mean something else to Joda-Time than to Java.
func CompileStrict(text string) (StrictPattern, error) {
	parts, err := readParts(text)
	for i, p := range parts {
		switch {
		case p.letter|0x20 == 'y' && p.count == 4:
			parts[i].letter = 'y'
		case p.letter == 0, strings.IndexByte("MES", p.letter) >= 0, strings.IndexByte("dHhamsZ", p.letter) >= 0 && p.count <= 2:
		default:
			return StrictPattern{}, fmt.Errorf("%s in %q is not supported; use yyyy, M, d, E, H, h, a, m, s, S and Z", strings.Repeat(string(p.letter), p.count), text)
		}
	}
	return StrictPattern{parts}, err
}

// Parse reads a time to the millisecond, in UTC unless the text has an offset.
func (p StrictPattern) Parse(text string) (time.Time, bool) {
	var f fields
	for i, part := range p.parts {
		var n int
		var ok bool
		switch {
		case part.letter == 0:
			if ok = text != "" && (text[:1] == part.text || text[0] < utf8.RuneSelf && startsWith(text, part.text)); ok {
				text = text[1:]
			}
		case part.letter == 'Z':
			f.zone, text, ok = readOffset(text)
		case part.isNumber:
			n, text, ok = readField(text, part)
		default:
			n, text, ok = readWord(text, words[part.letter])
		}
		if !ok {
			return time.Time{}, false
		} else if part.letter != 0 {
			f.set(part.letter, n, i)
		}
	}
	day := time.Date(f.or('y', 1970), time.Month(f.or('M', 1)), f.or('d', 1), 0, 0, 0, 0, time.UTC)
	return f.timeOn(day), text == "" && day.Day() == f.or('d', 1)
}

var fieldRanges = [128]struct{ lowest, highest int }{
	'y': {0, 9999}, 'M': {1, 12}, 'd': {1, 31}, 'H': {0, 23}, 'h': {1, 12}, 'm': {0, 59}, 's': {0, 59}, 'S': {0, 999},
}

func readField(text string, p part) (n int, rest string, ok bool) {
	fewest, most := 1, 2
	switch p.letter {
	case 'y':
		fewest, most = 4, 4
	case 'S':
		most = p.count
	}
	digits := text[:countDigits(text[:min(most, len(text))])]
	rest, ok = text[len(digits):], len(digits) >= fewest
	if p.letter == 'S' { // a fraction, where Java reads a number of milliseconds
		digits = (digits + "000")[:3]
	}
	n, _, _ = readNumber(digits, len(digits))
	return n, rest, ok && fieldRanges[p.letter].lowest <= n && n <= fieldRanges[p.letter].highest
}

func countDigits(text string) (n int) {
	for n < len(text) && text[n]-'0' <= 9 {
		n++
	}
	return n
}

// readOffset reads Z, +0800 or +08:00.
func readOffset(text string) (zone writtenZone, rest string, ok bool) {
	if startsWith(text, "Z") {
		return zone, text[1:], true
	}
	withColon := len(text) > 3 && text[3] == ':'
	form := part{letter: 'X', count: 2}
	if withColon {
		form.count = 3
	}
	return readZone(text, form, time.Time{})
}
