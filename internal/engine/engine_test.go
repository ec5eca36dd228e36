package engine

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"testing"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/gulisql/gulisql/internal/compile/sqlerr"
	"github.com/gulisql/gulisql/internal/hive/settings"
	"github.com/gulisql/gulisql/internal/hive/vector"
)

func must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}

func newSessions(t *testing.T) (a, b *Session) {
	e := must(Open(t.TempDir()))
	t.Cleanup(e.Close)
	start := func() *Session {
		s := must(e.NewSession(Options{Settings: must(settings.New(nil, nil)), Stderr: io.Discard}))
		t.Cleanup(func() { _ = s.Close() })
		return s
	}
	return start(), start()
}

func collect(rows vector.Rows) (all [][]any, err error) {
	err = vector.EachRow(rows, func(row []any) error {
		all = append(all, slices.Clone(row))
		return nil
	})
	return all, err
}

// run returns the rows of the last statement.
func run(ctx context.Context, s *Session, statements ...string) (rows [][]any, err error) {
	ctx, cancel := context.WithTimeout(ctx, time.Minute) // for a lock that never comes
	defer cancel()
	for _, text := range statements {
		result, err := s.Execute(ctx, text)
		if result != nil {
			rows, err = collect(result)
		}
		if err != nil {
			return nil, fmt.Errorf("%s: %w", text, err)
		}
	}
	return rows, nil
}

// numbers has several batches of rows, with every form of vector.
const numbers = `create table numbers stored as parquet as
	select i, concat('a name that is not short ', i) s, if(i % 3 = 0, null, array(named_struct('m', map('k', i)))) nested,
		cast(i / 4 as decimal(30,2)) d, i / 8 f, i % 2 = 0 even, cast(i as timestamp) ts
	from (select posexplode(split(space(9999), ' ')) as (i, x)) t`

func TestSessionsSideBySide(t *testing.T) {
	a, b := newSessions(t)
	must(run(t.Context(), a, "create table log (n int)"))
	var both errgroup.Group
	for i, s := range []*Session{a, b} {
		both.Go(func() error {
			_, err := run(t.Context(), s, fmt.Sprint("create database d", i), fmt.Sprint("use d", i),
				fmt.Sprint("create temporary macro mine() ", i+1), "create temporary table own as select mine() n")
			for round := 0; round < 10 && err == nil; round++ {
				var rows [][]any
				rows, err = run(t.Context(), s, "insert into default.log select n from own", "select current_database(), mine(), n from own")
				if want := fmt.Sprintf("[[d%d %d %[2]d]]", i, i+1); err == nil && fmt.Sprint(rows) != want {
					err = fmt.Errorf("got %v, want %s", rows, want)
				}
			}
			return err
		})
	}
	if err := both.Wait(); err != nil {
		t.Fatal(err)
	}
	if got := fmt.Sprint(must(run(t.Context(), a, "select count(*), sum(n) from default.log"))); got != "[[20 30]]" {
		t.Errorf("the log has %s", got)
	}
	if _, err := run(t.Context(), b, "select * from d0.own"); !sqlerr.Is(err, sqlerr.NoTable) {
		t.Errorf("another session's temporary table gives %v", err)
	}
}

func TestColumnsComeBeforeTheQueryRuns(t *testing.T) {
	a, b := newSessions(t)
	must(run(t.Context(), a, "create table t as select 1 n"))
	result := must(a.Execute(t.Context(), "select n, assert_true(n = 2) fails from t"))
	if columns := result.Columns(); len(columns) != 2 || columns[1].Name != "fails" {
		t.Errorf("columns %v", columns)
	}
	if _, err := result.Next(); err == nil || errors.Is(err, io.EOF) {
		t.Errorf("the first batch gives %v", err)
	}
	must(run(t.Context(), b, "drop table t")) // the result has ended, though it is not closed
}

func TestCancelEndsAResult(t *testing.T) {
	a, b := newSessions(t)
	must(run(t.Context(), a, numbers))
	ctx, cancel := context.WithCancel(t.Context())
	result := must(a.Execute(ctx, "select x.i from numbers x, numbers y, numbers z"))
	must(result.Next())
	cancel()
	if _, err := result.Next(); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
	must(run(t.Context(), b, "drop table numbers"))
}

func TestAReaderThatSleepsKeepsItsSnapshot(t *testing.T) {
	a, b := newSessions(t)
	want := must(run(t.Context(), a, numbers, "select * from numbers order by i"))
	scratch := t.TempDir()
	for _, name := range []string{"TMPDIR", "TMP"} {
		t.Setenv(name, scratch)
	}
	result := must(a.Execute(t.Context(), "select * from numbers order by i"))
	first := must(result.Next())
	must(run(t.Context(), b, "drop table numbers"))

	var got [][]any
	for row := range first.Rows {
		got = append(got, nil)
		for _, column := range first.Columns {
			got[row] = append(got[row], column.Value(row))
		}
	}
	if got = append(got, must(collect(result))...); len(got) != 10000 || !reflect.DeepEqual(got, want) {
		t.Errorf("got %d rows, or other ones", len(got))
	}
	if left := must(filepath.Glob(filepath.Join(scratch, "*result*"))); left != nil {
		t.Errorf("%v is left", left)
	}
}

func TestASessionDoesNotWaitForItsOwnResult(t *testing.T) {
	a, _ := newSessions(t)
	must(run(t.Context(), a, numbers))
	result := must(a.Execute(t.Context(), "select i from numbers"))
	must(run(t.Context(), a, "drop table numbers"))
	if rows := must(collect(result)); len(rows) != 10000 {
		t.Errorf("got %d rows", len(rows))
	}
}

func TestDFSGivesItsRowsBeforeItsFailure(t *testing.T) {
	a, _ := newSessions(t)
	path := filepath.Join(t.TempDir(), "lines")
	if err := os.WriteFile(path, append(slices.Repeat([]byte("x\n"), 5000), "last"...), 0o666); err != nil {
		t.Fatal(err)
	}
	must(run(t.Context(), a, "dfs -put '"+filepath.ToSlash(path)+"' /lines"))
	if rows, err := collect(must(a.Execute(t.Context(), "dfs -cat /lines /missing"))); len(rows) != 5001 || rows[5000][0] != "last" || err == nil {
		t.Errorf("got %d rows and %v", len(rows), err)
	}
}
