package etl

import (
	"bytes"
	"errors"
	"regexp"
	"strconv"

	"golang.org/x/text/width"

	"github.com/gulisql/gulisql/internal/guli/logrule"
)

// convert reads v's text as a number, if the type is one.
func (t columnType) convert(v *value) (problem string) {
	if problem = t.read(v); problem != logrule.NotANumber {
		return problem
	}
	if v.text, problem = t.plain(width.Narrow.Bytes(bytes.TrimFunc(v.text, isPadding))); problem != "" {
		return problem
	}
	return t.read(v)
}

var groupSigns = regexp.MustCompile(`[^-\d]`)

// plain respells a number that has only one reading.
func (t columnType) plain(text []byte) ([]byte, string) {
	switch {
	case t == doubleType:
		return logrule.DecimalComma.ReplaceAll(text, []byte("$1.$2")), ""
	case logrule.Thousands.Match(text):
		if bytes.Count(text, []byte(".")) == 1 {
			text, _, _ = cut(text, '.')
		}
		return groupSigns.ReplaceAll(text, nil), ""
	case logrule.OnePoint.Match(text):
		return text, logrule.Ambiguous
	case logrule.Scientific.Match(text):
		return text, logrule.Rounded
	}
	return logrule.ZeroFraction.ReplaceAll(text, []byte("$1")), ""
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
		return 0, logrule.NotANumber
	}
	f, err := strconv.ParseFloat(string(text), 64)
	return f, numberProblem(err)
}

func numberProblem(err error) string {
	switch {
	case err == nil:
		return ""
	case errors.Is(err, strconv.ErrRange):
		return logrule.OutOfRange
	}
	return logrule.NotANumber
}

func trimSpaces(s []byte) []byte { return bytes.Trim(s, " ") }
