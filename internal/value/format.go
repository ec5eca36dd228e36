package value

import (
	"bytes"
	"cmp"
	"fmt"
	"math"
	"strconv"
	"strings"
	"time"
	"unicode/utf8"

	"github.com/shopspring/decimal"

	"github.com/gulisql/gulisql/internal/types"
)

// Text is a value as Hive's command line prints it.
func Text(v any, t types.Type) string { return string(AppendText(nil, v, t)) }

// AppendText appends a value as Hive's command line prints it: NULL, 1.0E7, ["a","b"].
// A string keeps its stray bytes, which whoever shows it must Mend.
func AppendText(out []byte, v any, t types.Type) []byte {
	switch v := v.(type) {
	case nil:
		return append(out, "NULL"...)
	case string:
		out = append(out, v...)
		if t.Kind == types.KindChar {
			out = append(out, bytes.Repeat([]byte{' '}, max(0, t.Length-utf8.RuneCountInString(v)))...)
		}
		return out
	case int64:
		if t.Kind == types.KindYearMonth {
			return appendMonths(out, v)
		}
		return strconv.AppendInt(out, v, 10)
	case bool:
		return strconv.AppendBool(out, v)
	case float64:
		return appendFloat(out, v, 64)
	case float32:
		return appendFloat(out, float64(v), 32)
	case decimal.Decimal:
		return append(out, v.StringFixed(int32(t.Scale))...)
	case []byte:
		return append(out, ValidText(v)...)
	case time.Time:
		if t.Kind == types.KindDate {
			return v.AppendFormat(out, time.DateOnly)
		}
		return v.AppendFormat(out, "2006-01-02 15:04:05.999999999")
	case Span:
		return appendSpan(out, v)
	}
	return appendNested(out, v, t)
}

// appendFloat follows Java's Double.toString.
func appendFloat(out []byte, f float64, bits int) []byte {
	size := math.Abs(f)
	switch {
	case math.IsNaN(f):
		return append(out, "NaN"...)
	case math.IsInf(f, 1):
		return append(out, "Infinity"...)
	case math.IsInf(f, -1):
		return append(out, "-Infinity"...)
	case size == 0 || 1e-3 <= size && size < 1e7:
		start := len(out)
		out = strconv.AppendFloat(out, f, 'f', -1, bits)
		if bytes.IndexByte(out[start:], '.') < 0 {
			out = append(out, ".0"...)
		}
		return out
	}
	text := strconv.AppendFloat(nil, f, 'e', -1, bits)
	if size >= 1e7 && size < 1<<63 && size == math.Trunc(size) {
		text = wholeDigits(f, bits)
	}
	if bytes.IndexByte(text, '.') < 0 {
		text = strconv.AppendFloat(nil, f, 'e', 1, bits)
	}
	digits, power, _ := bytes.Cut(text, []byte{'e'})
	exponent, _ := strconv.Atoi(string(power))
	return strconv.AppendInt(append(append(out, digits...), 'E'), int64(exponent), 10)
}

// wholeDigits has the digits that Java 8 gives a large whole number, which can be more than it needs: 2.14748365E9.
func wholeDigits(f float64, bits int) []byte {
	significant := map[int]int{32: 24, 64: 53}[bits]
	_, exponent := math.Frexp(f)
	n, unit := uint64(math.Abs(f)), uint64(1)
	for noise := uint64(1) << max(0, exponent-significant-2); noise >= 10; noise /= 10 {
		unit *= 10
	}
	all := strconv.FormatUint((n+unit/2)/unit*unit, 10)
	sign := map[bool]string{true: "-"}[f < 0]
	return fmt.Appendf(nil, "%s%s.%se%d", sign, all[:1], cmp.Or(strings.TrimRight(all[1:], "0"), "0"), len(all)-1)
}

func appendMonths(out []byte, months int64) []byte {
	if months < 0 {
		out, months = append(out, '-'), -months
	}
	return fmt.Appendf(out, "%d-%d", months/12, months%12)
}

func appendSpan(out []byte, s Span) []byte {
	if s.Seconds < 0 {
		out, s = append(out, '-'), s.Negate()
	}
	return fmt.Appendf(out, "%d %02d:%02d:%02d.%09d", s.Seconds/86400, s.Seconds/3600%24, s.Seconds/60%60, s.Seconds%60, s.Nanos)
}

// appendNested writes Hive's near-JSON, in which a map's keys and binary values stand unquoted.
func appendNested(out []byte, v any, t types.Type) []byte {
	if v == nil {
		return append(out, "null"...)
	}
	switch t.Kind {
	case types.KindArray:
		out = append(out, '[')
		for i, element := range v.([]any) {
			out = appendNested(comma(out, i), element, t.Element())
		}
		return append(out, ']')
	case types.KindMap:
		out = append(out, '{')
		for i, entry := range v.(Map) {
			out = appendNested(comma(out, i), entry.Key, t.Key())
			out = appendNested(append(out, ':'), entry.Value, t.Element())
		}
		return append(out, '}')
	case types.KindStruct:
		out = append(out, '{')
		for i, field := range v.([]any) {
			out = AppendQuoted(comma(out, i), t.Names[i])
			out = appendNested(append(out, ':'), field, t.Members[i])
		}
		return append(out, '}')
	case types.KindUnion:
		places := v.([]any)
		tag := places[0].(int64)
		return append(appendNested(fmt.Appendf(out, "{%d:", tag), places[tag+1], t.Members[tag]), '}')
	case types.KindString, types.KindVarchar:
		return AppendQuoted(out, v.(string))
	case types.KindChar, types.KindDate, types.KindTimestamp, types.KindYearMonth, types.KindDayTime:
		return AppendQuoted(out, Text(v, t))
	case types.KindDecimal:
		return append(out, v.(decimal.Decimal).String()...)
	}
	return AppendText(out, v, t)
}

func comma(out []byte, index int) []byte {
	if index > 0 {
		return append(out, ',')
	}
	return out
}

var shortEscapes = [128]byte{'"': '"', '\\': '\\', '\b': 'b', '\f': 'f', '\n': 'n', '\r': 'r', '\t': 't'}

// AppendQuoted appends text as a JSON string, with the escapes that Hive chooses.
func AppendQuoted(out []byte, text string) []byte {
	out = append(out, '"')
	for i := range len(text) {
		switch c := text[i]; {
		case c < 128 && shortEscapes[c] != 0:
			out = append(out, '\\', shortEscapes[c])
		case c < ' ':
			out = fmt.Appendf(out, `\u%04x`, c)
		default:
			out = append(out, c)
		}
	}
	return append(out, '"')
}
