package client

import (
	"fmt"
	"strconv"

	"github.com/beltran/gohive/hiveserver"

	"github.com/gulisql/gulisql/internal/hive/types"
	"github.com/gulisql/gulisql/internal/hive/value"
)

var plainTypes = map[hiveserver.TTypeId]types.Type{
	hiveserver.TTypeId_NULL_TYPE: types.Void, hiveserver.TTypeId_BOOLEAN_TYPE: types.Boolean, hiveserver.TTypeId_BINARY_TYPE: types.Binary,
	hiveserver.TTypeId_TINYINT_TYPE: types.Tinyint, hiveserver.TTypeId_SMALLINT_TYPE: types.Smallint,
	hiveserver.TTypeId_INT_TYPE: types.Int, hiveserver.TTypeId_BIGINT_TYPE: types.Bigint,
	hiveserver.TTypeId_FLOAT_TYPE: types.Float, hiveserver.TTypeId_DOUBLE_TYPE: types.Double,
	hiveserver.TTypeId_DATE_TYPE: types.Date, hiveserver.TTypeId_TIMESTAMP_TYPE: types.Timestamp,
	hiveserver.TTypeId_INTERVAL_YEAR_MONTH_TYPE: types.YearMonth, hiveserver.TTypeId_INTERVAL_DAY_TIME_TYPE: types.DayTime,
}

// typeOf gives string for the types of which the protocol tells too little, such as arrays: they come as Hive prints them.
func typeOf(described *hiveserver.TTypeDesc) types.Type {
	if len(described.Types) == 0 || described.Types[0].PrimitiveEntry == nil {
		return types.String
	}
	entry := described.Types[0].PrimitiveEntry
	if t, ok := plainTypes[entry.Type]; ok {
		return t
	}
	if entry.Type == hiveserver.TTypeId_DECIMAL_TYPE && entry.TypeQualifiers != nil {
		precision, scale := entry.TypeQualifiers.Qualifiers["precision"], entry.TypeQualifiers.Qualifiers["scale"]
		if precision != nil && scale != nil {
			return types.Decimal(int(precision.GetI32Value()), int(scale.GetI32Value()))
		}
	}
	return types.String
}

// cells reads one column of a batch.
func cells(c *hiveserver.TColumn, column types.Column) (values []any, err error) {
	switch {
	case c.BoolVal != nil:
		values = present(c.BoolVal.Values, c.BoolVal.Nulls, same)
	case c.ByteVal != nil:
		values = present(c.ByteVal.Values, c.ByteVal.Nulls, widen)
	case c.I16Val != nil:
		values = present(c.I16Val.Values, c.I16Val.Nulls, widen)
	case c.I32Val != nil:
		values = present(c.I32Val.Values, c.I32Val.Nulls, widen)
	case c.I64Val != nil:
		values = present(c.I64Val.Values, c.I64Val.Nulls, widen)
	case c.DoubleVal != nil && column.Type.Kind == types.KindFloat:
		values = present(c.DoubleVal.Values, c.DoubleVal.Nulls, func(f float64) any { return float32(f) })
	case c.DoubleVal != nil:
		values = present(c.DoubleVal.Values, c.DoubleVal.Nulls, same)
	case c.BinaryVal != nil:
		values = present(c.BinaryVal.Values, c.BinaryVal.Nulls, same)
	case c.StringVal != nil:
		values = present(c.StringVal.Values, c.StringVal.Nulls, func(text string) any {
			v, ok := fromText(text, column.Type)
			if !ok {
				err = fmt.Errorf("the server's %.80q in the column %s is no %s that Hive has; cast the column to string", text, column.Name, column.Type)
			}
			return v
		})
	}
	return values, err
}

func same[T any](v T) any                           { return v }
func widen[T int8 | int16 | int32 | int64](n T) any { return int64(n) }

// present converts the values whose bit in nulls is clear. The bits may end early.
func present[T any](sent []T, nulls []byte, convert func(T) any) []any {
	values := make([]any, len(sent))
	for i, v := range sent {
		if i/8 >= len(nulls) || nulls[i/8]>>(i%8)&1 == 0 {
			values[i] = convert(v)
		}
	}
	return values
}

func fromText(text string, t types.Type) (any, bool) {
	switch {
	case t.IsText():
		return value.Mend(text), true
	case !t.IsPrimitive():
		return fromJSON(text, t)
	case t.IsInteger():
		return value.ParseInteger(text, t.Bits())
	}
	switch t.Kind {
	case types.KindVoid:
		return nil, true
	case types.KindBoolean:
		b, err := strconv.ParseBool(text)
		return b, err == nil
	case types.KindFloat:
		f, ok := value.ParseFloat(text, 32)
		return float32(f), ok
	case types.KindDouble:
		return value.ParseFloat(text, 64)
	case types.KindDecimal:
		return value.ParseDecimal(text)
	case types.KindDate:
		return value.ParseDate(text)
	case types.KindTimestamp:
		return value.ParseTimestamp(text)
	case types.KindYearMonth:
		return value.ParseMonths(text)
	case types.KindDayTime:
		return value.ParseSpan(text)
	}
	return []byte(text), true
}
