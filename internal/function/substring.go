package function

import (
	"unicode/utf16"

	"github.com/gulisql/gulisql/internal/plan"
	"github.com/gulisql/gulisql/internal/types"
)

// Java counts a character past U+FFFF, such as an emoji, as two.
const (
	firstDouble   = 0x10000
	doublePattern = `[\x{10000}-\x{10FFFF}]`
)

// javaChars cuts a text into the units that Java counts.
func javaChars(text string) []rune {
	chars := make([]rune, 0, len(text))
	for _, r := range text {
		if r >= firstDouble {
			high, low := utf16.EncodeRune(r)
			chars = append(chars, high, low)
		} else {
			chars = append(chars, r)
		}
	}
	return chars
}

// fromJavaChars joins them again. Half a character becomes a question mark.
func fromJavaChars(chars []rune) string {
	runes := make([]rune, 0, len(chars))
	for i := 0; i < len(chars); i++ {
		r := chars[i]
		if utf16.IsSurrogate(r) {
			if r = '?'; i+1 < len(chars) && utf16.DecodeRune(chars[i], chars[i+1]) >= firstDouble {
				r = utf16.DecodeRune(chars[i], chars[i+1])
				i++
			}
		}
		runes = append(runes, r)
	}
	return string(runes)
}

// part is Hive's substr of any sequence.
func part[T any](whole []T, start, length int64) []T {
	size := int64(len(whole))
	if length <= 0 || max(start, -start) > size {
		return []T{}
	} else if start < 0 {
		start += size + 1
	}
	start = max(start-1, 0)
	return whole[start:min(start+length, size)]
}

func substring(c *Call) (plan.Expr, error) {
	if c.Args[0].Type().Kind == types.KindBinary {
		return native("substr", types.Binary, func(args []any) (any, error) {
			return part(args[0].([]byte), args[1].(int64), args[2].(int64)), nil
		}, c.Args...), nil
	}
	template := "CASE WHEN $2 < -length($1) THEN left($1, $3 * 0) ELSE substring($1, CASE WHEN $2 = 0 THEN 1 ELSE $2 END, CASE WHEN $3 < 0 THEN 0 ELSE $3 END) END"
	start, _ := c.constant(1)
	length, _ := c.constant(2)
	if start != nil && length != nil && start.(int64) > 0 && length.(int64) >= 0 {
		template = "substring($1, $2, $3)"
	}
	x := Convert(c.Args[0], types.String)
	if !c.Args[0].Type().IsText() {
		return sql(types.String, template, x, c.Args[1], c.Args[2]), nil
	}
	exact := native("substr", types.String, func(args []any) (any, error) {
		return fromJavaChars(part(javaChars(args[0].(string)), args[1].(int64), args[2].(int64))), nil
	}, x, c.Args[1], c.Args[2])
	if allConstant(exact) {
		return exact, nil
	}
	template = "CASE WHEN strlen($1) > length($1) AND regexp_matches($1, '" + doublePattern + "') THEN $4 ELSE " + template + " END"
	return sql(types.String, template, x, c.Args[1], c.Args[2], exact), nil
}

func pad(left bool) goFunc {
	return func(args []any) (any, error) {
		text, length, filling := args[0].(string), args[1].(int64), args[2].(string)
		chars, fillingChars := javaChars(text), javaChars(filling)
		missing, size := length-int64(len(chars)), int64(len(fillingChars))
		if length < 0 || missing > 0 && filling == "" {
			return nil, nil
		} else if missing <= 0 {
			return fromJavaChars(chars[:length]), nil
		}
		whole, err := repeat([]any{filling, missing / size})
		if err != nil {
			return nil, err
		}
		filling = whole.(string) + fromJavaChars(fillingChars[:missing%size])
		if left {
			return filling + text, nil
		}
		return text + filling, nil
	}
}
