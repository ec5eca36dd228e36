package session

import (
	"context"
	"errors"
	"fmt"

	"github.com/gulisql/gulisql/internal/compile/sqlerr"
	"github.com/gulisql/gulisql/internal/compile/syntax"
	"github.com/gulisql/gulisql/internal/hive/settings"
)

// Error is the failure of a statement. Its text has the file, the line, and a caret under the place.
type Error struct {
	text  string
	cause error
}

func (e *Error) Error() string { return e.text }
func (e *Error) Unwrap() error { return e.cause }

// place gives an error its place in a script. One that has no position points at the statement's start.
func (s *Session) place(err error, source syntax.Source) error {
	if errors.Is(err, ErrQuit) || errors.Is(err, context.Canceled) || errors.As(err, new(*Error)) {
		return err
	}
	placed := sqlerr.From(err)
	if unset := settings.Unset(source.Text); unset != "" {
		placed.Hint = fmt.Sprintf("%s is not set; use --hivevar or SET hivevar:name=value", unset)
	}
	text := source.Render(placed)
	if placed.Said != "" {
		text += "\nit said:\n" + placed.Said
	}
	if placed.Detail != "" && s.settings.Bool("gulisql.debug") {
		text += "\n" + placed.Detail
	}
	return &Error{text, err}
}
