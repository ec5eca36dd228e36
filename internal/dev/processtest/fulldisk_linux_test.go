package processtest

import (
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
)

func TestRemovingWorksOnAFullDisk(t *testing.T) {
	t.Parallel()
	disk := t.TempDir()
	if err := syscall.Mount("tmpfs", disk, "tmpfs", 0, "size=1m"); err != nil {
		t.Skip("cannot mount a small disk:", err)
	}
	w := warehouse{t, filepath.Join(disk, "warehouse")}
	t.Cleanup(func() { w.check(syscall.Unmount(disk, syscall.MNT_DETACH)) })
	fill := func() {
		filler, err := os.CreateTemp(disk, "")
		w.check(err)
		_, _ = filler.Write(make([]byte, 1<<20))
		w.check(filler.Close())
	}
	w.run("CREATE TABLE a AS SELECT 1 n; CREATE TABLE b AS SELECT 1 n; CREATE TABLE c AS SELECT 1 n; CREATE DATABASE d; CREATE TABLE d.t AS SELECT 1 n;" +
		"CREATE TABLE p (n int) PARTITIONED BY (k int); INSERT INTO p VALUES (1, 1), (2, 2); dfs -touchz /x /y")
	for _, removal := range []string{"DROP TABLE a", "TRUNCATE TABLE b", "ALTER TABLE p DROP PARTITION (k=1)", "DROP DATABASE d CASCADE", "dfs -rm /x /y"} {
		fill()
		w.wantFailure("INSERT INTO c VALUES (2)", "the disk is full")
		w.wantFailure("CREATE TABLE e (n int)", "the disk is full")
		w.run(removal)
	}
	w.check(os.Remove(filepath.Join(w.dir, ".gulisql", "reserve")))
	fill()
	etl := w.command("etl", "users", "-")
	etl.Stdin = strings.NewReader("ann\t1\t2\n")
	if output, _ := etl.CombinedOutput(); !strings.Contains(string(output), "the disk is full") {
		t.Errorf("etl says %s", output)
	}
	w.run("dfs -rm -r /user/hive/warehouse/c")
	w.want("SHOW TABLES; SHOW DATABASES; SELECT * FROM b; SELECT * FROM c; SELECT * FROM p", "b\nc\np\ndefault\n2\t2\n")
}
