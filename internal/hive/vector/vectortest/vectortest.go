// Package vectortest makes random types and values for property tests.
package vectortest

import (
	"fmt"
	"math/big"
	"time"

	"github.com/shopspring/decimal"
	"pgregory.net/rapid"

	"github.com/gulisql/gulisql/internal/hive/types"
	"github.com/gulisql/gulisql/internal/hive/value"
)

var primitives = []types.Type{
	types.Boolean, types.Tinyint, types.Smallint, types.Int, types.Bigint, types.Float, types.Double, types.String, types.Binary,
	types.Decimal(4, 1), types.Decimal(9, 0), types.Decimal(18, 6), types.Decimal(38, 10), types.Date, types.Timestamp,
}

// Type draws a type that nests at most depth levels.
func Type(depth int) *rapid.Generator[types.Type] {
	return rapid.Custom(func(t *rapid.T) types.Type {
		switch rapid.IntRange(0, min(depth, 1)*4).Draw(t, "shape") {
		case 2:
			return types.Array(Type(depth-1).Draw(t, "element"))
		case 3:
			return types.Map(rapid.SampledFrom([]types.Type{types.String, types.Int}).Draw(t, "key"), Type(depth-1).Draw(t, "value"))
		case 4:
			fields := rapid.SliceOfN(Type(depth-1), 1, 3).Draw(t, "fields")
			return types.Struct([]string{"a", "b", "c"}[:len(fields)], fields)
		}
		return rapid.SampledFrom(primitives).Draw(t, "primitive")
	})
}

// Value draws a value of a type from Type, or NULL.
func Value(of types.Type) *rapid.Generator[any] {
	return rapid.Custom(func(t *rapid.T) any {
		if rapid.IntRange(0, 5).Draw(t, "null") == 5 {
			return nil
		}
		return present(t, of)
	})
}

func present(t *rapid.T, of types.Type) any {
	const year1, year9999 = -62135596800, 253402300799
	switch of.Kind {
	case types.KindBoolean:
		return rapid.Bool().Draw(t, "boolean")
	case types.KindFloat:
		return rapid.Float32().Draw(t, "float")
	case types.KindDouble:
		return rapid.Float64().Draw(t, "double")
	case types.KindString:
		return rapid.StringOfN(rapid.RuneFrom([]rune("ab '\"\\,0-中é😀")), 0, 30, -1).Draw(t, "string")
	case types.KindBinary:
		return append([]byte{}, rapid.SliceOfN(rapid.Byte(), 0, 30).Draw(t, "binary")...)
	case types.KindDecimal:
		digits, _ := new(big.Int).SetString(rapid.StringMatching(fmt.Sprintf("-?[0-9]{1,%d}", of.Precision)).Draw(t, "digits"), 10)
		return decimal.NewFromBigInt(digits, int32(-of.Scale))
	case types.KindDate:
		return value.Midnight(time.Unix(rapid.Int64Range(year1, year9999).Draw(t, "seconds"), 0).UTC())
	case types.KindTimestamp:
		return time.Unix(rapid.Int64Range(year1, year9999).Draw(t, "seconds"), rapid.Int64Range(0, 1e9-1).Draw(t, "nanos")).UTC()
	case types.KindArray:
		return append([]any{}, rapid.SliceOfN(Value(of.Element()), 0, 4).Draw(t, "array")...)
	case types.KindMap:
		entries := value.Map{}
		for range rapid.IntRange(0, 3).Draw(t, "entries") {
			entries = entries.Put(present(t, of.Key()), Value(of.Element()).Draw(t, "value"))
		}
		return entries
	case types.KindStruct:
		fields := make([]any, len(of.Members))
		for i, member := range of.Members {
			fields[i] = Value(member).Draw(t, "field")
		}
		return fields
	}
	return value.Wrap(rapid.Int64().Draw(t, "integer"), of)
}
