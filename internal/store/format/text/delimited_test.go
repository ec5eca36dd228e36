package text

import (
	"testing"
	"time"

	"github.com/gulisql/gulisql/internal/hive/types"
	"github.com/gulisql/gulisql/internal/hive/value"
	"github.com/gulisql/gulisql/internal/hive/vector"
)

func line(f *Text, row []any, columns []types.Column) string {
	batch := vector.NewBatch(columns)
	batch.Add(row)
	return string(f.AppendRow(nil, batch.Columns, 0))
}

func column(t *testing.T, spelled string) []types.Column {
	t.Helper()
	parsed, err := types.Parse(spelled)
	if err != nil {
		t.Fatal(err)
	}
	return []types.Column{{Name: "c", Type: parsed}}
}

// The texts are what Hive's INSERT OVERWRITE DIRECTORY writes.
func TestAppendRow(t *testing.T) {
	one, two := int64(1), int64(2)
	for _, c := range []struct {
		typ  string
		v    any
		want string
	}{
		{"string", nil, `\N`},
		{"string", "", ""},
		{"boolean", true, "true"},
		{"double", 1e7, "1.0E7"},
		{"char(3)", "a", "a  "},
		{"binary", []byte("hi"), "aGk="},
		{"array<string>", []any{"a", nil}, "a\x02\\N"},
		{"map<string,array<int>>", value.Map{{Key: "k", Value: []any{one, two}}, {Key: "l", Value: []any{int64(3)}}}, "k\x031\x042\x02l\x033"},
		{"struct<a:map<int,int>,b:date>", []any{value.Map{{Key: one, Value: two}}, time.Date(2020, 1, 2, 0, 0, 0, 0, time.UTC)}, "1\x042\x022020-01-02"},
		{"uniontype<int,string>", []any{one, nil, "u"}, "1\x02u"},
		{"array<array<array<array<array<array<array<int>>>>>>>", []any{[]any{[]any{[]any{[]any{[]any{[]any{one, two}}}}}}}, "1\x082"},
	} {
		columns := append(column(t, "int"), column(t, c.typ)...)
		if err := DefaultText().Check(columns); err != nil {
			t.Errorf("%s: %v", c.typ, err)
		}
		if got := line(DefaultText(), []any{one, c.v}, columns); got != "1\x01"+c.want {
			t.Errorf("%s: got %q, want %q", c.typ, got, "1\x01"+c.want)
		}
	}
}

func TestOwnDelimiters(t *testing.T) {
	format := &Text{Delimiters: []byte("\t&"), Null: "-"}
	columns := append(column(t, "array<string>"), column(t, "int")...)
	if got := line(format, []any{[]any{"a", "b"}, nil}, columns); got != "a&b\t-" {
		t.Errorf("got %q", got)
	}
	if format.Check(column(t, "map<int,int>")) == nil {
		t.Error("a map needs a third delimiter")
	}
}
