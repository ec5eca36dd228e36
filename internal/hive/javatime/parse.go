package javatime

import (
	"strconv"
	"strings"
	"time"
)

// fields is what a text said, by pattern letter, and in which order.
type fields struct {
	value, order [128]int
	zone         writtenZone
}

func (f *fields) set(letter byte, n, place int) { f.value[letter], f.order[letter] = n, place+1 }

func (f *fields) or(letter byte, fallback int) int {
	if f.order[letter] == 0 {
		return fallback
	}
	return f.value[letter]
}

// Parse reads the start of a text, in UTC unless the text names a zone. It is as lenient as Java:
// month 13 is next January. A year of two digits lies within 80 years before now and 20 after.
func (p Pattern) Parse(text string, now time.Time) (time.Time, bool) {
	var f fields
	for i, part := range p {
		var n int
		var ok bool
		if part.letter != 0 {
			text = strings.TrimLeft(text, " \t")
		}
		switch before := text; {
		case part.letter == 0:
			text, ok = strings.CutPrefix(text, part.text)
		case part.isNumber():
			width := len(text)
			if i+1 < len(p) && p[i+1].isNumber() {
				width = part.count
			}
			n, text, ok = readNumber(text, width)
			if part.letter|0x20 == 'y' && part.count <= 2 && len(before)-len(text) == 2 && n >= 0 {
				first := now.Year() - 80
				n = first + ((n-first)%100+100)%100
			}
		case part.letter|0x20 == 'z' || part.letter == 'X':
			f.zone, text, ok = readZone(text, part, now)
		default:
			n, text, ok = readWord(text, words[part.letter])
		}
		if !ok {
			return time.Time{}, false
		}
		if part.letter == 'L' {
			part.letter = 'M'
		}
		f.set(part.letter, n, i)
	}
	return f.timeOn(f.day()), len(p) > 0
}

func (f *fields) timeOn(day time.Time) time.Time {
	hour := f.or('H', f.value['k'])
	if f.order['H'] == 0 && hour == 24 {
		hour = 0
	}
	if f.order['H']+f.order['k'] == 0 {
		if hour = f.or('h', f.value['K']); f.order['h'] != 0 && hour == 12 {
			hour = 0
		}
		hour += 12 * (f.or('a', 1) - 1)
	}
	seconds := hour*3600 + f.value['m']*60 + f.value['s']
	return f.zone.toUTC(time.Date(day.Year(), day.Month(), day.Day(), 0, 0, seconds, f.value['S']*1e6, time.UTC))
}

func (f *fields) day() time.Time {
	year := f.or('y', 1970)
	weekday := f.or('E', f.or('u', 0)+1) - 1
	inWeek := func(first time.Time, week int) time.Time {
		return first.AddDate(0, 0, 7*(week-1)+weekday%7-int(first.Weekday()))
	}
	if f.or('G', 2) == 1 {
		year = 1 - year
	}
	switch {
	case f.order['Y'] > f.order['y']:
		// A week year makes Java ignore the month and the day.
		return inWeek(date(f.value['Y'], 1, 1), f.or('w', 1))
	case f.order['D'] > max(f.order['d'], f.order['w']):
		return date(year, 1, 1).AddDate(0, 0, f.value['D']-1)
	case f.order['d'] == 0 && f.order['w'] != 0:
		return inWeek(date(year, 1, 1), f.value['w'])
	case f.order['d'] == 0 && f.order['W'] != 0:
		return inWeek(date(year, f.or('M', 1), 1), f.value['W'])
	case f.order['d'] == 0 && f.order['E']+f.order['u']+f.order['F'] != 0:
		first := date(year, f.or('M', 1), 1)
		return first.AddDate(0, 0, (weekday+7-int(first.Weekday()))%7+7*(f.or('F', 1)-1))
	}
	return date(year, f.or('M', 1), f.or('d', 1))
}

func readNumber(text string, width int) (n int, rest string, ok bool) {
	if width > len(text) {
		return 0, text, false
	}
	end := len(text[:width]) - len(strings.TrimLeft(strings.TrimPrefix(text[:width], "-"), "0123456789"))
	wide, err := strconv.ParseInt(text[:end], 10, 64)
	return int(int32(wide)), text[end:], err == nil
}

var (
	months = strings.Fields("January February March April May June July August September October November December")
	words  = map[byte][]string{
		'M': months, 'L': months, 'a': {"AM", "PM"}, 'G': {"BC", "AD"},
		'E': strings.Fields("Sunday Monday Tuesday Wednesday Thursday Friday Saturday"),
	}
)

// readWord returns which of the words starts the text, counted from 1. Its first three letters will do.
func readWord(text string, choices []string) (n int, rest string, ok bool) {
	for i, word := range choices {
		for _, form := range []string{word, word[:min(3, len(word))]} {
			if len(text) >= len(form) && strings.EqualFold(text[:len(form)], form) {
				return i + 1, text[len(form):], true
			}
		}
	}
	return 0, text, false
}
