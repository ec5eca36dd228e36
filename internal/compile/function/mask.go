package function

import (
	"crypto/sha256"
	"encoding/hex"
	"math"
	"strconv"
	"time"
	"unicode"

	"github.com/gulisql/gulisql/internal/compile/plan"
	"github.com/gulisql/gulisql/internal/hive/types"
	"github.com/gulisql/gulisql/internal/hive/value"
	"github.com/gulisql/gulisql/internal/hive/vector"
)

func masks() []Function {
	const rest = "[, upper[, lower[, digit[, other[, number]]]]]"
	partial := func(name, help string, hides func(i, size, n int) bool) Function {
		return Function{Name: name, Usage: name + "(x[, n" + rest + "])", Help: help, Bind: taking(masking(hides, true), primitive, primitive.more())}
	}
	return area("Masking",
		Function{Name: "mask", Usage: "mask(x" + rest + ")", Help: "x with capitals as X, small letters as x and digits as n, or as the characters given.",
			Bind: taking(masking(func(_, _, _ int) bool { return true }, false), primitive, primitive.more())},
		partial("mask_first_n", "x with its first n characters masked; 4 unless given.", func(i, _, n int) bool { return i < n }),
		partial("mask_last_n", "x with its last n characters masked.", func(i, size, n int) bool { return i >= size-n }),
		partial("mask_show_first_n", "x with all but its first n characters masked.", func(i, _, n int) bool { return i >= n }),
		partial("mask_show_last_n", "x with all but its last n characters masked.", func(i, size, n int) bool { return i < size-n }),
		Function{Name: "mask_hash", Usage: "mask_hash(text)", Help: "The text's SHA-256 digest; NULL for any other type.", Bind: taking(maskHash, primitive)},
	)
}

func maskHash(c *Call) (plan.Expr, error) {
	from, t := c.Args[0].Type(), c.Args[0].Type().Longest()
	if !t.IsText() {
		return literal(nil, t), nil
	}
	return vectorized(c.Name, t, vector.Each1(func(out *vector.Vector, text string) error {
		if from.Kind == types.KindChar {
			text = value.Text(text, from)
		}
		sum := sha256.Sum256(vector.Bytes(text))
		out.AddBytes(hex.AppendEncode(out.Buffer(), sum[:]))
		return nil
	}), c.Args...), nil
}

// maskOptions are the arguments after x and n: what stands for a capital, a small letter, a digit, any other character,
// a number's digit, and a date's day, month and year. A -1 keeps what is there.
type maskOptions []any

func (o maskOptions) number(i, fallback, lowest, highest int) int {
	if i < len(o) && o[i] != nil {
		if n, err := strconv.Atoi(value.Text(o[i], types.String)); err == nil && (n == -1 || lowest <= n && n <= highest) {
			return n
		}
	}
	return fallback
}

func (o maskOptions) character(r rune) rune {
	i := 3
	for kind, test := range []func(rune) bool{unicode.IsUpper, unicode.IsLower, unicode.IsDigit} {
		if test(r) {
			i = kind
		}
	}
	replacement := []rune{'X', 'x', 'n', -1}[i]
	if i < len(o) {
		if text, ok := o[i].(string); ok && text != "" {
			replacement = []rune(text)[0]
		} else if code, ok := o[i].(int64); ok {
			replacement = rune(code)
		}
	}
	if replacement < 0 {
		return r
	}
	return replacement
}

func (o maskOptions) date(t time.Time) time.Time {
	or := func(n, kept int) int {
		if n == -1 {
			return kept
		}
		return n
	}
	return time.Date(max(1, or(o.number(7, 1, 0, 9999), t.Year())), time.Month(or(o.number(6, 0, 0, 11), int(t.Month())-1)+1), or(o.number(5, 1, 1, 31), t.Day()), 0, 0, 0, 0, time.UTC)
}

func masking(hides func(i, size, n int) bool, takesCount bool) Binder {
	return func(c *Call) (plan.Expr, error) {
		from, t := c.Args[0].Type(), c.Args[0].Type().Longest()
		return nativeWithNulls(c.Name, t, func(args []any) (any, error) {
			options, n := maskOptions(args[1:]), 0
			if takesCount {
				n, options = max(0, options.number(0, 4, math.MinInt, math.MaxInt)), options[min(1, len(options)):]
			}
			switch {
			case args[0] == nil || !t.IsText() && !t.IsInteger() && t.Kind != types.KindDate:
				return nil, nil
			case t.Kind == types.KindDate:
				return options.date(args[0].(time.Time)), nil
			}
			runes, sign := javaChars(value.Text(args[0], from)), int64(1)
			if t.IsInteger() && runes[0] == '-' {
				runes, sign = runes[1:], -1
			}
			var number int64
			for i, r := range runes {
				if hidden := hides(i, len(runes), n); hidden && t.IsText() {
					runes[i] = options.character(r)
				} else if hidden {
					r = '0' + rune(max(options.number(4, 1, 0, 9), 0))
				}
				number = number*10 + int64(r-'0')
			}
			if t.IsText() {
				return value.FitText(fromJavaChars(runes), t), nil
			}
			return value.Wrap(sign*number, t), nil
		}, c.Args...), nil
	}
}
