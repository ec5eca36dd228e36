package hivepath

import (
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/gulisql/gulisql/internal/dev/seeded"
)

// The names are those of the folders that Hive made.
func TestPartitionNames(t *testing.T) {
	for value, want := range map[string]string{
		"a !\"#$%&'()*+,-./:;<=>?@[\\]^_`{|}~z": "a !%22%23$%25&%27()%2A+,-.%2F%3A;<%3D>%3F@%5B%5C%5D%5E_`%7B|}~z",
		"中文 é":                                  "中文 é",
		"..":                                    "..",
		"a\tb":                                  "a%09b",
		"a\x1fb":                                "a%1Fb",
		"a\x7fb":                                "a%7Fb",
		"":                                      DefaultPartition,
	} {
		if got := Unix.PartitionName([]string{"K y", "p"}, []string{"A", value}); got != "k y=A/p="+want {
			t.Errorf("%q is in %s", value, got)
		}
	}
	if got := Windows.Escape("a <.>|."); got != "a%20%3C.%3E%7C%2E" {
		t.Errorf("on Windows: %s", got)
	}
}

func TestParsePartition(t *testing.T) {
	for folder, want := range map[string]string{"P=%41%zz%4": "A%zz%4", "p=x%e9%2fy": "xé/y", "p=y%2F": "y/", "p": "", "p=": "", "=a": ""} {
		if key, value, ok := ParsePartition(folder); value != want || ok != (want != "") || ok && key != "p" {
			t.Errorf("%s gives %q, %q, %v", folder, key, value, ok)
		}
	}
}

func TestEscapesRoundTrip(t *testing.T) {
	seeded.Check(t, func(t *rapid.T) {
		text := rapid.StringN(1, -1, -1).Draw(t, "text")
		for _, name := range []string{Unix.Escape(text), Windows.Escape(text), EscapeName(text)} {
			if Unescape(name) != text || strings.ContainsAny(name, "/\\=\x00") {
				t.Fatalf("escaped as %q", name)
			}
		}
	})
}
