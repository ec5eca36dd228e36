package saved

import (
	"errors"
	"strings"
	"testing"
)

func TestScriptsReadTheSameHoweverSaved(t *testing.T) {
	// 中 is D6 D0 in GBK, and 4E2D in UTF-16.
	for saved, encoding := range map[string]string{
		"a\n中": "", "\ufeffa\r\n中": "", "\xff\xfea\x00\r\x00\n\x00\x2d\x4e": "", "\xfe\xff\x00a\x00\n\x4e\x2d": "gbk", "a\r\n\xd6\xd0": "gbk",
	} {
		if got, err := Read("s", strings.NewReader(saved), encoding); err != nil || got.Text != "a\n中" {
			t.Errorf("%q is read as %q, %v", saved, got.Text, err)
		}
	}
	if _, err := Read("s", strings.NewReader("a\r\n\xd6\xd0"), ""); !errors.Is(err, ErrEncoding) || !strings.HasPrefix(err.Error(), "s:2:") {
		t.Errorf("GBK as UTF-8: %v", err)
	}
}
