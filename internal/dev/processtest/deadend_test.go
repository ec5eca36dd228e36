package processtest

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func (w warehouse) want(script, want string) {
	w.Helper()
	if got := w.run(script); got != want {
		w.Errorf("%s: got %q, want %q", script, got, want)
	}
}

func (w warehouse) wantFailure(script, want string) {
	w.Helper()
	if _, err := w.try(script); err == nil || !strings.Contains(err.Error(), want) {
		w.Errorf("%s: %v, want %q", script, err, want)
	}
}

func TestDamageStaysWithItsTable(t *testing.T) {
	t.Parallel()
	for _, text := range []string{"", `{"version": 1, "na`, `{"version": 1}`, `{"version": 1, "database": "d", "name": "good", "kind": "managed"}`} {
		w := newWarehouse(t)
		w.run("CREATE DATABASE d; USE d; CREATE TABLE bad AS SELECT 1 n; CREATE TABLE worse AS SELECT 2 n; CREATE TABLE good AS SELECT 3 n")
		w.writeFile(".gulisql/tables/d/bad.json", text)
		w.writeFile(".gulisql/tables/d/worse.json", text)
		w.wantFailure("SELECT * FROM d.bad", "DROP TABLE d.bad")
		w.want("USE d; SHOW TABLES; DROP TABLE bad; SELECT * FROM good; TRUNCATE TABLE good; DROP TABLE good; SHOW TABLES", "bad\ngood\nworse\n3\nworse\n")
		w.wantFailure("DROP DATABASE d", "CASCADE")
		w.want("DROP DATABASE d CASCADE; CREATE DATABASE d; USE d; CREATE TABLE bad (n int); CREATE TABLE worse (n int); SELECT * FROM bad, worse", "1\t2\n")
	}
}

func TestADamagedDatabaseCanBeDropped(t *testing.T) {
	t.Parallel()
	w := newWarehouse(t)
	w.run("CREATE DATABASE d; CREATE TABLE d.t AS SELECT 1 n; CREATE TABLE other (n int)")
	w.writeFile(".gulisql/databases/d.json", "{")
	w.wantFailure("SELECT * FROM d.t", "DROP DATABASE d CASCADE")
	w.want("DROP TABLE other; DROP DATABASE d CASCADE; SHOW DATABASES; CREATE DATABASE d; CREATE TABLE d.t (n int); SELECT * FROM d.t", "default\n1\n")
}

func TestAFolderThatADamagedTableNamesIsKept(t *testing.T) {
	t.Parallel()
	w := newWarehouse(t)
	w.run("CREATE TABLE owner AS SELECT 1 n")
	w.writeFile(".gulisql/tables/default/guest.json", `{"version": 1, "location": "/user/hive/warehouse/owner", "crea`)
	w.want("DROP TABLE owner; CREATE TABLE owner (n int); SELECT * FROM owner", "1\n")
}

func TestTemporaryTablesWorkOnAReadOnlyWarehouse(t *testing.T) {
	t.Parallel()
	w := newWarehouse(t)
	w.run("CREATE TABLE t AS SELECT 1 n")
	metadata := filepath.Join(w.dir, ".gulisql")
	w.check(os.Chmod(metadata, 0o555))
	t.Cleanup(func() { w.check(os.Chmod(metadata, 0o755)) })
	if os.Mkdir(filepath.Join(metadata, "probe"), 0o777) == nil {
		t.Skip("this user writes in spite of a folder's mode")
	}
	w.want("CREATE TEMPORARY TABLE s AS SELECT * FROM t; INSERT INTO s VALUES (2); SELECT sum(n) FROM s; DROP TABLE s", "3\n")
	for _, script := range []string{"INSERT INTO t VALUES (2)", "DROP TABLE t", "CREATE VIEW v AS SELECT 1"} {
		w.wantFailure(script, "cannot write to the warehouse")
	}
}
