package duck

import (
	"math/rand/v2"
	"strings"
	"testing"
	"unicode/utf8"
)

func TestPackedStringsKeepTheirBytesAndOrder(t *testing.T) {
	pieces := []string{"\x00", "a", "\x7f", "\x80", "\xbf", "\xc0", "\xc2", "\xdf", "\xe0", "\xe4\xb8", "\xed", "\xa0", "\xf0", "\xf4", "\xff",
		"\u0080", "中", "\ud7ff", "\ue000", "\ufffd", "\U0010fffd"}
	random := rand.New(rand.NewPCG(1, 2))
	more := func(text string) string {
		for range random.IntN(4) {
			text += pieces[random.IntN(len(pieces))]
		}
		return text
	}
	for range 50000 {
		start := more("")
		a, b := more(start), more(start)
		packed := pack(a)
		if !utf8.ValidString(packed) || unpack(packed) != a {
			t.Fatalf("%q is packed as %q", a, packed)
		}
		if strings.Compare(packed, pack(b)) != strings.Compare(a, b) {
			t.Fatalf("%q and %q change their order", a, b)
		}
	}
}
