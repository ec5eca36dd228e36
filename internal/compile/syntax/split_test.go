package syntax

import (
	"slices"
	"testing"
)

func TestSplit(t *testing.T) {
	for _, c := range []struct {
		script     string
		want       []string
		unfinished bool
	}{
		{"\ufeff ;; -- a;\n/* b; */", nil, false},
		{"a; b ;c", []string{"a", "b", "c"}, true},
		{"a ';\\';' \";\" `;` -- it's;\n/* ; */ b;", []string{"a ';\\';' \";\" `;` -- it's;\n/* ; */ b"}, false},
		{"a; -- end", []string{"a"}, false},
		{"a 'b;\nc;", []string{"a 'b;\nc;"}, true},
		{"/* a;", []string{"/* a;"}, true},
		{"dfs -ls /a/*; b /* c */;", []string{"dfs -ls /a/*", "b /* c */"}, false},
		{"! echo it's;\nb 'c';", []string{"! echo it's", "b 'c'"}, false},
		{`set a=';'; set b=\;;`, []string{"set a=';'", `set b=\;`}, false},
	} {
		pieces, unfinished := Split(c.script)
		var got []string
		for _, piece := range pieces {
			got = append(got, piece.Text)
		}
		if !slices.Equal(got, c.want) || unfinished != c.unfinished {
			t.Errorf("Split(%q) = %q, %v", c.script, got, unfinished)
		}
	}
}

func TestPiecesKnowTheirPlace(t *testing.T) {
	got, _ := Split("-- a\n b; '中'; c\n;\nd")
	want := []Piece{{"b", 6, 2, 2}, {"'中'", 9, 2, 5}, {"c", 16, 2, 10}, {"d", 20, 4, 1}}
	if !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}
