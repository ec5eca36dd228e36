// Package textwidth guesses how much room text takes in a browser.
package textwidth

import "strings"

// Ems is an upper guess in font sizes, since the reader's font is not known. It follows DejaVu Sans, the widest usual one.
func Ems(text string) (ems float64) {
	for _, r := range text {
		switch {
		case r >= 0x1F000 || 0x2600 <= r && r < 0x2C00: // emoji
			ems += 1.3
		case r >= 0x250 || strings.ContainsRune("MWmw@%ÆæŒœ", r):
			ems++
		case strings.ContainsRune(" .,:;/\\|'ijlIJ", r):
			ems += .34
		case strings.ContainsRune("-()[]!frt", r):
			ems += .42
		case '0' <= r && r <= '9' || 'a' <= r && r <= 'z' || r == '_':
			ems += .64
		case strings.ContainsRune("ABCEFKLPRSTVXYZ", r):
			ems += .7
		default:
			ems += .84
		}
	}
	return ems
}
