package duck

import (
	"context"
	"errors"
	"strings"
)

// Fault is a failure that the user did not cause. Detail speaks of SQL that they never wrote, so it is not in the message.
type Fault struct{ Detail string }

func (*Fault) Error() string {
	return "gulisql could not run this statement, which is a fault of its own; please report it, with what `set gulisql.debug=true` adds"
}

// RaisedPrefix starts the message of an error(...) in a template that is meant for the user.
const RaisedPrefix = "gulisql: "

var errOutOfMemory = errors.New("the query ran out of memory, or of disk to spill to; see the setting gulisql.memory.limit")

// explainFailure puts a DuckDB error into the user's terms.
func (e *Engine) explainFailure(ctx context.Context, message string) error {
	if ctx.Err() != nil {
		return ctx.Err()
	}
	if ours := e.failure.Load(); ours != nil {
		return *ours
	}
	message, _, _ = strings.Cut(message, "\n\n")
	kind, cause, _ := strings.Cut(message, " Error: ")
	switch {
	case strings.HasPrefix(cause, RaisedPrefix):
		return errors.New(cause[len(RaisedPrefix):])
	case kind == "IO", kind == "Invalid Input" && strings.Contains(strings.ToLower(cause), "file"):
		return errors.New(cause)
	case kind == "Out of Range", strings.Contains(strings.ToLower(cause), "out of range"), strings.Contains(cause, "Overflow"):
		return errors.New("a number or date grew past what its type can hold; cast to double, or leave out the extreme values")
	case kind == "Out of Memory":
		return errOutOfMemory
	case strings.HasPrefix(cause, "More than one row returned by a subquery"):
		return errors.New("a subquery that stands for one value gave more than one row")
	case strings.Contains(cause, "Map keys can not be NULL"):
		return errors.New("a map with a NULL key is not supported here; replace the key with coalesce")
	case strings.Contains(cause, "non-inner join on subquery"), strings.Contains(cause, "non-inner join on correlated"):
		return errors.New("a subquery in or around the condition of an outer join is not supported; move it into FROM")
	}
	return &Fault{message}
}
