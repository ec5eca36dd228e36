package value

import (
	"errors"
	"math"
	"regexp"
	"strconv"
	"strings"
	"time"

	"github.com/shopspring/decimal"
)

// trim removes what Java's String.trim does.
func trim(text string) string {
	return strings.TrimFunc(text, func(r rune) bool { return r <= ' ' })
}

func allDigits(text string) bool {
	for i := range len(text) {
		if text[i] < '0' || text[i] > '9' {
			return false
		}
	}
	return true
}

// ParseInteger reads an integer of the given width. A fraction is cut off; spaces are not allowed.
func ParseInteger(text string, bits int) (int64, bool) {
	whole, fraction, _ := strings.Cut(text, ".")
	if fraction != "" && (whole == "" || whole == "-" || whole == "+") {
		whole = "0"
	}
	n, err := strconv.ParseInt(whole, 10, bits)
	return n, err == nil && allDigits(fraction)
}

// ParseFloat follows Java's Double.parseDouble.
func ParseFloat(text string, bits int) (float64, bool) {
	text = trim(text)
	switch text {
	case "NaN":
		return math.NaN(), true
	case "Infinity", "+Infinity":
		return math.Inf(1), true
	case "-Infinity":
		return math.Inf(-1), true
	case "":
		return 0, false
	}
	if strings.IndexByte("dDfF", text[len(text)-1]) >= 0 {
		text = text[:len(text)-1]
	}
	// Go alone reads "inf", "nan" and 1_000.
	if strings.ContainsAny(text, "iInN_") {
		return 0, false
	}
	f, err := strconv.ParseFloat(text, bits)
	return f, err == nil || errors.Is(err, strconv.ErrRange)
}

var decimalForm = regexp.MustCompile(`^[-+]?(\d+\.?\d*|\.\d+)([eE][-+]?0*\d{1,2})?$`)

// ParseDecimal reads a decimal number, with an exponent of at most 99 as in Hive.
func ParseDecimal(text string) (decimal.Decimal, bool) {
	text = trim(text)
	if !decimalForm.MatchString(text) {
		return decimal.Decimal{}, false
	}
	d, err := decimal.NewFromString(text)
	return d, err == nil
}

// readNumbers reads the numbers of a text such as 2020-1-31, in which the separators stand between them in order.
func readNumbers(text, separators string) (numbers [3]int, ok bool) {
	for i := range len(separators) + 1 {
		digits := text
		if i < len(separators) {
			digits, text, _ = strings.Cut(text, separators[i:i+1])
		}
		longest := 2
		if i == 0 && separators[0] == '-' {
			longest = 4
		}
		if digits == "" || len(digits) > longest || !allDigits(digits) {
			return numbers, false
		}
		numbers[i], _ = strconv.Atoi(digits)
	}
	return numbers, true
}

// ParseDate reads year-month-day and ignores a time after it. Like Hive 3.1, it rolls February 30 into March.
func ParseDate(text string) (time.Time, bool) {
	text = trim(text)
	if end := strings.IndexAny(text, " T"); end >= 0 {
		text = text[:end]
	}
	n, ok := readNumbers(text, "--")
	return time.Date(n[0], time.Month(n[1]), n[2], 0, 0, 0, 0, time.UTC), ok
}

// ParseTimestamp reads a date with an optional time, to the nanosecond.
func ParseTimestamp(text string) (time.Time, bool) {
	text = trim(text)
	day, ok := ParseDate(text)
	end := strings.IndexAny(text, " T")
	if !ok || end < 0 {
		return day, ok
	}
	clock, fraction, _ := strings.Cut(text[end+1:], ".")
	n, ok := readNumbers(clock, "::")
	if !ok && text[end] == 'T' && fraction == "" {
		n, ok = readNumbers(clock, ":")
	}
	return day.Add(time.Duration(n[0]*3600+n[1]*60+n[2])*time.Second + time.Duration(nanosOf(fraction))), ok && allDigits(fraction)
}

func nanosOf(fraction string) int64 {
	nanos, _ := strconv.ParseInt((fraction + "000000000")[:9], 10, 64)
	return nanos
}

var (
	monthsForm = regexp.MustCompile(`^([-+])?(\d{1,9})-(\d{1,9})$`)
	spanForm   = regexp.MustCompile(`^([-+])?(\d{1,9}) (\d{1,9}):(\d{1,9}):(\d{1,9})(?:\.(\d+))?$`)
)

func number(digits string) int64 {
	n, _ := strconv.ParseInt(digits, 10, 64)
	return n
}

// ParseMonths reads an interval such as -1-6, years and months.
func ParseMonths(text string) (int64, bool) {
	m := monthsForm.FindStringSubmatch(trim(text))
	if m == nil || number(m[3]) > 11 {
		return 0, false
	}
	months := number(m[2])*12 + number(m[3])
	if m[1] == "-" {
		months = -months
	}
	return months, true
}

// ParseSpan reads an interval such as 1 02:03:04.5, days and a time.
func ParseSpan(text string) (Span, bool) {
	m := spanForm.FindStringSubmatch(trim(text))
	if m == nil || number(m[3]) > 23 || number(m[4]) > 59 || number(m[5]) > 59 {
		return Span{}, false
	}
	span := Span{number(m[2])*86400 + number(m[3])*3600 + number(m[4])*60 + number(m[5]), nanosOf(m[6])}
	if m[1] == "-" {
		span = span.Negate()
	}
	return span, true
}
