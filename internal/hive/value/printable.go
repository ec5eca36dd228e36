package value

import (
	"strconv"
	"strings"
	"unicode"
)

// Printable spells out what would move a terminal's cursor or reorder its text: \t, \x1b, \u202e.
// Stray bytes become U+FFFD.
func Printable(text string) string { return spellOut(text, "") }

// PrintableLines is like Printable, but keeps tabs and line feeds.
func PrintableLines(text string) string { return spellOut(text, "\t\n") }

func spellOut(text, kept string) string {
	text = Mend(text)
	unsafe := func(r rune) bool {
		return (unicode.IsControl(r) || r > unicode.MaxLatin1 && unicode.Is(unicode.Bidi_Control, r)) && !strings.ContainsRune(kept, r)
	}
	if !strings.ContainsFunc(text, unsafe) {
		return text
	}
	var out strings.Builder
	for _, r := range text {
		if unsafe(r) {
			out.WriteString(strings.Trim(strconv.QuoteRuneToASCII(r), "'"))
		} else {
			out.WriteRune(r)
		}
	}
	return out.String()
}
