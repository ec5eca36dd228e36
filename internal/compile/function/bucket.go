package function

import (
	"encoding/binary"
	"math"
	mathbits "math/bits"
	"time"

	"github.com/shopspring/decimal"

	"github.com/gulisql/gulisql/internal/compile/plan"
	"github.com/gulisql/gulisql/internal/hive/types"
	"github.com/gulisql/gulisql/internal/hive/value"
)

func hashes() []Function {
	return area("Hashes and encodings",
		Function{Name: "hash", Usage: "hash(x, ...)", Help: "Hive's 32-bit hash of the values, built like Java's.", Bind: hashWith(javaHash)},
		Function{Name: "murmur_hash", Usage: "murmur_hash(x, ...)", Help: "The 32-bit hash by which Hive 3 fills buckets.", Bind: hashWith(murmurHash)},
	)
}

// Bucket is the number, from 0, of the bucket that Hive 3 puts a row with these keys in.
func Bucket(keys []plan.Expr, count int) plan.Expr {
	positive := operator(plan.BitAnd, types.Int, hashed("murmur_hash", murmurHash, keys), literal(int64(math.MaxInt32), types.Int))
	return operator(plan.Remainder, types.Int, positive, literal(int64(count), types.Int))
}

type hasher func(v any, t types.Type) int32

func hashWith(primitive hasher) Binder {
	return func(c *Call) (plan.Expr, error) { return hashed(c.Name, primitive, c.Args), nil }
}

func hashed(name string, primitive hasher, keys []plan.Expr) plan.Expr {
	row := types.Type{Kind: types.KindStruct}
	for _, key := range keys {
		row.Members = append(row.Members, key.Type())
	}
	return seeingBytes(nativeWithNulls(name, types.Int, func(args []any) (any, error) { return int64(primitive.hash(args, row)), nil }, keys...))
}

func (primitive hasher) hash(v any, t types.Type) (sum int32) {
	switch v := v.(type) {
	case nil:
		return 0
	case value.Map:
		for _, entry := range v {
			sum += primitive.hash(entry.Key, t.Key()) ^ primitive.hash(entry.Value, t.Element())
		}
	case []any:
		if t.Kind == types.KindUnion {
			tag := v[0].(int64)
			return primitive.hash(v[tag+1], t.Members[tag])
		}
		for i, member := range v {
			sum = 31*sum + primitive.hash(member, t.Members[min(i, len(t.Members)-1)])
		}
	default:
		return primitive(v, t)
	}
	return sum
}

func foldLong(n uint64) int32 { return int32(n>>32 ^ n) }

func hashBytes(sum int32, bytes []byte) int32 {
	for _, b := range bytes {
		sum = 31*sum + int32(int8(b))
	}
	return sum
}

func javaHash(v any, t types.Type) int32 {
	switch v := v.(type) {
	case bool:
		return int32(value.Cast(v, t, types.Int).(int64))
	case int64:
		switch t.Kind {
		case types.KindBigint:
			return foldLong(uint64(v))
		case types.KindYearMonth:
			return int32(v) + 17*37
		}
		return int32(v)
	case float32:
		return int32(math.Float32bits(v))
	case float64:
		return foldLong(math.Float64bits(v))
	case string:
		if t.Kind == types.KindString {
			return hashBytes(0, []byte(v))
		}
		return hashBytes(1, []byte(v))
	case []byte:
		return hashBytes(1, v)
	case time.Time:
		if t.Kind == types.KindDate {
			return int32(v.Unix() / 86400)
		}
		return foldLong(uint64(v.Unix()<<30 | int64(v.Nanosecond())))
	case value.Span:
		return (17*37+foldLong(uint64(v.Seconds)))*37 + int32(v.Nanos)
	}
	return hashDecimal(v.(decimal.Decimal))
}

// hashDecimal is BigDecimal's hash of the number without the zeros at the end of its fraction.
func hashDecimal(d decimal.Decimal) (sum int32) {
	d = decimal.RequireFromString(d.String())
	magnitude := d.Coefficient().Bytes()
	magnitude = append(make([]byte, -len(magnitude)&3), magnitude...)
	for ; len(magnitude) > 0; magnitude = magnitude[4:] {
		sum = 31*sum + int32(binary.BigEndian.Uint32(magnitude))
	}
	return 31*sum*int32(d.Sign()) - d.Exponent()
}

func murmurHash(v any, t types.Type) int32 {
	var bytes []byte
	switch v := v.(type) {
	case int64:
		if t.Kind == types.KindTinyint || t.Kind == types.KindYearMonth {
			return javaHash(v, t)
		}
		bytes = binary.BigEndian.AppendUint64(nil, uint64(v))[8-t.Bits()/8:]
	case float32, time.Time:
		bytes = binary.BigEndian.AppendUint32(nil, uint32(javaHash(v, t)))
	case float64:
		bytes = binary.BigEndian.AppendUint64(nil, math.Float64bits(v))
	case string:
		bytes = []byte(v)
	case []byte:
		bytes = v
	default:
		return javaHash(v, t)
	}
	return murmur3(bytes)
}

// murmur3 is the 32-bit hash as Hive has it: with its seed, and with the last bytes read as signed.
func murmur3(data []byte) int32 {
	const hiveSeed = 104729
	scramble := func(k uint32) uint32 { return mathbits.RotateLeft32(k*0xcc9e2d51, 15) * 0x1b873593 }
	h, length := uint32(hiveSeed), uint32(len(data))
	for ; len(data) >= 4; data = data[4:] {
		h = mathbits.RotateLeft32(h^scramble(binary.LittleEndian.Uint32(data)), 13)*5 + 0xe6546b64
	}
	var tail uint32
	for i, b := range data {
		tail ^= uint32(int8(b)) << (8 * i)
	}
	h ^= scramble(tail) ^ length
	h = (h ^ h>>16) * 0x85ebca6b
	h = (h ^ h>>13) * 0xc2b2ae35
	return int32(h ^ h>>16)
}
