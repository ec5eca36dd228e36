package output

import (
	"encoding/csv"
	"encoding/json"
	"errors"
	"io"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/gulisql/gulisql/internal/hive/types"
	"github.com/gulisql/gulisql/internal/hive/value"
)

func write(t testing.TB, format Format, to io.Writer, columns []types.Column, rows ...[]any) error {
	t.Helper()
	w, err := New(format, to, Options{})
	if err != nil {
		t.Fatal(err)
	}
	err = w.Begin(columns)
	for _, row := range rows {
		err = errors.Join(err, w.Row(row))
	}
	return errors.Join(err, w.End())
}

func render(t *testing.T, format Format, columns []types.Column, rows ...[]any) string {
	t.Helper()
	var text strings.Builder
	if err := write(t, format, &text, columns, rows...); err != nil {
		t.Fatal(err)
	}
	return text.String()
}

var (
	mixedColumns = []types.Column{
		{Name: "name", Type: types.String}, {Name: "n", Type: types.Double}, {Name: "n", Type: types.Map(types.Int, types.Binary)},
	}
	mixedRows = [][]any{
		{"琅琊榜", 1e7, value.Map{{Key: int64(1), Value: []byte("hi")}}},
		{"a\t\"", math.NaN(), nil},
		{"", nil, value.Map{}},
	}
)

func TestFormats(t *testing.T) {
	for format, want := range map[Format][]string{
		Hive:  {"琅琊榜\t1.0E7\t{1:hi}", "a\t\"\tNaN\tNULL", "\tNULL\t{}"},
		CSV:   {"name,n,n", `琅琊榜,1.0E7,"{""1"":""aGk=""}"`, "\"a\t\"\"\",NaN,", `"",,{}`},
		TSV:   {"name\tn\tn", "琅琊榜\t1.0E7\t{\"1\":\"aGk=\"}", "a\\t\"\tNaN\t\\N", "\t\\N\t{}"},
		JSONL: {`{"name":"琅琊榜","n":1.0E7,"n_1":{"1":"aGk="}}`, `{"name":"a\t\"","n":"NaN","n_1":null}`, `{"name":"","n":null,"n_1":{}}`},
		Table: {
			"name        n  n",
			"------  -----  ------",
			"琅琊榜  1.0E7  {1:hi}",
			`a\t"      NaN  NULL`,
			"         NULL  {}",
		},
	} {
		if got, want := render(t, format, mixedColumns, mixedRows...), strings.Join(want, "\n")+"\n"; got != want {
			t.Errorf("%s:\n%s\nwant:\n%s", format, got, want)
		}
	}
}

func TestTextReadsBack(t *testing.T) {
	columns := []types.Column{{Name: "a", Type: types.String}, {Name: "b", Type: types.String}}
	random := rand.New(rand.NewPCG(1, 2))
	word := func() (text string) {
		letters := []rune("a,\"\n\t\\ 剧\x01\x1b")
		for range random.IntN(6) {
			text += string(letters[random.IntN(len(letters))])
		}
		return text
	}
	for range 300 {
		a, b := word(), word()
		records, err := csv.NewReader(strings.NewReader(render(t, CSV, columns, []any{a, b}))).ReadAll()
		if err != nil || len(records) != 2 || !slices.Equal(records[1], []string{a, b}) {
			t.Fatalf("csv of %q, %q reads as %q (%v)", a, b, records, err)
		}
		var object map[string]string
		if err := json.Unmarshal([]byte(render(t, JSONL, columns, []any{a, b})), &object); err != nil || object["a"] != a || object["b"] != b {
			t.Fatalf("jsonl of %q, %q reads as %q (%v)", a, b, object, err)
		}
		if table := render(t, Table, columns, []any{a, b}); strings.Count(table, "\n") != 3 || strings.ContainsAny(table, "\t\x01\x1b") {
			t.Fatalf("a control character reached the table %q", table)
		}
	}
}

func TestTableStreamsPastTheMeasuredRows(t *testing.T) {
	rows := slices.Repeat([][]any{{int64(7)}}, measuredRows+5)
	want := "id\n--\n" + strings.Repeat(" 7\n", len(rows))
	if got := render(t, Table, []types.Column{{Name: "id", Type: types.Int}}, rows...); got != want {
		t.Errorf("got %d bytes, want %d", len(got), len(want))
	}
}

type fullDisk struct{}

func (fullDisk) Write([]byte) (int, error) { return 0, io.ErrShortWrite }

func TestWriteErrorsComeBack(t *testing.T) {
	for _, format := range Formats {
		if err := write(t, Format(format), fullDisk{}, mixedColumns, mixedRows...); !errors.Is(err, io.ErrShortWrite) {
			t.Errorf("%s: got %v", format, err)
		}
	}
}
