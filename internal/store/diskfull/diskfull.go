// Package diskfull tells a full disk from other failures, and says so in plain words.
package diskfull

import (
	"errors"
	"fmt"
	"io/fs"
	"slices"
	"strings"
)

// Advice is what a user can do about it.
const Advice = "free some space and try again; DROP, TRUNCATE and dfs -rm work on a full disk"

const headline = "the disk is full"

// Is reports whether a write failed for lack of space. It reads the message, as DuckDB passes on nothing else.
func Is(err error) bool {
	return err != nil && slices.ContainsFunc(causes, func(cause error) bool {
		return strings.Contains(strings.ToLower(err.Error()), strings.ToLower(cause.Error()))
	})
}

// Explain rewords the error of a full disk, and returns any other as it is.
func Explain(err error) error {
	if !Is(err) || strings.Contains(err.Error(), headline) {
		return err
	}
	if cause, ok := errors.AsType[*fs.PathError](err); ok && Is(cause) {
		err = cause // without what libraries have wrapped it in
	}
	return fmt.Errorf("%s (%w); %s", headline, err, Advice)
}
