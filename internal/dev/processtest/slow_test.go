package processtest

import (
	"bufio"
	"fmt"
	"io"
	"os"
	"os/exec"
	"strings"
	"testing"

	"github.com/gulisql/gulisql/catalog"
)

// process is a run that goes only as fast as the test feeds and reads it.
type process struct {
	warehouse
	*exec.Cmd
	in          io.WriteCloser
	out, errors *bufio.Reader
}

func (w warehouse) start(args ...string) process {
	command := w.command(args...)
	in, err := command.StdinPipe()
	w.check(err)
	out, err := command.StdoutPipe()
	w.check(err)
	errors, err := command.StderrPipe()
	w.check(err)
	w.check(command.Start())
	w.Cleanup(func() { _ = command.Wait() })
	return process{w, command, in, bufio.NewReader(out), bufio.NewReader(errors)}
}

func (p process) line(from *bufio.Reader) string {
	p.Helper()
	line, err := from.ReadString('\n')
	p.check(err)
	return line
}

// finish gives the rest of the output.
func (p process) finish() string {
	p.Helper()
	p.check(p.in.Close())
	rest, err := io.ReadAll(p.out)
	p.check(err)
	said, _ := io.ReadAll(p.errors)
	if err := p.Wait(); err != nil {
		p.Fatalf("%v: %s", err, said)
	}
	return string(rest)
}

func (p process) wantWait(table string, other int, doing string) {
	p.Helper()
	want := fmt.Sprintf("waiting for the table %s, which process %d is %s", table, other, doing)
	if got := p.line(p.errors); !strings.Contains(got, want) {
		p.Errorf("it says %q, want %q", got, want)
	}
}

// bigTable makes the table big, which no pipe can hold, and gives its rows.
func (w warehouse) bigTable() string {
	const files, rowsInAFile = 8, 20_000
	w.run("CREATE TABLE big (id int)")
	var all strings.Builder
	for file := range files {
		start := all.Len()
		for row := range rowsInAFile {
			fmt.Fprintln(&all, file*rowsInAFile+row)
		}
		w.writeFile(fmt.Sprint("big/", file), all.String()[start:])
	}
	return all.String()
}

func TestAConsumerThatDoesNotReadStopsNoWriter(t *testing.T) {
	for _, reading := range []string{"SELECT * FROM big", "dfs -cat /user/hive/warehouse/big/*"} {
		t.Run(reading, func(t *testing.T) {
			t.Parallel()
			w := newWarehouse(t)
			rows := w.bigTable()
			reader := w.start("-e", reading)
			first := reader.line(reader.out)
			w.want("INSERT OVERWRITE TABLE big VALUES (-1); SELECT * FROM big; DROP TABLE big", "-1\n")
			if got := first + reader.finish(); got != rows {
				t.Errorf("the reader got %d bytes that are not the %d of its snapshot", len(got), len(rows))
			}
		})
	}
}

func TestALoopCanInsertWhatItReads(t *testing.T) {
	t.Parallel()
	w := newWarehouse(t)
	rows := w.bigTable()
	w.run("CREATE TABLE log (id int)")
	reader, read := w.start("-e", "SELECT id FROM big"), ""
	for _, table := range []string{"log", "log", "big", "log"} {
		id := reader.line(reader.out)
		w.run(fmt.Sprintf("INSERT INTO %s VALUES (%s)", table, id))
		read += id
	}
	if read+reader.finish() != rows {
		t.Error("the reader did not get the rows of its snapshot")
	}
	w.want("SELECT id FROM log ORDER BY id; SELECT count(*) FROM big WHERE id = 2", "0\n1\n3\n2\n")
}

func TestEtlFromASlowPipeStopsNoWriter(t *testing.T) {
	t.Parallel()
	const lines = 50_000 // more than a pipe holds, so etl has begun to read once they are sent
	w := newWarehouse(t)
	etl := w.start("etl", "users", "-", "--table", "u", "--append")
	_, err := io.WriteString(etl.in, strings.Repeat("ann\t1\t2\n", lines))
	w.check(err)
	w.want("CREATE TABLE other AS SELECT 1 n; SELECT * FROM other", "1\n")
	quick := w.start("etl", "users", "-", "--table", "u")
	_, err = io.WriteString(quick.in, "bob\t1\t2\n")
	w.check(err)
	quick.finish()
	w.run("INSERT INTO u SELECT * FROM u")
	etl.finish()
	w.want("SELECT count(*) FROM u", fmt.Sprintln(lines+2))
}

func TestAStatementWaitsOnlyForItsOwnTable(t *testing.T) {
	t.Parallel()
	w := newWarehouse(t)
	w.run("CREATE TABLE a (n int); CREATE TABLE b (n int)")
	opened, err := catalog.Open(w.dir)
	w.check(err)
	stubborn, err := opened.Job().Read(t.Context())
	w.check(err)
	t.Cleanup(func() { w.check(stubborn.Close()) })
	_, err = stubborn.Files(&catalog.Table{Name: "a"}, nil)
	w.check(err)

	first := w.start("-e", "INSERT INTO a VALUES (1)")
	first.wantWait("default.a", os.Getpid(), "reading")
	second := w.start("-e", "INSERT INTO a VALUES (2)")
	second.wantWait("default.a", first.Process.Pid, "writing")
	w.want("SELECT 1; INSERT INTO b VALUES (3); SELECT * FROM b; ALTER TABLE b RENAME TO c; CREATE DATABASE d; DROP DATABASE d; DROP TABLE c; SHOW TABLES",
		"1\n3\na\n")

	w.check(stubborn.Close())
	first.finish()
	second.finish()
	w.want("SELECT * FROM a", "1\n2\n")
}
