package value

import (
	"math"
	"math/rand/v2"
	"testing"
	"time"

	"github.com/gulisql/gulisql/internal/hive/types"
)

// The texts are those that Java's Double.toString specifies.
func TestDoublesPrintAsInJava(t *testing.T) {
	for number, want := range map[float64]string{
		0: "0.0", 100: "100.0", 0.001: "0.001", 0.00099: "9.9E-4", 9999999.5: "9999999.5", 1e7: "1.0E7",
		-12345678.9: "-1.23456789E7", math.MaxFloat64: "1.7976931348623157E308", math.SmallestNonzeroFloat64: "4.9E-324",
		math.Inf(-1): "-Infinity",
	} {
		if got := Text(number, types.Double); got != want {
			t.Errorf("%g prints as %s, want %s", number, got, want)
		}
	}
}

func TestValuesSurviveTheirText(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	const yearsOneTo9999 = 315537897600
	for range 2000 {
		moment := time.Date(1, 1, 1, 0, 0, 0, 0, time.UTC).Unix() + random.Int64N(yearsOneTo9999)
		for _, c := range []struct {
			v any
			t types.Type
		}{
			{int64(random.Uint64()), types.Bigint},
			{math.Float64frombits(random.Uint64() &^ (1 << 52)), types.Double}, // the cleared bit rules NaN out
			{math.Float32frombits(random.Uint32() &^ (1 << 23)), types.Float},
			{time.Unix(moment, random.Int64N(1e9)).UTC(), types.Timestamp},
			{Midnight(time.Unix(moment, 0).UTC()), types.Date},
			{random.Int64N(1e6) - 5e5, types.YearMonth},
			{NewSpan(moment, random.Int64N(1e9)), types.DayTime},
		} {
			text := Cast(c.v, c.t, types.String)
			if back := Cast(text, types.String, c.t); !samePrimitive(c.v, back) {
				t.Fatalf("%s %v is written %q and read as %v", c.t, c.v, text, back)
			}
		}
	}
}
