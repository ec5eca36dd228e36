package serde

import (
	"encoding/base64"
	"strings"

	"github.com/gulisql/gulisql/internal/hive/types"
	"github.com/gulisql/gulisql/internal/hive/value"
)

// primitiveParser is stricter than CAST: an integer or a decimal has no spaces around it, and a boolean is a word.
func (l *lazy) primitiveParser(t types.Type) parser {
	switch {
	case t.IsInteger():
		bits := t.Bits()
		return func(text string) any { return parseInteger(text, bits) }
	case t.Kind == types.KindString && !l.escaped:
		return func(text string) any { return text }
	case t.IsText():
		return func(text string) any { return value.FitText(l.unescape(text), t) }
	}
	switch t.Kind {
	case types.KindBoolean:
		return l.parseBoolean
	case types.KindDouble:
		return func(text string) any { return value.OrNull(value.ParseFloat(text, 64)) }
	case types.KindBinary:
		return func(text string) any { return parseBinary(text) }
	case types.KindTimestamp:
		return l.timestamps.parse
	}
	return func(text string) any {
		if t.Kind == types.KindVoid || t.Kind == types.KindDecimal && strings.TrimSpace(text) != text {
			return nil
		}
		return value.Cast(text, types.String, t)
	}
}

// parseInteger has a short cut for plain digits, which are most of all numbers.
func parseInteger(text string, bits int) any {
	if text == "" {
		return nil
	}
	var n int64
	for i := range len(text) {
		digit := text[i] - '0'
		if digit > 9 || i >= 18 {
			return value.OrNull(value.ParseInteger(text, bits))
		}
		n = n*10 + int64(digit)
	}
	if n>>(bits-1) != 0 {
		return nil
	}
	return n
}

func (l *lazy) parseBoolean(text string) any {
	short := l.shortBooleans && len(text) == 1
	switch {
	case strings.EqualFold(text, "true"), short && strings.Contains("tT1", text):
		return true
	case len(text) == 5 && strings.EqualFold(text, "false"), short && strings.Contains("fF0", text):
		return false
	}
	return nil
}

// parseBinary decodes what looks like base64 of either alphabet, and keeps anything else as it is.
func parseBinary(text string) []byte {
	digits := make([]byte, 0, len(text))
	padded := false
	for i := range len(text) {
		c := text[i]
		switch {
		case c == '=':
			padded = true
			continue
		case c == ' ' || c == '\t':
			continue
		case c == '-':
			c = '+'
		case c == '_':
			c = '/'
		case c != '+' && c != '/' && (c < '0' || c > '9') && (c|0x20 < 'a' || c|0x20 > 'z'):
			return []byte(text)
		}
		if !padded {
			digits = append(digits, c)
		}
	}
	if len(digits)%4 == 1 {
		digits = digits[:len(digits)-1]
	}
	if decoded, _ := base64.RawStdEncoding.AppendDecode(nil, digits); len(decoded) > 0 {
		return decoded
	}
	return []byte(text)
}

// unescape reads an escaped r or n as a line end, whether or not the table writes them so.
func (l *lazy) unescape(text string) string {
	if !l.escaped || strings.IndexByte(text, l.escape) < 0 {
		return text
	}
	plain := make([]byte, 0, len(text))
	for i := 0; i < len(text); i++ {
		c := text[i]
		if c == l.escape && i+1 < len(text) {
			i++
			switch c = text[i]; c {
			case 'n':
				c = '\n'
			case 'r':
				c = '\r'
			}
		}
		plain = append(plain, c)
	}
	return string(plain)
}
