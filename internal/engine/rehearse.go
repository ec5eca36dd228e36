package engine

import (
	"cmp"
	"context"
	"errors"
	"io/fs"
	"strings"

	"github.com/gulisql/gulisql/catalog"
	"github.com/gulisql/gulisql/internal/compile/function"
	"github.com/gulisql/gulisql/internal/compile/plan"
	"github.com/gulisql/gulisql/internal/compile/sqlerr"
	"github.com/gulisql/gulisql/internal/compile/syntax"
	"github.com/gulisql/gulisql/internal/engine/metastore"
	"github.com/gulisql/gulisql/internal/hive/lazy"
	"github.com/gulisql/gulisql/internal/hive/types"
	"github.com/gulisql/gulisql/internal/store/scratch"
)

// A Doubt is the failure of a rehearsed statement that may be sound when it runs.
type Doubt struct {
	error
	// Reason is what a rehearsal cannot know.
	Reason string
}

func (d *Doubt) Unwrap() error { return d.error }

// rehearsal is the state of an engine that compiles its statements, and runs none.
type rehearsal struct {
	dir        *scratch.Dir
	callsJava  bool            // in this statement
	retries    bool            // with another type for the Java functions, and so commits nothing
	passedOver bool            // a dfs or ! command
	unknown    map[string]bool // the tables, by database.name, that could not be made for a doubt
}

// Rehearse has the sessions that start after it work in a private copy of the warehouse's metadata, one at a time.
// Their statements give no rows, start no program and change no file.
func (e *Engine) Rehearse(ctx context.Context) error {
	warehouse, err := catalog.Open(e.dir)
	if err != nil {
		return err
	}
	dir, err := scratch.New("check")
	if err != nil {
		return err
	}
	e.rehearsal = &rehearsal{dir: dir, unknown: map[string]bool{}}
	return warehouse.CopyMetadata(ctx, dir.Path)
}

// PassOverProgram tells a rehearsal of a program that it has not run.
func (e *Engine) PassOverProgram() { e.rehearsal.passedOver = true }

// standIn binds a Java function as a NULL, which fits most places.
func (r *rehearsal) standIn(function.Class) (function.Kind, function.Binder, error) {
	r.callsJava = true
	t := types.Void
	if r.retries {
		t = types.Array(types.String)
	}
	return function.Scalar, func(*function.Call) (plan.Expr, error) { return &plan.Const{T: t}, nil }, nil
}

func (s *Session) compile(ctx context.Context, parsed syntax.Statement) error {
	result, err := s.execute(ctx, parsed)
	if result != nil {
		return result.Close()
	}
	return err
}

var callStart = lazy.Regexp("^([\\w.`]+)\\s*\\(")

// dependsOnJava reports whether an error is at a Java function's call, or changes with its type.
func (s *Session) dependsOnJava(ctx context.Context, text string, parsed syntax.Statement, err error) bool {
	call := callStart().FindStringSubmatch(text[min(int(sqlerr.From(err).Pos), len(text)):])
	if call != nil && sqlerr.From(err).Pos > 0 && s.functions.Builtin(strings.ToLower(call[1])) == nil {
		return true
	}
	s.rehearsal.retries = true
	other := s.compile(ctx, parsed)
	s.rehearsal.retries = false
	return other == nil || other.Error() != err.Error()
}

func (s *Session) rehearse(ctx context.Context, text string, parsed syntax.Statement) error {
	r := s.rehearsal
	r.callsJava = false
	var err error = &Doubt{sqlerr.At(0, "IMPORT is not checked"), "the export has the table's columns"}
	if _, imports := parsed.(*syntax.Import); !imports {
		err = s.compile(ctx, parsed)
	}
	missing, _ := errors.AsType[*catalog.TableNotFoundError](err)
	switch {
	case err == nil || ctx.Err() != nil:
		return err
	case missing != nil && r.unknown[missing.Database+"."+missing.Name]:
		err = &Doubt{err, "the statement that makes it could not be checked"}
	case errors.Is(err, metastore.ErrNoPartition):
		err = &Doubt{err, "rows or folders may make the partition"}
	case r.passedOver && errors.Is(err, fs.ErrNotExist):
		err = &Doubt{err, "an earlier command may make the file"}
	case r.callsJava && missing == nil && s.dependsOnJava(ctx, text, parsed, err):
		err = &Doubt{err, "only Java knows what the statement's Java function gives"}
	}
	if _, doubted := errors.AsType[*Doubt](err); doubted {
		for _, name := range accessOf(parsed).tables {
			r.unknown[cmp.Or(name.Database, s.database)+"."+name.Name] = true
		}
	}
	return err
}
