package diskfull

import (
	"errors"
	"fmt"
	"io/fs"
	"strings"
	"testing"
)

func TestExplain(t *testing.T) {
	full := &fs.PathError{Op: "write", Path: "part", Err: causes[0]}
	for _, err := range []error{full, fmt.Errorf("unknown error type: %w", full), errors.New(strings.ToUpper(full.Error())), Explain(full)} {
		if got := Explain(err).Error(); strings.Count(got, "the disk is full") != 1 || strings.Contains(got, "unknown") {
			t.Errorf("%v became %s", err, got)
		}
	}
	if Explain(nil) != nil || Is(fs.ErrPermission) {
		t.Error("another outcome is taken for a full disk")
	}
}
