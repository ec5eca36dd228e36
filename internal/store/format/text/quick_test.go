package text

import (
	"encoding/json"
	"math/rand/v2"
	"reflect"
	"strings"
	"testing"

	"github.com/gulisql/gulisql/internal/hive/types"
	"github.com/gulisql/gulisql/internal/hive/value"
	"github.com/gulisql/gulisql/internal/hive/vector"
)

func oneOf(random *rand.Rand, choices []string) string { return choices[random.IntN(len(choices))] }

var (
	jsonKeyTexts = strings.Fields(`"a" "b" "c" "A" "a.b" "_col1" "\u0061" "1" "01" "1.0" "K" "k" "K" ""`)
	jsonScalars  = strings.Fields(`null true false 0 1 -1 -0 300 1.5 -0.0 1e2 1E+2 2.555 99999999999999999999 "" "x" "1"
		"2020-01-02" "2020-01-02T03:04:05" "中文字" "a\nb\/\"" "\ud83d\ude00\ud83d\u0041" "longer_than_a_word" "0x1F" "\u0020"`)
	jsonNoise = append(strings.Fields(`{ } [ ] , : ; = => " ' \ \' \u 'a' NULL True 0 . e - + x / # é`),
		" ", "\t", "\x01", "\xff")
)

func randomJSON(random *rand.Rand, kind, depth int) string {
	if kind > 1 || depth == 0 {
		return oneOf(random, jsonScalars)
	}
	members := make([]string, random.IntN(5))
	for i := range members {
		if members[i] = randomJSON(random, random.IntN(5), depth-1); kind == 0 {
			members[i] = oneOf(random, jsonKeyTexts) + oneOf(random, []string{":", ": "}) + members[i]
		}
	}
	return "{["[kind:kind+1] + strings.Join(members, ",") + "}]"[kind:kind+1]
}

// randomJSONLine is damaged half of the time.
func randomJSONLine(random *rand.Rand) string {
	line := randomJSON(random, random.IntN(10)/9, 3)
	for range random.IntN(4) - 1 {
		at := random.IntN(len(line))
		line = line[:at] + oneOf(random, jsonNoise) + line[at+random.IntN(2):]
	}
	return line
}

func TestStandardJSONIsThatOfTheLibrary(t *testing.T) {
	random, tree := rand.New(rand.NewPCG(1, 2)), jsonTree{standard: true}
	decode := func(text string) (v any, err error) {
		d := json.NewDecoder(strings.NewReader(text))
		d.UseNumber()
		err = d.Decode(&v)
		return v, err
	}
	nested := func(depth int) string {
		return `{"a":` + strings.Repeat("[", depth-1) + strings.Repeat("]", depth-1) + "}"
	}
	lines := []string{nested(deepestJSON), nested(deepestJSON + 1)}
	for range 30000 {
		lines = append(lines, value.Mend(randomJSONLine(random)))
	}
	for _, line := range lines {
		want, err := decode(line)
		_, isObject := want.(map[string]any)
		if parsed := tree.parse(line) == nil && tree.kind(0) == jsonObject; parsed != (isObject && err == nil) {
			t.Fatalf("%q: parsed is %v, and the library says %v", line, parsed, err)
		} else if !parsed || strings.Contains(line, "e99") { // OpenX writes so large a number as a string
			continue
		}
		if got, _ := decode(string(tree.appendStandard(nil, 0))); !reflect.DeepEqual(got, want) {
			t.Fatalf("%q: got %v, want %v", line, got, want)
		}
	}
}

func TestUsualJSONScalarsAreConvertedAsAnyOther(t *testing.T) {
	random, pieces := rand.New(rand.NewPCG(3, 4)), strings.Split("-,+,0,1,5,9,127,99999999,.,.,e,x, ,NaN,d", ",")
	for _, typ := range []types.Type{types.String, types.Tinyint, types.Bigint, types.Double, types.Decimal(5, 2)} {
		for _, convert := range []func(string, types.Type) (any, error){
			func(text string, t types.Type) (any, error) { return readJSONPrimitive(text, t, nil) },
			new(openx).readPrimitive,
		} {
			scalar := jsonColumn{unread: new(tally), convert: convert}.scalar(typ)
			for range 5000 {
				text, out := "", vector.New(typ)
				for range random.IntN(6) {
					text += oneOf(random, pieces)
				}
				want, wantErr := convert(text, typ)
				err := scalar.add(out, text)
				if got := value.Text(out.Value(0), typ); got != value.Text(want, typ) || (err == nil) != (wantErr == nil) {
					t.Fatalf("%q as %s: got %s, %v, want %v, %v", text, typ, got, err, want, wantErr)
				}
			}
		}
	}
}

func TestRepeatedJSONKeys(t *testing.T) {
	checkReadings(t, []reading{{
		table{jsonClass, "array<int> map<int,array<int>> struct<x:string>", nil},
		`{"a":[1,2],"b":{"1":[1],"2":[2],"01":[3,4]},"A":[5],"c":{"x":"p","X":"q"}}` + "\n" + `{"a":[6],"b":{"7":[]}}`,
		rows(`[5]¦{1:[3,4],2:[2]}¦{"x":"q"}`, `[6]¦{7:[]}¦NULL`),
	}})
}

func TestPlainCSVFieldsAreReadAsAnyOther(t *testing.T) {
	random, pieces := rand.New(rand.NewPCG(5, 6)), []string{",", ",", `"`, `","`, `\`, "a", "bc", " ", "中"}
	dialect := &openCSV{separator: ',', quote: '"', readEscape: '\\'}
	for range 50000 {
		line := ""
		for range random.IntN(12) {
			line += oneOf(random, pieces)
		}
		slow := csvScanner{openCSV: dialect, line: line, more: true, plainEnd: -1}
		quick := csvScanner{openCSV: dialect, line: line, more: true, plainEnd: indexOrEnd(line, '\\'), nextQuote: -1}
		for slow.more || quick.more {
			want, wantOK := slow.next()
			if got, ok := quick.next(); got != want || ok != wantOK {
				t.Fatalf("%q: got %q, %v, want %q, %v", line, got, ok, want, wantOK)
			}
		}
	}
}

// A tree takes its quick way through a line whose keys it knows from the line before.
func TestAJSONLineParsesAlikeAfterOneWithItsKeys(t *testing.T) {
	random := rand.New(rand.NewPCG(7, 8))
	parse := func(tree *jsonTree, line string) string {
		if err := tree.parse(line); err != nil {
			return err.Error()
		}
		return string(tree.appendStandard(nil, 0))
	}
	for _, standard := range []bool{true, false} {
		used := jsonTree{standard: standard, lowerKeys: !standard}
		for range 5000 {
			line := value.Mend(randomJSONLine(random))
			line = strings.ReplaceAll(line, `,"`, oneOf(random, []string{`,"`, `, "`, `,"a_key_of_more_than_16_bytes`}))
			parse(&used, line)
			at := random.IntN(len(line))
			line = value.Mend(line[:at] + oneOf(random, []string{"", oneOf(random, jsonNoise), "a"}) + line[at:])
			got, want := parse(&used, line), parse(&jsonTree{standard: standard, lowerKeys: !standard}, line)
			if got != want {
				t.Fatalf("%q: got %s, want %s", line, got, want)
			}
		}
	}
}
