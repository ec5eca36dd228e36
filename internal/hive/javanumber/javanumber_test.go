package javanumber

import (
	"math"
	"math/rand/v2"
	"strconv"
	"strings"
	"testing"

	"github.com/shopspring/decimal"
)

func TestDigitsReadBack(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for range 5000 {
		wide, narrow := math.Float64frombits(random.Uint64()), float64(math.Float32frombits(random.Uint32()))
		for width, f := range map[int]float64{64: wide, 32: narrow} {
			text := string(AppendFloat(nil, f, width))
			if back, err := strconv.ParseFloat(text, width); err != nil || back != f && !math.IsNaN(f) {
				t.Fatalf("%x of %d bits prints as %s", f, width, text)
			}
		}
	}
}

func TestPatternsKeepTheValue(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	for _, text := range []string{"#,##0.000000", "#.######", "0.#########E0", "##0.#########E00", "000.0########E0"} {
		pattern, err := Compile(text)
		if err != nil {
			t.Fatal(err)
		}
		for range 500 {
			d := decimal.New(random.Int64N(2e9)-1e9, random.Int32N(12)-6)
			written := pattern.Format(d)
			if back, err := decimal.NewFromString(strings.ReplaceAll(written, ",", "")); err != nil || !back.Equal(d) {
				t.Fatalf("%s in %s is %s", d, text, written)
			}
		}
	}
}

func TestAnyPatternWritesOrIsRefused(t *testing.T) {
	random, signs := rand.New(rand.NewPCG(5, 6)), []rune("##00,.;E'%‰¤-x")
	for range 20000 {
		text := make([]rune, random.IntN(9))
		for i := range text {
			text[i] = signs[random.IntN(len(signs))]
		}
		if pattern, err := Compile(string(text)); err == nil && !strings.ContainsAny(pattern.FormatFloat(random.NormFloat64()*100), "0123456789") {
			t.Fatalf("%q writes no digit", string(text))
		}
	}
}
