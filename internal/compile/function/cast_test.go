package function_test

import (
	"math"
	"math/rand/v2"
	"strconv"
	"testing"

	"github.com/gulisql/gulisql/internal/compile/function"
	"github.com/gulisql/gulisql/internal/compile/plan"
	"github.com/gulisql/gulisql/internal/engine/duck"
	"github.com/gulisql/gulisql/internal/hive/types"
	"github.com/gulisql/gulisql/internal/hive/value"
	"github.com/gulisql/gulisql/internal/hive/vector"
)

var primitives = []types.Type{
	types.Boolean, types.Tinyint, types.Smallint, types.Int, types.Bigint, types.Float, types.Double,
	types.Decimal(3, 1), types.Decimal(9, 0), types.Decimal(15, 4), types.Decimal(20, 2), types.Decimal(38, 18),
	types.String, {Kind: types.KindVarchar, Length: 4}, {Kind: types.KindChar, Length: 6}, types.Binary, types.Date, types.Timestamp,
}

// seeds are texts from which each type takes the values that it can.
func seeds() []string {
	texts := []string{
		"", " ", "0", "-0", "-0.0", "+7", "007", " 12 ", "12.7", "-12.5", "99.95", "1e3", "1E-5", "0x10", "1_000", "1,000", ".5", "5.", "abc", "true", "NaN",
		"Infinity", "inf", "127", "128", "-129", "32768", "2147483647", "2147483648", "-2147483649", "9223372036854775807", "-9223372036854775808",
		"9223372036854775808", "1e39", "1e300", "0.001", "9999999.99", "10000000", "中文 字符串  ", "2020-02-29", "2021-02-30", "0001-01-01", "2020-1-5",
		"1969-12-31 23:59:59.999999999", "9999-12-31 23:59:59", "2020/01/01", "epoch",
	}
	random := rand.New(rand.NewPCG(5, 6))
	for range 150 {
		texts = append(texts, strconv.FormatFloat(random.NormFloat64()*math.Pow(10, float64(random.IntN(24)-4)), 'f', random.IntN(9), 64))
	}
	return texts
}

// A cast of a column runs in DuckDB or in a kernel, and a cast of a constant is value.Cast. The two must agree.
func TestCastTemplatesAgreeWithGo(t *testing.T) {
	var db duck.Database
	defer db.Close()
	for _, from := range primitives {
		var rows [][]any
		for _, text := range seeds() {
			rows = append(rows, []any{value.Cast(text, types.String, from)})
		}
		source := &plan.Column{Name: "source", T: from}
		casts := &plan.Extend{Input: plan.Values([]*plan.Column{source}, rows)}
		for _, to := range primitives {
			if cast, err := function.Cast(source, to); err == nil {
				casts.Defs = append(casts.Defs, plan.Define("cast", cast))
			}
		}
		cursor, err := db.Client().Query(t.Context(), casts)
		if err != nil {
			t.Fatal(err)
		}
		err = vector.EachRow(cursor, func(row []any) error {
			for i, def := range casts.Defs {
				to := def.Column.T
				if got, want := value.Text(row[i+1], to), value.Text(value.Cast(row[0], from, to), to); got != want {
					t.Errorf("%s %q as %s is %s in DuckDB and %s in Go", from, value.Text(row[0], from), to, got, want)
				}
			}
			return nil
		})
		if err != nil {
			t.Errorf("casts from %s: %#v", from, err)
		}
	}
}
