package engine

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/gulisql/gulisql/internal/compile/sqlerr"
	"github.com/gulisql/gulisql/internal/dev/javatest"
	"github.com/gulisql/gulisql/internal/hive/settings"
)

func wantFailure(t *testing.T, s *Session, text, want string) {
	t.Helper()
	if _, err := run(t.Context(), s, text); err == nil || !strings.Contains(err.Error()+sqlerr.From(err).Hint+sqlerr.From(err).Said, want) {
		t.Errorf("%s: got %v, want %q", text, err, want)
	}
}

func wantRows(t *testing.T, s *Session, text, want string) {
	t.Helper()
	if rows, err := run(t.Context(), s, text); err != nil || fmt.Sprint(rows) != want {
		t.Errorf("%s: got %v, %v, want %s", text, rows, err, want)
	}
}

func TestAnUnrulyJavaFunctionFailsOnlyItsStatement(t *testing.T) {
	a, b := newSessions(t)
	must(run(t.Context(), a, fmt.Sprintf("create function unruly as 'example.Plain$Unruly' using jar '%s'", javatest.Functions(t)),
		"create table deeds as select 'print' p, 'throw' t, 'exit' e, 'hang' h"))
	for _, failing := range [][2]string{{"t", "told to throw"}, {"e", "told to exit"}, {"h", "mapreduce.task.timeout"}} {
		wantRows(t, b, "select unruly(p) from deeds", "[[print]]")
		if failing[0] == "h" {
			must(0, b.options.Settings.Set(settings.TaskTimeout, "300"))
		}
		wantFailure(t, b, "insert overwrite table deeds select unruly("+failing[0]+"), t, e, h from deeds", failing[1])
	}
	must(0, b.options.Settings.Set(settings.TaskTimeout, "0"))
	wantRows(t, b, "select unruly(p) from deeds", "[[print]]")

	ctx, cancel := context.WithTimeout(t.Context(), 300*time.Millisecond)
	defer cancel()
	if _, err := run(ctx, b, "select unruly(h) from deeds"); !errors.Is(err, context.DeadlineExceeded) {
		t.Errorf("a cancelled call gives %v", err)
	}
	wantRows(t, b, "select unruly(p) from deeds", "[[print]]")
}

func TestWithoutJavaTheMessageSaysHowToGetIt(t *testing.T) {
	t.Setenv("JAVA_HOME", t.TempDir())
	a, _ := newSessions(t)
	must(run(t.Context(), a, "create function f as 'a.B'"))
	wantFailure(t, a, "select f(1)", "conda install")
	wantFailure(t, a, "select reflect2('a', 'length')", "conda install")
	must(run(t.Context(), a, "create temporary macro f(n int) n + 1"))
	wantRows(t, a, "select f(1), default.f(2)", "[[2 3]]")
}

func needShell(t *testing.T) {
	if _, err := exec.LookPath("sh"); err != nil {
		t.Skip(err)
	}
}

func TestAScriptMayReadAndWriteAtItsOwnPace(t *testing.T) {
	needShell(t)
	a, _ := newSessions(t)
	must(run(t.Context(), a, numbers))
	for command, want := range map[string]int{"cat": 200_000, "sort": 200_000, "head -n 3": 3, "true": 0, `sh -c "seq 100000; cat"`: 300_000} {
		wantRows(t, a, "select count(*) from (select transform(x.s) using '"+command+"' from numbers x join numbers y on y.i < 20) r", fmt.Sprint("[[", want, "]]"))
	}
	wantRows(t, a, "select transform(i) using 'yes' as y from numbers limit 2", "[[y] [y]]")
}

// The script's child holds a pipe open, so that pipe ends only when the child has.
func TestACancelledScriptLeavesNoProcess(t *testing.T) {
	needShell(t)
	pipe := filepath.Join(t.TempDir(), "pipe")
	if err := exec.Command("mkfifo", pipe).Run(); err != nil {
		t.Skip(err)
	}
	a, _ := newSessions(t)
	must(run(t.Context(), a, "create table t as select 'kept' s"))
	ctx, cancel := context.WithCancel(t.Context())
	ended := make(chan error)
	go func() {
		held := must(os.Open(pipe))
		cancel()
		_, err := io.ReadAll(held)
		ended <- errors.Join(err, held.Close())
	}()
	if _, err := run(ctx, a, `insert overwrite table t select transform(s) using 'sh -c "sleep 3600 >`+pipe+` & wait"' as s from t`); !errors.Is(err, context.Canceled) {
		t.Fatalf("got %v", err)
	}
	must(0, <-ended)
	wantRows(t, a, "select * from t", "[[kept]]")
}

func TestAnUpdateRewritesOnlyTheFilesThatChange(t *testing.T) {
	a, _ := newSessions(t)
	must(run(t.Context(), a, "create table t (id int, n int) stored as orc tblproperties ('transactional'='true')",
		"insert into t values (1, 0), (2, 0)", "insert into t values (3, 0)"))
	other := filepath.Join(a.engine.dir, "t", "000000_0")
	before := must(os.Stat(other))
	must(run(t.Context(), a, "update t set n = 5 where id = 3"))
	if !os.SameFile(before, must(os.Stat(other))) {
		t.Error("a file without a changed row was written again")
	}
	wantRows(t, a, "select * from t order by id", "[[1 0] [2 0] [3 5]]")
}

func TestLocksShowARunningReader(t *testing.T) {
	a, b := newSessions(t)
	must(run(t.Context(), a, numbers))
	result := must(a.Execute(t.Context(), "select * from numbers"))
	must(result.Next())
	if rows := must(run(t.Context(), b, "show locks numbers")); len(rows) != 2 || fmt.Sprint(rows[1][1:7]) != "[default numbers NULL ACQUIRED   SHARED_READ]" {
		t.Errorf("while it reads: %v", rows)
	}
	must(0, result.Close())
	for _, text := range []string{"show locks", "show transactions", "show compactions"} {
		if rows := must(run(t.Context(), b, text)); len(rows) != 1 {
			t.Errorf("%s: %v, want only the heading", text, rows)
		}
	}
}
