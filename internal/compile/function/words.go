package function

import (
	"unicode"

	"golang.org/x/text/cases"
	"golang.org/x/text/language"

	"github.com/gulisql/gulisql/internal/hive/types"
)

func wordFunctions() []Function {
	return area(stringsArea,
		Function{Name: "levenshtein", Usage: "levenshtein(a, b)", Help: "How many characters must be added, removed or changed to get from a to b.", Bind: inGo(types.Int, levenshtein, onlyText, onlyText)},
		Function{Name: "soundex", Usage: "soundex(text)", Help: "A code of four characters for how an English name sounds.", Bind: inGo(types.String, soundex, onlyText)},
	)
}

// levenshtein is in Go because DuckDB's counts bytes.
func levenshtein(args []any) (any, error) {
	b := javaChars(args[1].(string))
	row := make([]int64, len(b)+1)
	for j := range row {
		row[j] = int64(j)
	}
	for _, r := range javaChars(args[0].(string)) {
		diagonal := row[0]
		row[0]++
		for j := range b {
			if r != b[j] {
				diagonal++
			}
			diagonal, row[j+1] = row[j+1], min(diagonal, row[j]+1, row[j+1]+1)
		}
	}
	return row[len(b)], nil
}

func soundex(args []any) (any, error) {
	const sounds = "01230120022455012623010202" // of A to Z
	var code []byte
	var last byte
	for _, r := range cases.Upper(language.Und).String(args[0].(string)) {
		switch {
		case len(code) == 4 || !unicode.IsLetter(r):
			continue
		case r > 'Z':
			return nil, nil
		case code == nil:
			code = append(code, byte(r))
		case r == 'H' || r == 'W':
			continue
		case sounds[r-'A'] != '0' && sounds[r-'A'] != last:
			code = append(code, sounds[r-'A'])
		}
		last = sounds[r-'A']
	}
	if code == nil {
		return "", nil
	}
	return (string(code) + "000")[:4], nil
}
