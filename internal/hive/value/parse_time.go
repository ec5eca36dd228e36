package value

import (
	"regexp"
	"strconv"
	"strings"
	"time"

	"github.com/gulisql/gulisql/internal/hive/javatime"
)

// readNumbers reads the three numbers of a text such as 2020-1-31. The last two have at most two digits.
func readNumbers(text, separator string, longestFirst int) (numbers [3]int, ok bool) {
	for i, longest := range [3]int{longestFirst, 2, 2} {
		digits := text
		if i < 2 {
			digits, text, _ = strings.Cut(text, separator)
		}
		if digits == "" || len(digits) > longest || !allDigits(digits) {
			return numbers, false
		}
		numbers[i], _ = strconv.Atoi(digits)
	}
	return numbers, true
}

// ParseDate reads year-month-day up to the first space. Like Hive 3.1, it rolls February 30 into March.
func ParseDate(text string) (time.Time, bool) {
	text, _, _ = strings.Cut(Trim(text), " ")
	n, ok := readNumbers(text, "-", 4)
	return time.Date(n[0], time.Month(n[1]), n[2], 0, 0, 0, 0, time.UTC), ok
}

// zoneAtEnd finds where a zone may start: after the date, and after the time if there is one.
var zoneAtEnd = regexp.MustCompile(`^(\d+-\d+-\d+(?:[ T]\d+:[\d:.]+)?) ?([-+A-Z]\S*)$`)

// ParseTimestamp makes the three tries of Hive's cast: a plain timestamp; one with a zone, which it drops; and the date alone.
func ParseTimestamp(text string) (time.Time, bool) {
	if t, ok := ParsePlainTimestamp(text); ok {
		return t, true
	}
	if parts := zoneAtEnd.FindStringSubmatch(Trim(text)); parts != nil && javatime.IsZoneID(parts[2]) {
		if t, ok := ParsePlainTimestamp(parts[1]); ok {
			return t, true
		}
	}
	return ParseDate(text)
}

// ParsePlainTimestamp reads y-M-d[ H:m:s[.f]], or ISO's form with a T, to the nanosecond.
func ParsePlainTimestamp(text string) (time.Time, bool) {
	text = Trim(text)
	date, clock, hasClock := strings.Cut(text, " ")
	if !hasClock && strings.Contains(text, "T") {
		return parseISO(text)
	}
	day, ok := ParseDate(date)
	if !ok || !hasClock {
		return day, ok
	}
	clock, fraction, hasPoint := strings.Cut(clock, ".")
	n, ok := readNumbers(clock, ":", 2)
	sinceMidnight := time.Duration(n[0]*3600+n[1]*60+n[2])*time.Second + time.Duration(nanosOf(fraction))
	return day.Add(sinceMidnight), ok && allDigits(fraction) && hasPoint == (fraction != "")
}

// parseISO is strict: every field has all its digits, and lies in its range.
func parseISO(text string) (time.Time, bool) {
	const toSeconds, toMinutes = "2006-01-02T15:04:05", "2006-01-02T15:04"
	text, fraction, hasPoint := strings.Cut(text, ".")
	layout := toSeconds
	if len(text) == len(toMinutes) && !hasPoint {
		layout = toMinutes
	}
	t, err := time.Parse(layout, text)
	return t.Add(time.Duration(nanosOf(fraction))), err == nil && len(text) == len(layout) && allDigits(fraction)
}
