package main

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

const example = "../../examples/daily"

func TestTheExampleJob(t *testing.T) {
	for _, args := range [][]string{{"test", example}, {"check", example + "/jobs/tables.hql", example + "/jobs/daily.hql"}} {
		var printed strings.Builder
		if execute(t.Context(), process{args: append(args, "--warehouse", t.TempDir()), stdout: &printed, stderr: &printed, getenv: func(string) string { return "" }}) != 0 {
			t.Errorf("%s:\n%s", args, &printed)
		}
	}
	shown, err := os.ReadFile(example + "/tests/daily.test.hql")
	if page, _ := os.ReadFile("../../docs/testing.md"); err != nil || !strings.Contains(string(page), string(shown)) {
		t.Errorf("docs/testing.md does not show the example's test as it is: %v", err)
	}
}

func TestSparkRunsTestsInAScratchDatabase(t *testing.T) {
	_, spark := engines(t)
	spark.run("-e", "create table kept as select 1 as n")
	spark.run("test", example)

	dir, kept := t.TempDir(), spark.flags[len(spark.flags)-1]+".kept"
	for name, text := range map[string]string{"job.hql": "insert overwrite table " + kept + " select 2;", "a.test.hql": "create table t (n int);\nsource job.hql;\n--!\n"} {
		if err := os.WriteFile(filepath.Join(dir, name), []byte(text), 0o666); err != nil {
			t.Fatal(err)
		}
	}
	if stdout, _, status := spark.try(t.Context(), "test", dir); status != exitFailure || !strings.Contains(stdout, "must stay in its scratch database") {
		t.Errorf("status %d:\n%s", status, stdout)
	}
	if left := spark.run("-e", "select * from kept; show databases like 'gulisql_test*'"); left != "1\n" {
		t.Errorf("afterwards: %q", left)
	}
}
