package value

import (
	"math"

	"github.com/gulisql/gulisql/internal/hive/javatime"
)

// Most texts have one usual form. These functions read it quickly, and leave any other to the general rules.

const dateLength, secondsLength = len("2020-01-31"), len("2020-01-31 12:00:00")

// twoDigits is negative, even as a part of a year, unless both are digits.
func twoDigits(tens, ones byte) int {
	if tens-'0' > 9 || ones-'0' > 9 {
		return -10000
	}
	return int(tens-'0')*10 + int(ones-'0')
}

// usualDate reads 2020-01-31, at the end of the text or before a space.
func usualDate(text string) (seconds int64, ok bool) {
	if len(text) < dateLength || text[4] != '-' || text[7] != '-' || len(text) > dateLength && text[dateLength] != ' ' {
		return 0, false
	}
	year, month, day := twoDigits(text[0], text[1])*100+twoDigits(text[2], text[3]), twoDigits(text[5], text[6]), twoDigits(text[8], text[9])
	if year|day < 0 || month < 1 || month > 12 {
		return 0, false
	}
	return javatime.Days(year, month, day) * 86400, true
}

// usualTimestamp reads 2020-01-31[ 12:00:00[.5]].
func usualTimestamp(text string) (seconds, nanos int64, ok bool) {
	if seconds, ok = usualDate(text); !ok || len(text) < secondsLength {
		return seconds, 0, ok && len(text) == dateLength
	}
	hour, minute, second := twoDigits(text[11], text[12]), twoDigits(text[14], text[15]), twoDigits(text[17], text[18])
	ok = hour|minute|second >= 0 && text[13] == ':' && text[16] == ':'
	if rest := text[secondsLength:]; rest != "" {
		nanos, ok = nanosOf(rest[1:]), ok && rest[0] == '.' && len(rest) > 1 && allDigits(rest[1:])
	}
	return seconds + int64(hour*3600+minute*60+second), nanos, ok
}

// usualNumber reads [-]123[.45], if it is too short to overflow. Its digits have no sign.
func usualNumber(text string) (digits int64, places int, negative, ok bool) {
	if negative = text != "" && text[0] == '-'; negative {
		text = text[1:]
	}
	if text == "" || len(text) > 18 {
		return 0, 0, false, false
	}
	for i := range len(text) {
		if digit := text[i] - '0'; digit <= 9 {
			digits = digits*10 + int64(digit)
		} else if text[i] == '.' && places == 0 && i < len(text)-1 {
			places = len(text) - 1 - i
		} else {
			return 0, 0, false, false
		}
	}
	return digits, places, negative, true
}

func usualInteger(text string, bits int) (int64, bool) {
	n, places, negative, ok := usualNumber(text)
	if ok = ok && places == 0 && n>>(bits-1) == 0; negative {
		n = -n
	}
	return n, ok
}

// usualDouble divides two exact doubles, which rounds as reading the digits does.
func usualDouble(text string) (float64, bool) {
	digits, places, negative, ok := usualNumber(text)
	f := float64(digits) / math.Pow10(places)
	if negative {
		f = -f
	}
	return f, ok && digits < 1<<53
}
