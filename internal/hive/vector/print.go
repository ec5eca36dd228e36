package vector

import (
	"slices"
	"strconv"
	"time"
	"unicode/utf8"

	"github.com/gulisql/gulisql/internal/hive/javanumber"
	"github.com/gulisql/gulisql/internal/hive/types"
	"github.com/gulisql/gulisql/internal/hive/value"
)

// AppendText appends a row as Hive prints it. value.AppendText defines the result; the cases here are faster ways to the same.
func (v *Vector) AppendText(out []byte, row int) []byte {
	if v.Nulls[row] {
		return value.AppendText(out, nil, v.T)
	}
	switch v.T.Kind {
	case types.KindString, types.KindVarchar:
		return append(out, v.Texts[row]...)
	case types.KindTinyint, types.KindSmallint, types.KindInt, types.KindBigint:
		return strconv.AppendInt(out, v.Ints[row], 10)
	case types.KindBoolean:
		return strconv.AppendBool(out, v.Bools[row])
	case types.KindFloat, types.KindDouble:
		return javanumber.AppendFloat(out, v.Floats[row], floatBits(v.T))
	case types.KindDecimal:
		return appendScaled(out, v.Decimals[row], v.T)
	case types.KindDate:
		return DateOf(v.Ints[row]).AppendFormat(out, time.DateOnly)
	case types.KindTimestamp:
		// RFC 3339 is the layout that Go writes fast. It differs by a T and a Z.
		out = TimeOf(v.Spans[row]).AppendFormat(out, time.RFC3339Nano)
		t := len(out) - 1
		for out[t] != 'T' {
			t--
		}
		out[t] = ' '
		return out[:len(out)-1]
	}
	return value.AppendText(out, v.Value(row), v.T)
}

// appendScaled writes a decimal with all the digits of its scale.
func appendScaled(out []byte, n Int128, t types.Type) []byte {
	start := len(out)
	if out = appendDecimal(out, n, t); t.Scale == 0 {
		return out
	}
	point := slices.Index(out[start:], '.')
	if point < 0 {
		point, out = len(out)-start, append(out, '.')
	}
	for len(out) <= start+point+t.Scale {
		out = append(out, '0')
	}
	return out
}

// HasStrayBytes reports whether the vector or a member has a string that is not UTF-8.
func (v *Vector) HasStrayBytes() bool {
	return v.T.IsText() && slices.ContainsFunc(v.Texts, func(text string) bool { return !utf8.ValidString(text) }) ||
		slices.ContainsFunc(v.Members, (*Vector).HasStrayBytes)
}

// HasStrayBytesAt is HasStrayBytes for one row.
func (v *Vector) HasStrayBytesAt(row int) bool {
	if v.T.IsText() {
		return !utf8.ValidString(v.Texts[row])
	}
	return !v.T.IsPrimitive() && value.HasStrayBytes(v.Value(row))
}
