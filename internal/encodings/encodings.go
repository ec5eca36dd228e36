// Package encodings finds a character set by the name that a user knows it by.
package encodings

import (
	"fmt"
	"strings"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/htmlindex"
	"golang.org/x/text/encoding/ianaindex"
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
