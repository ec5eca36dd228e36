package main

import (
	"context"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"

	"github.com/gulisql/gulisql/internal/dev/linktest"
)

func TestMain(m *testing.M) {
	testscript.Main(m, map[string]func(){"gulisql": main})
}

func TestScripts(t *testing.T) {
	testscript.Run(t, testscript.Params{
		Dir: "testdata",
		Condition: func(name string) (bool, error) {
			return name == "links" && linktest.Make(".", filepath.Join(t.TempDir(), "link")) == nil, nil
		},
		Cmds: map[string]func(*testscript.TestScript, bool, []string){"exits": exits, "prints": prints},
	})
}

// exits STATUS ARGS... runs gulisql and checks its exit status.
func exits(ts *testscript.TestScript, _ bool, args []string) {
	err := ts.Exec("gulisql", args[1:]...)
	if err == nil || err.Error() != "exit status "+args[0] {
		ts.Fatalf("got %v, want exit status %s", err, args[0])
	}
}

// prints FILE LINE... checks a whole file, or stdout. In a line, | stands for a tab, and Go's escapes work.
func prints(ts *testscript.TestScript, _ bool, args []string) {
	var want strings.Builder
	for _, line := range args[1:] {
		text, err := strconv.Unquote(`"` + strings.NewReplacer("|", `\t`, `"`, `\"`).Replace(line) + `"`)
		ts.Check(err)
		want.WriteString(text + "\n")
	}
	if got := ts.ReadFile(args[0]); got != want.String() {
		ts.Fatalf("%s is %q, want %q", args[0], got, want.String())
	}
}

func TestInterruptedExportLeavesNothing(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	dir := t.TempDir()
	var stdout, stderr strings.Builder
	status := execute(ctx, process{
		args:   []string{"export", "select 1", filepath.Join(dir, "out"), "--format", "csv"},
		stdout: &stdout, stderr: &stderr,
		getenv: func(name string) string {
			return map[string]string{"GULISQL_WAREHOUSE": filepath.Join(dir, "warehouse")}[name]
		},
	})
	if status != exitFailure || stderr.String() != "gulisql: interrupted\n" {
		t.Errorf("status %d, stderr %q", status, stderr.String())
	}
	if entries, _ := os.ReadDir(dir); len(entries) > 0 {
		t.Errorf("left %v", entries)
	}
}
