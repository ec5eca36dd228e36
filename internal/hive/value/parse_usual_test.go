package value

import (
	"fmt"
	"math/rand/v2"
	"testing"
	"time"
)

// A space before a text changes nothing, but that the general rules read it.
func TestUsualFormsAgreeWithTheGeneralRules(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	readers := map[string]func(string) string{
		"date":      func(text string) string { return shown(ParseDate(text)) },
		"timestamp": func(text string) string { return shown(ParseTimestamp(text)) },
		"double":    func(text string) string { return shown(ParseFloat(text, 64)) },
	}
	for range 20000 {
		written := []byte(time.Unix(random.Int64N(315e9)-62167219200, random.Int64N(1e9)).UTC().Format("2006-01-02 15:04:05.000000000"))
		written = written[:[]int{10, 19, 23, random.IntN(30)}[random.IntN(4)]]
		if random.IntN(2) == 0 {
			written = fmt.Appendf(nil, "%.*f", random.IntN(3)*random.IntN(6), float64(random.Int64()>>random.IntN(63)-128)/[]float64{1, 1000}[random.IntN(2)])
		}
		if len(written) > 0 && random.IntN(2) == 0 {
			written[random.IntN(len(written))] = "0139 -:.T/"[random.IntN(10)]
		}
		text := string(written)
		for name, read := range readers {
			if got, want := read(text), read(" "+text); got != want {
				t.Fatalf("%q as %s is %s, want %s", text, name, got, want)
			}
		}
		for _, bits := range []int{8, 32, 64} {
			if got, want := shown(ParseInteger(text, bits)), shown(parseAnyInteger(text, bits)); got != want {
				t.Fatalf("%q in %d bits is %s, want %s", text, bits, got, want)
			}
		}
	}
}

func shown[T any](v T, ok bool) string { return fmt.Sprint(OrNull(v, ok)) }
