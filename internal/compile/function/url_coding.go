package function

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/encoding"

	"github.com/gulisql/gulisql/internal/compile/plan"
	"github.com/gulisql/gulisql/internal/hive/encodings"
	"github.com/gulisql/gulisql/internal/hive/types"
	"github.com/gulisql/gulisql/internal/hive/vector"
)

// urlCoding computes URLEncoder or URLDecoder. It gives nil for a character set that is better left to Java.
func urlCoding(c *Call, signature string, change func(text string, code encoding.Encoding) (string, bool)) plan.Expr {
	charset := "UTF-8"
	if len(c.Args) > 3 {
		named, _ := c.constant(3)
		charset, _ = named.(string)
	}
	code, err := encodings.Find(charset)
	if err != nil || !slices.Contains([]string{"UTF-8", "UTF8", "GBK", "GB18030", "ISO-8859-1"}, strings.ToUpper(charset)) {
		return nil
	}
	return vectorized(signature+charset, types.String, vector.Map1(func(text string) (string, bool) { return change(text, code) }), c.Args[2])
}

// urlDecode reads each run of escapes in the character set. A broken escape gives NULL.
func urlDecode(text string, code encoding.Encoding) (string, bool) {
	var out strings.Builder
	for {
		plain, _, _ := strings.Cut(text, "%")
		out.WriteString(strings.ReplaceAll(plain, "+", " "))
		if text = text[len(plain):]; text == "" {
			return out.String(), true
		}
		var run []byte
		for ; strings.HasPrefix(text, "%"); text = text[3:] {
			n, err := strconv.ParseInt(text[1:min(3, len(text))], 16, 16) // which takes a sign, as Java's does
			if err != nil || n < 0 || len(text) < 3 {
				return "", false
			}
			run = append(run, byte(n))
		}
		run, _ = code.NewDecoder().Bytes(run) // stray bytes become U+FFFD
		out.Write(run)
	}
}

func urlEncode(text string, code encoding.Encoding) (string, bool) {
	var out []byte
	encoder := code.NewEncoder()
	for _, r := range text {
		if r == ' ' {
			out = append(out, '+')
		} else if r < utf8.RuneSelf && (unicode.IsLetter(r) || unicode.IsDigit(r) || strings.ContainsRune("-_.*", r)) {
			out = append(out, byte(r))
		} else if bytes, err := encoder.String(string(r)); err != nil {
			out = append(out, "%3F"...)
		} else {
			for _, b := range []byte(bytes) {
				out = fmt.Appendf(out, "%%%02X", b)
			}
		}
	}
	return string(out), true
}
