package function

import (
	"fmt"
	"math"
	"regexp"
	"strconv"
	"strings"

	"github.com/shopspring/decimal"

	"github.com/gulisql/gulisql/internal/compile/plan"
	"github.com/gulisql/gulisql/internal/hive/javanumber"
	"github.com/gulisql/gulisql/internal/hive/types"
	"github.com/gulisql/gulisql/internal/hive/value"
)

func formatFunctions() []Function {
	places := param{wanted: "an integer or a pattern", allows: func(t types.Type) bool { return t.IsInteger() || t.IsText() }}
	return area(stringsArea,
		Function{Name: "format_number", Usage: "format_number(x, places | pattern)", Help: "The number with commas and that many decimal places, or in a pattern of Java's, such as '#,##0.0%' or '0.00E0'.",
			Bind: taking(formatNumber, param{wanted: "a number", allows: types.Type.IsNumeric}, places)},
		Function{Name: "printf", Usage: "printf(format, x, ...)", Help: "The values written in a format of Java's, with %s, %d, %f, %e, %x, %o, %c and %b.",
			Bind: taking(printf, text, primitive.more())},
	)
}

func isNegative(v any, d decimal.Decimal) bool {
	f, floating := v.(float64)
	return d.IsNegative() || floating && math.Signbit(f)
}

func formatNumber(c *Call) (plan.Expr, error) {
	compile := remembering(javanumber.Compile)
	return native(c.Name, types.String, func(args []any) (any, error) {
		written, ok := args[1].(string)
		if !ok {
			places := args[1].(int64)
			if places < 0 {
				return nil, fmt.Errorf("%s cannot write %d decimal places", c.Name, places)
			}
			written = strings.TrimSuffix("#,##0."+strings.Repeat("0", int(min(places, 340))), ".")
		}
		pattern, err := compile(written)
		if err != nil {
			return nil, fmt.Errorf("%s: %w", c.Name, err)
		}
		switch x := args[0].(type) {
		case float32:
			return pattern.FormatFloat(float64(x)), nil
		case float64:
			return pattern.FormatFloat(x), nil
		}
		exact, _ := shortestDecimal(args[0])
		return pattern.Format(exact), nil
	}, c.Args...), nil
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
	missing := max(0, width-len(javaChars(text)))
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
		if runes := javaChars(text); err == nil && places < len(runes) {
			text = fromJavaChars(runes[:places])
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
		text = javanumber.Grouped(whole, 3) + text[len(whole):]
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
