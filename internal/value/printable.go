package value

import (
	"strconv"
	"strings"
	"unicode"
)

// Printable spells out what would move a terminal's cursor or reorder its text: \t, \x1b, \u202e.
func Printable(text string) string {
	var out strings.Builder
	for _, r := range text {
		if unicode.IsControl(r) || unicode.Is(unicode.Bidi_Control, r) {
			out.WriteString(strings.Trim(strconv.QuoteRuneToASCII(r), "'"))
		} else {
			out.WriteRune(r)
		}
	}
	return out.String()
}
