package local

import (
	"bytes"
	"cmp"
	"context"

	"github.com/gulisql/gulisql/internal/compile/sqlerr"
	"github.com/gulisql/gulisql/internal/compile/syntax"
	"github.com/gulisql/gulisql/internal/engine/dfs"
	"github.com/gulisql/gulisql/internal/hive/types"
	"github.com/gulisql/gulisql/internal/hive/value"
)

func (e *Engine) command(ctx context.Context, s *syntax.Command, sink value.Sink) error {
	switch s.Name {
	case "dfs":
		return e.dfs(ctx, s.Rest, sink)
	case "add":
		e.state.Warn("ADD %s changes nothing, because gulisql runs no Java and no TRANSFORM scripts", s.Rest)
	case "list", "delete", "reload":
	default:
		return sqlerr.At(s.Pos, "the command %s is not supported", s.Name)
	}
	return nil
}

func (e *Engine) dfs(ctx context.Context, text string, sink value.Sink) error {
	args, err := dfs.Split(text)
	if err != nil {
		return err
	}
	lines := &lineSink{sink: sink}
	err = dfs.Run(ctx, e.state.Warehouse, args, nil, lines)
	return cmp.Or(err, lines.close())
}

// lineSink makes a result of what a command prints, a row for each line. It makes none if nothing is printed.
type lineSink struct {
	sink    value.Sink
	begun   bool
	pending []byte
}

func (l *lineSink) Write(text []byte) (int, error) {
	if !l.begun && len(text) > 0 {
		l.begun = true
		if err := l.sink.Begin([]types.Column{{Type: types.String}}); err != nil {
			return 0, err
		}
	}
	for line := range bytes.Lines(text) {
		line, complete := bytes.CutSuffix(line, []byte{'\n'})
		if l.pending = append(l.pending, line...); !complete {
			break
		}
		if err := l.sink.Row([]any{value.ValidText(l.pending)}); err != nil {
			return 0, err
		}
		l.pending = l.pending[:0]
	}
	return len(text), nil
}

func (l *lineSink) close() error {
	if len(l.pending) > 0 {
		if _, err := l.Write([]byte{'\n'}); err != nil {
			return err
		}
	}
	if !l.begun {
		return nil
	}
	return l.sink.End()
}
