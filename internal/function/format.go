package function

import (
	"fmt"
	"math"
	"regexp"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/shopspring/decimal"

	"github.com/gulisql/gulisql/internal/plan"
	"github.com/gulisql/gulisql/internal/types"
	"github.com/gulisql/gulisql/internal/value"
)

func init() {
	places := param{wanted: "an integer or a pattern", allows: func(t types.Type) bool { return t.IsInteger() || t.IsText() }}
	register(stringsArea,
		Function{Name: "format_number", Usage: "format_number(x, places | pattern)", Help: "The number with commas and that many decimal places, or in a pattern such as '#,##0.0%'.",
			Bind: inGo(types.String, formatNumber, param{wanted: "a number", allows: types.Type.IsNumeric}, places)},
		Function{Name: "printf", Usage: "printf(format, x, ...)", Help: "The values written in a format of Java's, with %s, %d, %f, %e, %x, %o, %c and %b.",
			Bind: taking(printf, text, primitive.more())},
	)
}

// grouped puts a comma before every size digits from the right.
func grouped(digits string, size int) string {
	for i := len(digits) - size; size > 0 && i > 0; i -= size {
		digits = digits[:i] + "," + digits[i:]
	}
	return digits
}

func isNegative(v any, d decimal.Decimal) bool {
	f, floating := v.(float64)
	return d.IsNegative() || floating && math.Signbit(f)
}

var numberPattern = regexp.MustCompile(`^([^#0,.;'E]*)([#,]*[0,]*)(?:\.(0*#*))?([^#0,.;'E]*)$`)

// formatNumber follows Java's DecimalFormat, which rounds a half to the even digit.
func formatNumber(args []any) (any, error) {
	pattern, ok := args[1].(string)
	if !ok {
		places := args[1].(int64)
		if places < 0 {
			return nil, fmt.Errorf("format_number cannot write %d decimal places", places)
		}
		pattern = "#,##0." + strings.Repeat("0", int(min(places, 340)))
	}
	parts := numberPattern.FindStringSubmatch(pattern)
	if parts == nil {
		return nil, fmt.Errorf("format_number: the pattern %q is not supported; use # 0 , . and %% with plain text around them", pattern)
	}
	prefix, whole, fraction, suffix, x := parts[1], parts[2], parts[3], parts[4], args[0]
	if narrow, ok := x.(float32); ok {
		x = float64(narrow)
	}
	if f, ok := x.(float64); ok && strings.Contains(prefix+suffix, "%") {
		x = f * 100
	} else if d, _ := shortestDecimal(x); strings.Contains(prefix+suffix, "%") {
		x = d.Shift(2)
	}
	d, finite := shortestDecimal(x)
	if isNegative(x, d) {
		prefix = "-" + prefix
	}
	if !finite && math.IsNaN(x.(float64)) {
		return "\uFFFD", nil
	} else if !finite {
		return prefix + "∞" + suffix, nil
	}
	digits := d.Abs().StringFixedBank(int32(len(fraction)))
	if f, ok := x.(float64); ok && int(-d.Exponent()) > len(fraction) {
		digits = strconv.FormatFloat(math.Abs(f), 'f', len(fraction), 64) // only the binary value tells a true half
	}
	return prefix + layOut(digits, whole, fraction) + suffix, nil
}

func layOut(digits, wholePattern, fractionPattern string) string {
	whole, fraction, _ := strings.Cut(digits, ".")
	fraction = fraction[:max(len(strings.TrimRight(fraction, "0")), strings.Count(fractionPattern, "0"))]
	least := strings.Count(wholePattern, "0")
	if least == 0 && (fraction == "" || wholePattern != "" && !strings.Contains(fractionPattern, "0")) {
		least = 1
	}
	whole = strings.TrimLeft(whole, "0")
	whole = strings.Repeat("0", max(0, least-len(whole))) + whole
	if comma := strings.LastIndexByte(wholePattern, ','); comma >= 0 {
		whole = grouped(whole, len(wholePattern)-comma-1)
	}
	return strings.TrimSuffix(whole+"."+fraction, ".")
}

var specifier = regexp.MustCompile(`%(?:(\d{1,4})\$)?([-#+ 0,(]*)(\d{0,5})(?:\.(\d{1,4}))?(.?)`)

func printf(c *Call) (plan.Expr, error) {
	return nativeWithNulls(c.Name, types.String, func(args []any) (_ any, err error) {
		format, ok := args[0].(string)
		next := 0
		written := specifier.ReplaceAllStringFunc(format, func(spec string) string {
			parts := specifier.FindStringSubmatch(spec)
			if plain, ok := map[string]string{"%": "%", "n": "\n"}[parts[5]]; ok {
				return plain
			}
			place, _ := strconv.Atoi(parts[1])
			if place == 0 {
				next++
				place = next
			}
			if place >= len(args) {
				err = fmt.Errorf("printf has no value for %s", spec)
				return ""
			}
			text, ok := formatOne(args[place], c.Args[place].Type(), parts[2], parts[4], strings.ToLower(parts[5]))
			if !ok {
				err = fmt.Errorf("printf cannot write %s with %s", c.Args[place].Type(), spec)
			} else if parts[5] != strings.ToLower(parts[5]) {
				text = strings.ToUpper(text)
			}
			width, _ := strconv.Atoi(parts[3])
			return widen(text, parts[2], width)
		})
		return value.OrNull(written, ok), err
	}, c.Args...), nil
}

func widen(text, flags string, width int) string {
	missing := max(0, width-utf8.RuneCountInString(text))
	switch {
	case strings.Contains(flags, "-"):
		return text + strings.Repeat(" ", missing)
	case strings.Contains(flags, "0") && text != "null":
		digits := strings.TrimLeft(text, "+-( ")
		return text[:len(text)-len(digits)] + strings.Repeat("0", missing) + digits
	}
	return strings.Repeat(" ", missing) + text
}

func formatOne(v any, t types.Type, flags, precision, verb string) (string, bool) {
	places, err := strconv.Atoi(precision)
	switch {
	case verb == "b":
		return strconv.FormatBool(v != nil && v != false), true
	case verb == "s" || v == nil:
		text := "null"
		if v != nil {
			text = value.Text(v, t)
		}
		if runes := []rune(text); err == nil && places < len(runes) {
			text = string(runes[:places])
		}
		return text, true
	case t.IsInteger() && verb == "c":
		return string(rune(v.(int64))), true
	case t.IsInteger() && (verb == "x" || verb == "o"):
		return fmt.Sprintf("%"+strings.Trim(flags, "-+ 0,(")+verb, uint64(v.(int64))<<(64-t.Bits())>>(64-t.Bits())), true
	case t.IsInteger() && verb == "d":
		return signedNumber(v, flags, func(d decimal.Decimal) string { return d.String() }), true
	case !t.IsNumeric() || t.IsInteger() || verb != "f" && verb != "e":
		return "", false
	}
	if err != nil {
		places = 6
	}
	return signedNumber(v, flags, func(d decimal.Decimal) string {
		if verb == "f" {
			return d.StringFixed(int32(places))
		}
		magnitude := func() int32 { return int32(d.NumDigits()) + d.Exponent() - 1 }
		d = d.Round(int32(places) - magnitude())
		if d.IsZero() {
			d = decimal.New(0, 0)
		}
		return fmt.Sprintf("%se%+03d", d.Shift(-magnitude()).StringFixed(int32(places)), magnitude())
	}), true
}

func signedNumber(v any, flags string, write func(decimal.Decimal) string) string {
	d, finite := shortestDecimal(v)
	if !finite {
		return value.Text(v, types.Double)
	}
	text := write(d.Abs())
	if whole, _, _ := strings.Cut(text, "."); strings.Contains(flags, ",") {
		text = grouped(whole, 3) + text[len(whole):]
	}
	switch negative := isNegative(v, d); {
	case negative && strings.Contains(flags, "("):
		return "(" + text + ")"
	case negative:
		return "-" + text
	case strings.Contains(flags, "+"):
		return "+" + text
	case strings.Contains(flags, " "):
		return " " + text
	}
	return text
}
