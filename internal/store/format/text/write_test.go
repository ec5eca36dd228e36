package text

import (
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/shopspring/decimal"

	"github.com/gulisql/gulisql/internal/hive/types"
	"github.com/gulisql/gulisql/internal/hive/value"
	"github.com/gulisql/gulisql/internal/hive/vector"
)

// The lines are Hive's.
func TestWrittenLines(t *testing.T) {
	for _, c := range []struct {
		table table
		row   []any
		want  string
	}{
		{delimited("string double array<string>", "field.delim=.", `escape.delim=\`), []any{"a.b\\c\x04", 1.5, []any{"x|y"}}, "a\\.b\\\\c\\\x04.1.5.x\\|y\n"},
		{table{openCSVClass, "string string string", nil}, []any{`a"b\c`, nil, ""}, `"a""b\c",,""` + "\n"},
		{delimited("string", "serialization.encoding=ISO8859_1"), []any{"é中"}, "\xe9?\n"},
	} {
		if got, err := appendRow(c.table.serde(t), []byte("é"), c.row); string(got) != "é"+c.want || err != nil {
			t.Errorf("got %q, %v; want %q", got, err, c.want)
		}
	}
	_, err := appendRow(table{jsonClass, "double", nil}.serde(t), nil, []any{math.NaN()})
	wantError(t, err, "JSON has no NaN")
}

// randomValue keeps to what text can tell apart: a collection of one empty member reads as an empty collection.
func randomValue(random *rand.Rand, t types.Type, alphabet []rune) any {
	member := func(i int) any {
		if random.IntN(8) == 0 {
			return nil
		}
		return randomValue(random, t.Members[i], alphabet)
	}
	switch t.Kind {
	case types.KindBoolean:
		return random.IntN(2) == 0
	case types.KindInt, types.KindBigint:
		return value.Wrap(int64(random.Uint64())>>random.IntN(64), t)
	case types.KindDouble:
		return random.NormFloat64() * math.Pow10(random.IntN(40)-20)
	case types.KindDecimal:
		return decimal.New(random.Int64N(2e6)-1e6, -int32(t.Scale))
	case types.KindTimestamp:
		return time.Unix(random.Int64N(4e9), random.Int64N(1e9)).UTC()
	case types.KindBinary:
		return []byte{byte(random.Uint32()), byte(random.Uint32())}
	case types.KindArray:
		if t.Element().Kind == types.KindArray {
			return []any{randomValue(random, t.Element(), alphabet)}
		}
		return []any{member(0), member(0)}
	case types.KindStruct:
		fields := make([]any, len(t.Members))
		for i := range fields {
			fields[i] = member(i)
		}
		return fields
	case types.KindMap:
		var entries value.Map
		for range 1 + random.IntN(2)*random.IntN(80) {
			entries = entries.Put(randomValue(random, t.Key(), alphabet), member(1))
		}
		return entries
	}
	text := make([]rune, 1+random.IntN(5))
	for i := range text {
		text[i] = alphabet[random.IntN(len(alphabet))]
	}
	return string(text)
}

func TestRoundTrip(t *testing.T) {
	const (
		mixed   = "int bigint double decimal(9,2) boolean timestamp string array<string> map<string,struct<x:int,y:string>>"
		awkward = "aN中 ,|:\\\"'\x01\x04\t"
	)
	deep := strings.Repeat("array<", 30) + "map<int,int>" + strings.Repeat(">", 30)
	for _, c := range []struct {
		table    table
		alphabet string
	}{
		{table{"", mixed + " binary", nil}, "aN中 ,\t"},
		{delimited(mixed, `escape.delim=\`, "mapkey.delim==", "serialization.escape.crlf=true"), awkward + "=\r\n"},
		{table{"", mixed, []string{"serialization.encoding=GBK"}}, "a中東"},
		{table{"", deep, []string{"hive.serialization.extend.additional.nesting.levels=true"}}, "a"},
		{table{multiClass, mixed, []string{"field.delim=<=>"}}, "a<中"},
		{table{openxClass, mixed, []string{"case.insensitive=false", "mapping.x=X-1"}}, awkward + "\r\n{]😀"},
		{table{jsonClass, mixed, nil}, awkward + "\r\n{]😀"},
		{table{openCSVClass, "string string string", []string{`escapeChar=\`}}, awkward},
	} {
		f, random := c.table.serde(t), rand.New(rand.NewPCG(3, 4))
		var data []byte
		var want []string
		for range 300 {
			row := make([]any, len(f.columns))
			for i, column := range f.columns {
				row[i] = randomValue(random, column.Type, []rune(c.alphabet))
			}
			var err error
			if data, err = appendRow(f, data, row); err != nil {
				t.Fatal(err)
			}
			want = append(want, printed(f, row))
		}
		got, err := readAll(f, fileOf(t, "data", string(data)))
		if err != nil || len(got) != len(want) {
			t.Fatalf("%v: got %d rows, %v", c.table, len(got), err)
		}
		for i := range want {
			if got[i] != want[i] {
				t.Fatalf("%v:\n got %q\nwant %q", c.table, got[i], want[i])
			}
		}
	}
}

// No line makes a SerDe panic, and only a delimited table gives text that is not UTF-8.
func FuzzDecode(f *testing.F) {
	const nested = "string map<string,array<decimal(5,2)>> struct<x:timestamp,y:char(2)>"
	var formats []*SerDe
	for _, d := range []table{
		delimited(nested+" uniontype<int,binary>", `escape.delim=\`), delimited(nested, "field.delim=-72"),
		{jsonClass, nested, nil}, {openxClass, nested, nil}, {openCSVClass, "string string", nil},
		{regexClass, "string int", []string{`input.regex=(.*?)\b(\d+)$`}},
	} {
		formats = append(formats, d.serde(f))
	}
	f.Add("中\\,\xff,k:1.5\x042|l,2020-01-02|abc,1|aGk=")
	f.Add(`{"a":"\ud800","b":{"k":[1.5]},"c":{"y":"中文字"}}`)
	f.Fuzz(func(t *testing.T, line string) {
		for _, format := range formats {
			row := vector.NewBatch(format.columns)
			decode, err := format.Decoder(row.Columns)
			if err != nil {
				t.Fatal(err)
			}
			_, keepsBytes := format.codec.(*lazy)
			if decode(line, row.Columns) == nil && !keepsBytes && slices.ContainsFunc(row.Columns, (*vector.Vector).HasStrayBytes) {
				t.Errorf("%T gave stray bytes", format.codec)
			}
		}
	})
}
