package codec

import (
	"bytes"
	"math/rand/v2"
	"testing"
)

// A letter of 64 holds 6 bits, so random ones fit in three quarters of their bytes.
func TestDeflateShrinksRandomLetters(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	plain := make([]byte, 200_000)
	for i := range plain {
		plain[i] = '0' + byte(random.IntN(64))
	}
	packed, found := bytes.CutPrefix(Deflate.Pack([]byte("before"), plain), []byte("before"))
	if most := len(plain) * 77 / 100; !found || len(packed) > most {
		t.Errorf("%d bytes, want at most %d after those that were there", len(packed), most)
	}
	if back, err := Deflate.Unpack(nil, packed, len(plain)); err != nil || !bytes.Equal(back, plain) {
		t.Errorf("the letters did not come back: %v", err)
	}
}
