package function

import (
	"unicode"

	"golang.org/x/text/cases"
	"golang.org/x/text/language"

	"github.com/gulisql/gulisql/internal/hive/types"
	"github.com/gulisql/gulisql/internal/hive/vector"
)

func wordFunctions() []Function {
	return area(stringsArea,
		Function{Name: "levenshtein", Usage: "levenshtein(a, b)", Help: "How many characters must be added, removed or changed to get from a to b.", Bind: asKernel(types.Int, vector.Map2(levenshtein), onlyText, onlyText)},
		Function{Name: "soundex", Usage: "soundex(text)", Help: "A code of four characters for how an English name sounds.", Bind: asKernel(types.String, vector.Map1(soundex), onlyText)},
	)
}

// levenshtein is in Go because DuckDB's counts bytes.
func levenshtein(from, to string) (int64, bool) {
	b := javaChars(to)
	row := make([]int64, len(b)+1)
	for j := range row {
		row[j] = int64(j)
	}
	for _, r := range javaChars(from) {
		diagonal := row[0]
		row[0]++
		for j := range b {
			if r != b[j] {
				diagonal++
			}
			diagonal, row[j+1] = row[j+1], min(diagonal, row[j]+1, row[j+1]+1)
		}
	}
	return row[len(b)], true
}

func soundex(name string) (string, bool) {
	const sounds = "01230120022455012623010202" // of A to Z
	var code []byte
	var last byte
	for _, r := range cases.Upper(language.Und).String(name) {
		switch {
		case len(code) == 4 || !unicode.IsLetter(r):
			continue
		case r > 'Z':
			return "", false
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
		return "", true
	}
	return (string(code) + "000")[:4], true
}
