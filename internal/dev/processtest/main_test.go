package processtest

import (
	"context"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	// go test caches a result until something imported changes.
	_ "github.com/gulisql/gulisql/internal/session"
)

var binary string

func TestMain(m *testing.M) {
	if binary = os.Getenv("GULISQL_TEST_BINARY"); binary != "" { // Under Wine there is no go command.
		m.Run()
		return
	}
	dir, err := os.MkdirTemp("", "gulisql-binary-")
	if err != nil {
		panic(err)
	}
	defer func() { _ = os.RemoveAll(dir) }()
	binary = filepath.Join(dir, "gulisql.exe") // Windows needs the ending, and no other system minds it.
	if output, err := exec.Command("go", "build", "-o", binary, "../../../cmd/gulisql").CombinedOutput(); err != nil {
		panic(fmt.Sprintf("%v\n%s", err, output))
	}
	m.Run()
}

// warehouse runs the binary on one folder.
type warehouse struct {
	testing.TB
	dir string
}

func newWarehouse(tb testing.TB) warehouse {
	return warehouse{tb, filepath.Join(tb.TempDir(), "warehouse")}
}

// command is killed in the end, so that a deadlock fails only its own test.
func (w warehouse) command(args ...string) *exec.Cmd {
	ctx, cancel := context.WithTimeout(w.Context(), 4*time.Minute)
	w.Cleanup(cancel)
	return exec.CommandContext(ctx, binary, append([]string{"--warehouse", w.dir}, args...)...)
}

// try returns what a script prints. Its error holds the standard error.
func (w warehouse) try(script string) (string, error) {
	var stderr strings.Builder
	command := w.command()
	command.Stdin, command.Stderr = strings.NewReader(script), &stderr
	output, err := command.Output()
	if err != nil {
		err = fmt.Errorf("%w: %s", err, stderr.String())
	}
	return string(output), err
}

func (w warehouse) run(script string) string {
	w.Helper()
	output, err := w.try(script)
	w.check(err)
	return output
}

func (w warehouse) check(err error) {
	w.Helper()
	if err != nil {
		w.Fatal(err)
	}
}

func (w warehouse) writeFile(name, content string) {
	w.Helper()
	name = filepath.Join(w.dir, filepath.FromSlash(name))
	w.check(os.MkdirAll(filepath.Dir(name), 0o777))
	w.check(os.WriteFile(name, []byte(content), 0o666))
}

// A table of generations holds the numbers 1 to spread, each in a file of its own, and all
// with the number of the write that put them there.
const (
	spread          = 24
	readGenerations = "SELECT generation, count(*), sum(n) FROM t GROUP BY generation;\n"
)

func wholeGeneration(generation int) string {
	return fmt.Sprintf("%d\t%d\t%d\n", generation, spread, spread*(spread+1)/2)
}

// writer makes a table of generations, and gives the statement that writes the next one.
type writer struct {
	setUp func(warehouse)
	write func(generation int) string
}

var writers = map[string]writer{
	"overwrite of every partition from itself": {
		func(w warehouse) {
			w.run("CREATE TABLE t (generation int) PARTITIONED BY (n int) STORED AS PARQUET;" +
				"INSERT INTO t SELECT 0, i + 1 FROM (SELECT posexplode(split('" + strings.Repeat("x,", spread-1) + "x', ',')) AS (i, x)) s")
		},
		func(generation int) string {
			return fmt.Sprintf("SET hive.exec.dynamic.partition.mode=nonstrict; INSERT OVERWRITE TABLE t PARTITION (n) SELECT %d, n FROM t;\n", generation)
		},
	},
	"merge that updates, deletes and inserts": {
		func(w warehouse) {
			w.run("CREATE TABLE t (generation int) PARTITIONED BY (n int) STORED AS ORC TBLPROPERTIES ('transactional'='true');" +
				"INSERT INTO t SELECT 0, i + 1 FROM (SELECT posexplode(split('" + strings.Repeat("x,", spread-1) + "x', ',')) AS (i, x)) s")
		},
		func(generation int) string {
			return fmt.Sprintf(`MERGE INTO t USING (SELECT n, n AS k FROM t UNION ALL SELECT n, NULL FROM t WHERE n > 20) s ON t.n = s.k
				WHEN MATCHED AND t.n > 20 THEN DELETE WHEN MATCHED THEN UPDATE SET generation = %d WHEN NOT MATCHED THEN INSERT VALUES (%[1]d, s.n);`+"\n", generation)
		},
	},
	"load that moves files to a new partition": {
		func(w warehouse) {
			w.run("CREATE TABLE t (n int) PARTITIONED BY (generation int); INSERT INTO t PARTITION (generation=0) VALUES (1)")
			for n := 2; n <= spread; n++ {
				w.writeFile(fmt.Sprintf("t/generation=0/%d.txt", n), fmt.Sprintln(n))
			}
		},
		func(generation int) string {
			return fmt.Sprintf("LOAD DATA INPATH '/user/hive/warehouse/t/generation=%d/*' INTO TABLE t PARTITION (generation=%d);\n", generation-1, generation)
		},
	},
}

// generationOf fails unless a result of readGenerations is one whole generation.
func (w warehouse) generationOf(result string) (generation int) {
	w.Helper()
	if _, err := fmt.Sscan(result, &generation); err != nil || result != wholeGeneration(generation) {
		w.Fatalf("the table holds part of a write; its generations, counts and sums are:\n%s", result)
	}
	return generation
}
