package ingest

import (
	"context"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/apache/arrow-go/v18/arrow"
	"github.com/apache/arrow-go/v18/arrow/memory"
	"github.com/apache/arrow-go/v18/parquet/pqarrow"

	"github.com/gulisql/gulisql/catalog"
	"github.com/gulisql/gulisql/internal/engine"
	"github.com/gulisql/gulisql/internal/guli/logtable"
	"github.com/gulisql/gulisql/internal/hive/settings"
)

func must[T any](v T, err error) T {
	check(err)
	return v
}

func check(err error) {
	if err != nil {
		panic(err)
	}
}

// run does a job on the given standard input, and returns its summary.
func run(ctx context.Context, j Job, input string) (string, error) {
	var stderr strings.Builder
	j.Paths, j.Stdin, j.Stderr = []string{"-"}, strings.NewReader(input), &stderr
	err := Run(ctx, j)
	return stderr.String(), err
}

func newSession(t *testing.T, dir string) *engine.Session {
	e := must(engine.Open(dir))
	t.Cleanup(e.Close)
	return must(e.NewSession(engine.Options{Settings: must(settings.New(nil, nil)), Stderr: io.Discard}))
}

func newJob(t *testing.T, kind string) Job {
	return Job{Kind: kind, Local: newSession(t, t.TempDir())}
}

var hiveTypes = map[arrow.Type]string{
	arrow.STRING: "string", arrow.INT32: "int", arrow.INT64: "bigint", arrow.FLOAT64: "double", arrow.LIST: "array<string>",
}

// wantColumn compares one column of a table, each value after its site if it has
// one. It also checks that the files have the columns that the catalog promises.
func wantColumn(t *testing.T, j Job, table string, column int, want ...string) {
	t.Helper()
	snapshot := must(j.warehouse().Read(t.Context()))
	defer func() { _ = snapshot.Close() }()
	j.Table = table
	described := must(snapshot.Table(j.target()))
	var got []string
	read := func(p *catalog.Partition, prefix string) {
		for _, path := range must(snapshot.Files(described, p)) {
			data := strings.NewReader(string(must(os.ReadFile(path))))
			rows := must(pqarrow.ReadTable(t.Context(), data, nil, pqarrow.ArrowReadProperties{}, memory.DefaultAllocator))
			if !slices.EqualFunc(rows.Schema().Fields(), described.Columns, func(f arrow.Field, c catalog.Column) bool {
				return f.Name == c.Name && hiveTypes[f.Type.ID()] == c.Type
			}) {
				t.Errorf("the file has %v, the table %v", rows.Schema(), described.Columns)
			}
			for _, values := range rows.Column(column).Data().Chunks() {
				for i := range values.Len() {
					got = append(got, prefix+values.ValueStr(i))
				}
			}
		}
	}
	read(nil, "")
	for _, p := range described.Partitions {
		read(&p, p.Values[0]+":")
	}
	if !slices.Equal(got, want) {
		t.Errorf("%s holds %q, want %q", table, got, want)
	}
}

func change(t *testing.T, j Job, do func(*catalog.Tx) error) {
	t.Helper()
	tx := must(j.warehouse().Write(t.Context()))
	check(do(tx))
	check(tx.Commit(t.Context()))
}

func TestReplaceAndAppend(t *testing.T) {
	j := newJob(t, "users")
	summary := must(run(t.Context(), j, "a\t1\t2\nshort\nb\tx\t2\nshorter\n"))
	want := `Read -
Pass 1, now the rows of table gulivideo_user
Fail 3, kept; to read them: select * from gulivideo_user_rejects
     2  too few fields
     1  videos is not a number
`
	if summary != want {
		t.Errorf("summary:\n%s\nwant:\n%s", summary, want)
	}

	j.Append = true
	must(run(t.Context(), j, "late\nc\t1\t2\n"))
	wantColumn(t, j, "gulivideo_user", 0, "a", "c")
	wantColumn(t, j, "gulivideo_user_rejects", 3, "short", "b\tx\t2", "shorter", "late")

	j.Append = false
	must(run(t.Context(), j, "d\t1\t2\n"))
	wantColumn(t, j, "gulivideo_user", 0, "d")
	wantColumn(t, j, "gulivideo_user_rejects", 3)
}

func TestSitesArePartitions(t *testing.T) {
	j := newJob(t, "tvplay")
	must(run(t.Context(), j, "甲 1 0 0 0 0 0\n乙 2 0 0 0 0 0\n"))
	j.Append = true
	must(run(t.Context(), j, "丙 1 0 0 0 0 0\n丁 3 0 0 0 0 0\n"))
	wantColumn(t, j, "tvplay", 0, "souhu:乙", "tudou:丁", "youku:甲", "youku:丙")

	j.Append = false
	must(run(t.Context(), j, "戊 2 0 0 0 0 0\n己 5 0 0 0 0 0\n"))
	wantColumn(t, j, "tvplay", 0, "souhu:戊", "xunlei:己")
	if _, err := os.Stat(filepath.Join(j.warehouse().Dir(), "tvplay", "site=youku")); err == nil {
		t.Error("the folder of a site with no rows is still there")
	}
}

func TestTableInADatabase(t *testing.T) {
	j := newJob(t, "videos")
	j.Table = "Guli.Clips"
	const line = "v\tu\t1\tC\t2\t3\t4\t5\t6\tr\n"
	if _, err := run(t.Context(), j, line); err == nil || !strings.Contains(err.Error(), "guli") {
		t.Errorf("with no such database: error %v", err)
	}
	change(t, j, func(tx *catalog.Tx) error { return tx.PutDatabase(&catalog.Database{Name: "guli"}) })
	must(run(t.Context(), j, line))
	j.Table, j.Database = "", "guli"
	must(run(t.Context(), j, line+"bad\n"))
	wantColumn(t, j, "guli.clips", 0, "v")
	wantColumn(t, j, "guli.gulivideo_rejects", 1, "2")
}

func TestOtherTablesAreLeftAlone(t *testing.T) {
	parquet, ours := catalog.Storage{Format: "parquet"}, logtable.ByKind["users"].Columns
	for want, table := range map[string]catalog.Table{
		"has the columns (id)": {Name: "t", Columns: logtable.Columns("id int"), Storage: parquet},
		"t_rejects has the":    {Name: "t_rejects", Columns: logtable.Columns("id int"), Storage: parquet},
		"partitioned by (day)": {Name: "t", Columns: ours, PartitionKeys: logtable.Columns("day int"), Storage: parquet},
		"is a view":            {Name: "t", Columns: ours, Kind: catalog.View},
		"is external":          {Name: "t", Columns: ours, Kind: catalog.External, Storage: parquet},
	} {
		j := newJob(t, "users")
		j.Table = "t"
		change(t, j, func(tx *catalog.Tx) error { return tx.PutTable(&table) })
		if _, err := run(t.Context(), j, "a\t1\t2\n"); err == nil || !strings.Contains(err.Error(), want) || !strings.Contains(err.Error(), "--table") {
			t.Errorf("error %v, want %q and --table", err, want)
		}
	}
}

func TestFilesOfNoTableAreLeftAlone(t *testing.T) {
	j := newJob(t, "users")
	mine := filepath.Join(j.warehouse().Dir(), "gulivideo_user", "mine.txt")
	check(os.Mkdir(filepath.Dir(mine), 0o777))
	check(os.WriteFile(mine, []byte("mine"), 0o666))
	if _, err := run(t.Context(), j, "a\t1\t2\n"); err == nil || string(must(os.ReadFile(mine))) != "mine" {
		t.Errorf("error %v", err)
	}
}

func TestAFailedRunLeavesTheOldRows(t *testing.T) {
	j := newJob(t, "users")
	must(run(t.Context(), j, "old\t1\t2\nold reject\n"))
	cancelled, cancel := context.WithCancel(t.Context())
	cancel()
	_, nothingPassed := run(t.Context(), j, "bad\n")
	_, interrupted := run(cancelled, j, "new\t1\t2\n")
	j.Strict = true
	_, strict := run(t.Context(), j, "new\t1\t2\nbad\n")
	if nothingPassed == nil || interrupted == nil || strict == nil {
		t.Errorf("errors: %v; %v; %v", nothingPassed, interrupted, strict)
	}
	wantColumn(t, j, "gulivideo_user", 0, "old")
	wantColumn(t, j, "gulivideo_user_rejects", 3, "old reject")
}

func TestAKilledRunLeavesTheOldRows(t *testing.T) {
	const variable = "INGEST_TEST_WAREHOUSE"
	if dir := os.Getenv(variable); dir != "" {
		check(Run(t.Context(), Job{Kind: "users", Local: newSession(t, dir), Paths: []string{"-"}, Stdin: os.Stdin}))
		return
	}
	j := newJob(t, "users")
	must(run(t.Context(), j, "old\t1\t2\n"))

	// With one core, a chunk is read only when the last one's file is written.
	child := exec.Command(must(os.Executable()), "-test.run=^"+t.Name()+"$")
	child.Env = append(os.Environ(), variable+"="+j.warehouse().Dir(), "GOMAXPROCS=1")
	stdin := must(child.StdinPipe())
	check(child.Start())
	must(io.WriteString(stdin, strings.Repeat(strings.Repeat("n", 1019)+"\t1\t2\n", 20<<10)))
	wantColumn(t, j, "gulivideo_user", 0, "old")
	check(child.Process.Kill())
	_ = child.Wait()

	wantColumn(t, j, "gulivideo_user", 0, "old")
	must(run(t.Context(), j, "next\t1\t2\n"))
	wantColumn(t, j, "gulivideo_user", 0, "next")
}

func TestOutReplacesOnlyItsOwnOutput(t *testing.T) {
	j := Job{Kind: "videos", Out: filepath.Join(t.TempDir(), "out")}
	const line = "v\tu\t 0 \tA & B\t2\t3\t4\t5\t6\tr\ts\r\n"
	if summary := must(run(t.Context(), j, line+"bad\n")); !strings.Contains(summary, filepath.Join(j.Out, "_rejects", "*.parquet")) {
		t.Errorf("the summary does not say where the rejects are:\n%s", summary)
	}
	must(os.Stat(filepath.Join(j.Out, "_rejects", "part-00000.parquet")))

	j.Format = "text"
	must(run(t.Context(), j, line))
	if got, want := string(must(os.ReadFile(filepath.Join(j.Out, "part-m-00000")))), "v\tu\t 0 \tA&B\t2\t3\t4\t5\t6\tr&s\n"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
	if _, err := os.Stat(filepath.Join(j.Out, "part-00000.parquet")); err == nil {
		t.Error("the earlier output is still there")
	}

	check(os.WriteFile(filepath.Join(j.Out, "notes"), nil, 0o666))
	if _, err := run(t.Context(), j, line); err == nil {
		t.Error("a folder with another file was replaced")
	}
}

func TestSummaryNamesSkippedFilesAndTheBarIsCleared(t *testing.T) {
	t.Chdir(t.TempDir())
	check(os.WriteFile("log.txt", []byte("a crawl"), 0o666))
	var stderr strings.Builder
	j := newJob(t, "users")
	j.Paths, j.Stdin, j.Stderr, j.ShowProgress = []string{"-", "log.txt"}, strings.NewReader("a\t1\t2\n"), &stderr, true
	check(Run(t.Context(), j))
	if got := stderr.String(); !strings.Contains(got, "Cleaning users") || !strings.Contains(got, "\rRead -\nSkipped log.txt") {
		t.Errorf("stderr: %q", got)
	}
}

func TestWrongCalls(t *testing.T) {
	for want, j := range map[string]Job{
		"unknown kind":   {Kind: "video"},
		"unknown format": {Kind: "users", Out: "o", Format: "csv"},
		"needs --out":    {Kind: "users", Format: "text"},
		"cannot go with": {Kind: "users", Out: "o", Append: true},
		"is not NAME":    {Kind: "users", Table: "../t"},
	} {
		j.Paths = []string{"-"}
		if err := j.Check(); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("error %v, want %q", err, want)
		}
	}
}
