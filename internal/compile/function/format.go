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
	"github.com/gulisql/gulisql/internal/hive/vector"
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
	return vectorized(c.Name, types.String, func(rows int, args []*vector.Vector, out *vector.Vector) error {
		patterns := latest[*javanumber.Pattern]{compile: compile}
		return eachRow(func(out *vector.Vector, args []*vector.Vector, row int) error {
			var written string
			if args[1].T.IsText() {
				written = args[1].Texts[row]
			} else if places := args[1].Ints[row]; places < 0 {
				return fmt.Errorf("%s cannot write %d decimal places", c.Name, places)
			} else {
				written = strings.TrimSuffix(mostPlaces[:len("#,##0.")+int(min(places, 340))], ".")
			}
			pattern, err := patterns.get(written)
			if err != nil {
				return fmt.Errorf("%s: %w", c.Name, err)
			} else if args[0].T.IsFloating() {
				out.AddText(pattern.FormatFloat(args[0].Floats[row]))
				return nil
			}
			exact, _ := shortestDecimal(args[0].Value(row))
			out.AddText(pattern.Format(exact))
			return nil
		})(rows, args, out)
	}, c.Args...), nil
}

// mostPlaces is the pattern with as many decimal places as Java writes.
var mostPlaces = "#,##0." + strings.Repeat("0", 340)

var specifier = regexp.MustCompile(`%(?:(\d{1,4})\$)?([-#+ 0,(]*)(\d{0,5})(?:\.(\d{1,4}))?(.?)`)

// conversion is one specifier of a format, with the text before it. Its place is 0 if it writes no value.
type conversion struct {
	before, written, flags, precision, verb string
	place, width                            int
	capitals                                bool
}

func compileFormat(format string) (conversions []conversion, _ error) {
	next, done := 0, 0
	for _, bounds := range specifier.FindAllStringIndex(format, -1) {
		parts := specifier.FindStringSubmatch(format[bounds[0]:bounds[1]])
		c := conversion{before: format[done:bounds[0]], written: parts[0], flags: parts[2], precision: parts[4], verb: strings.ToLower(parts[5])}
		c.width, _ = strconv.Atoi(parts[3])
		if plain, ok := map[string]string{"%": "%", "n": "\n"}[parts[5]]; ok {
			c.before += plain
		} else if c.place, _ = strconv.Atoi(parts[1]); c.place == 0 {
			next++
			c.place = next
		}
		c.capitals, done = c.verb != parts[5], bounds[1]
		conversions = append(conversions, c)
	}
	return append(conversions, conversion{before: format[done:]}), nil
}

// printf takes values of any type, and writes a NULL as null.
func printf(c *Call) (plan.Expr, error) {
	compile := remembering(compileFormat)
	return nativeWithNulls(c.Name, types.String, func(args []any) (any, error) {
		format, ok := args[0].(string)
		conversions, err := compile(format)
		var written []byte
		for _, spec := range conversions {
			if written = append(written, spec.before...); spec.place == 0 {
				continue
			} else if spec.place >= len(args) {
				return nil, fmt.Errorf("printf has no value for %s", spec.written)
			}
			text, ok := formatOne(args[spec.place], c.Args[spec.place].Type(), spec.flags, spec.precision, spec.verb)
			if !ok {
				return nil, fmt.Errorf("printf cannot write %s with %s", c.Args[spec.place].Type(), spec.written)
			} else if spec.capitals {
				text = strings.ToUpper(text)
			}
			written = append(written, widen(text, spec.flags, spec.width)...)
		}
		return value.OrNull(string(written), ok), err
	}, c.Args...), nil
}

func widen(text, flags string, width int) string {
	missing := max(0, width-javaLength(text))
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
