package etl

import (
	"bytes"
	"errors"
	"regexp"
	"strconv"

	"golang.org/x/text/width"
)

// What can be wrong with a number. Its column's name goes before it.
const (
	notANumber = " is not a number"
	outOfRange = " is out of range"
	rounded    = " was rounded by a spreadsheet"
	ambiguous  = " has a point that may stand for thousands"
)

// convert reads v's text as a number, if the type is one.
func (t columnType) convert(v *value) (problem string) {
	if problem = t.read(v); problem != notANumber {
		return problem
	}
	if v.text, problem = t.plain(width.Narrow.Bytes(bytes.TrimFunc(v.text, isPadding))); problem != "" {
		return problem
	}
	return t.read(v)
}

// The ways in which spreadsheets write numbers.
var (
	thousands    = regexp.MustCompile(`^[-+]?[1-9]\d{0,2}(?:(?:[,' \x{A0}\x{202F}]\d{3})+(?:\.0+)?|(?:\.\d{3}){2,})$`)
	zeroFraction = regexp.MustCompile(`^([-+]?\d+)[.,](?:00?|0{4,})$`)
	onePoint     = regexp.MustCompile(`^[-+]?\d{1,3}\.\d{3}$`)
	scientific   = regexp.MustCompile(`^[-+]?\d(?:[.,]\d+)?[eE]\+?\d+$`)
	decimalComma = regexp.MustCompile(`^(\d+),(\d\d?)$`)
	groupSigns   = regexp.MustCompile(`[^-\d]`)
)

// plain respells a number that has only one reading.
func (t columnType) plain(text []byte) ([]byte, string) {
	switch {
	case t == doubleType:
		return decimalComma.ReplaceAll(text, []byte("$1.$2")), ""
	case thousands.Match(text):
		if bytes.Count(text, []byte(".")) == 1 {
			text, _, _ = cut(text, '.')
		}
		return groupSigns.ReplaceAll(text, nil), ""
	case onePoint.Match(text):
		return text, ambiguous
	case scientific.Match(text):
		return text, rounded
	}
	return zeroFraction.ReplaceAll(text, []byte("$1")), ""
}

func (t columnType) read(v *value) (problem string) {
	switch t {
	case int32Type:
		v.integer, problem = parseInteger(v.text, 32)
	case int64Type:
		v.integer, problem = parseInteger(v.text, 64)
	case doubleType:
		v.real, problem = parseReal(v.text)
	}
	return problem
}

func parseInteger(text []byte, bits int) (int64, string) {
	if n, ok := shortDigits(text); ok {
		return n, ""
	}
	n, err := strconv.ParseInt(string(trimSpaces(text)), 10, bits)
	return n, numberProblem(err)
}

// shortDigits reads the common case: nine digits at most, which fit any column.
func shortDigits(text []byte) (n int64, ok bool) {
	if len(text) == 0 || len(text) > 9 {
		return 0, false
	}
	for _, b := range text {
		if b -= '0'; b > 9 {
			return 0, false
		}
		n = n*10 + int64(b)
	}
	return n, true
}

func parseReal(text []byte) (float64, string) {
	// A rating such as 4.35. Both parts of the division are exact, so it rounds as ParseFloat does.
	if len(text) == 4 && text[1] == '.' {
		if n, ok := shortDigits([]byte{text[0], text[2], text[3]}); ok {
			return float64(n) / 100, ""
		}
	}
	text = trimSpaces(text)
	// Go would also read NaN, Inf and hexadecimal.
	if bytes.ContainsAny(text, "nNxX_") {
		return 0, notANumber
	}
	f, err := strconv.ParseFloat(string(text), 64)
	return f, numberProblem(err)
}

func numberProblem(err error) string {
	switch {
	case err == nil:
		return ""
	case errors.Is(err, strconv.ErrRange):
		return outOfRange
	}
	return notANumber
}

func trimSpaces(s []byte) []byte { return bytes.Trim(s, " ") }
