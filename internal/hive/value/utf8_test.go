package value

import "testing"

// The answers are Hive's.
func TestMend(t *testing.T) {
	for text, want := range map[string]string{
		"\xb1\xb1\xbe\xa9": "\ufffd\ufffd\ufffd\ufffd", "\xc9\xcf\xba\xa3": "\ufffd\u03fa\ufffd", "A\xe4\xb8 z": "A\ufffd z",
		"\xe4\xb8": "\ufffd", "\xed\xa0\x80x": "\ufffdx", "中\ufffd": "中\ufffd",
	} {
		if got := Mend(text); got != want {
			t.Errorf("%q: got %+q, want %+q", text, got, want)
		}
	}
}
