// Package encodings finds a character set by the name that a user knows it by.
package encodings

import (
	"bufio"
	"cmp"
	"fmt"
	"io"
	"strings"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/htmlindex"
	"golang.org/x/text/encoding/ianaindex"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// Java also spells ISO-8859-1 as ISO8859_1.
var javaSpelling = strings.NewReplacer("ISO8859_", "ISO-8859-", "ISO8859-", "ISO-8859-")

// Find returns the encoding of a name such as UTF-8, GBK or latin1.
func Find(name string) (encoding.Encoding, error) {
	standard := javaSpelling.Replace(strings.ToUpper(name))
	found, _ := ianaindex.IANA.Encoding(standard)
	if found == nil {
		found, _ = htmlindex.Get(standard)
	}
	if found == nil || found == encoding.Replacement {
		return nil, fmt.Errorf("the encoding %q is not known; use a name such as UTF-8, GBK or ISO-8859-1", name)
	}
	return found, nil
}

// Named is like Find, but gives nil, which stands for UTF-8, for no name.
func Named(name string) (encoding.Encoding, error) {
	if name == "" {
		return nil, nil
	}
	return Find(name)
}

// NewReader turns text in an encoding into UTF-8. A byte order mark overrides the encoding.
// Text that is UTF-8 already is not copied, and so keeps its mark and its faults.
func NewReader(text *bufio.Reader, code encoding.Encoding) io.Reader {
	if start, _ := text.Peek(1); code == nil && (len(start) == 0 || start[0] < 0xFE) {
		return text
	}
	return transform.NewReader(text, unicode.BOMOverride(cmp.Or(code, encoding.Nop).NewDecoder()))
}
