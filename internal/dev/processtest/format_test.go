package processtest

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

// copyOfVersion copies the warehouse that testdata/warehouse-vN.hql made. It is never made again:
// it stands for the warehouses that users have.
func copyOfVersion(t *testing.T, version int) warehouse {
	w := newWarehouse(t)
	w.check(os.CopyFS(w.dir, os.DirFS(fmt.Sprint("../../../testdata/warehouse-v", version))))
	return w
}

func TestAWarehouseOfVersion1OpensWhole(t *testing.T) {
	t.Parallel()
	w := copyOfVersion(t, 1)
	for query, want := range map[string]string{
		"SELECT * FROM notes ORDER BY id":                  "1|[\"a\",\"b\"]|{\"k\":1}\n2|NULL|NULL\n",
		"SELECT * FROM plays ORDER BY views":               "琅琊榜|5|youku\nb|6|a/b\nc|7|__HIVE_DEFAULT_PARTITION__\n",
		"SELECT views FROM plays WHERE site = 'a/b'":       "6\n",
		"SELECT * FROM visits ORDER BY hits":               "home|3\ncart|4\n",
		"SELECT * FROM shop.sales":                         "12.50|2020-02-29|{\"name\":\"ann\",\"vip\":true}\n",
		"SELECT * FROM shop.buyers":                        "ann|12.50\n",
		"SHOW DATABASES; SHOW TABLES; SHOW TABLES IN shop": "default\nshop\nnotes\nplays\nvisits\nbuyers\nsales\n",
	} {
		if got := strings.ReplaceAll(w.run(query), "\t", "|"); got != want {
			t.Errorf("%s: got %q, want %q", query, got, want)
		}
	}
	if got := w.run("INSERT INTO plays VALUES ('d', 8, 'a/b'); SELECT sum(views) FROM plays WHERE site = 'a/b'"); got != "14\n" {
		t.Errorf("after an insert the sum is %q", got)
	}
}

func TestAnORCTableOfVersion1TakesRealORCBesideItsParquet(t *testing.T) {
	t.Parallel()
	w := copyOfVersion(t, 1)
	const rewrite, prices = "INSERT OVERWRITE TABLE `shop`.`sales` SELECT * FROM `shop`.`sales`", "SELECT price, buyer.name FROM shop.sales ORDER BY price"
	w.want("INSERT INTO shop.sales SELECT 1, day, buyer FROM shop.sales;"+prices, "1.00\tann\n12.50\tann\n")
	ddl := func() string {
		printed, _ := w.command("ddl", "hdfs:///copy").CombinedOutput()
		return string(printed)
	}
	if printed := ddl(); strings.Contains(printed, "STORED AS ORC") || !strings.Contains(printed, rewrite) {
		t.Errorf("before the rewrite:\n%s", printed)
	}
	if w.want(rewrite+";"+prices, "1.00\tann\n12.50\tann\n"); !strings.Contains(ddl(), "STORED AS ORC") {
		t.Errorf("after it:\n%s", ddl())
	}
}

func TestAWarehouseOfVersion2OpensWhole(t *testing.T) {
	t.Parallel()
	w := copyOfVersion(t, 2)
	w.want("SELECT * FROM shop.prices; UPDATE shop.prices SET price = 6; SELECT * FROM shop.total; ALTER MATERIALIZED VIEW shop.total REBUILD; "+
		"SELECT * FROM shop.total; SHOW FUNCTIONS LIKE 'shop*'", "5\t{\"itemName\":\"tea\"}\n5\n6\nshop.twice\n")
	if _, err := w.try("UPDATE shop.prices SET price = 0"); err == nil {
		t.Error("the CHECK is lost")
	}
	w.want("INSERT INTO shop.plays VALUES (7, 'youku'); SELECT * FROM notes; SELECT * FROM shop.plays ORDER BY views",
		"1\n2\n5\tyouku\n6\ta/b\n7\tyouku\n")
}

func TestOnlyAWriteRaisesTheVersion(t *testing.T) {
	t.Parallel()
	w := copyOfVersion(t, 1)
	for _, step := range []struct {
		script  string
		version int
	}{{"CREATE TEMPORARY TABLE s AS SELECT * FROM notes; SELECT * FROM s", 1}, {"INSERT INTO notes (id) VALUES (3)", 2}} {
		w.run(step.script)
		text, err := os.ReadFile(filepath.Join(w.dir, ".gulisql", "warehouse.json"))
		if w.check(err); !strings.Contains(string(text), fmt.Sprint(`"version": `, step.version)) {
			t.Errorf("after %s: %s", step.script, text)
		}
	}
}

// The crash came when an overwrite of notes had moved every source to its slot.
func TestTheJournalOfEachVersionIsReplayed(t *testing.T) {
	t.Parallel()
	for version, own := range map[int]string{1: ".gulisql", 2: ".gulisql/running/4242-ABCDEFGHIJ"} {
		for state, want := range map[string]string{"pending": "1\n2\n", "committed": "9\n", "reverting": "1\n2\n"} {
			w := copyOfVersion(t, version)
			w.writeFile(own+"/staging/X-2/000000_0", "9\n")
			w.check(os.Rename(filepath.Join(w.dir, "notes"), filepath.Join(w.dir, own, "staging/X-1")))
			w.writeFile(own+"/"+state+".json", fmt.Sprintf(`{"version": 1, "moves": [{"from": "notes", "slot": "%[1]s/staging/X-1"},
				{"from": "%[1]s/staging/X-0", "slot": "%[1]s/staging/X-2", "to": "notes"}]}`, own))
			w.want("SELECT id FROM notes ORDER BY id", want)
			w.wantNoLeftovers()
		}
	}
}

func TestANewerVersionIsRefused(t *testing.T) {
	t.Parallel()
	for _, name := range []string{"warehouse.json", "databases/shop.json", "tables/shop/sales.json"} {
		w := copyOfVersion(t, 1)
		file := filepath.Join(w.dir, ".gulisql", name)
		text, err := os.ReadFile(file)
		w.check(err)
		newer := strings.Replace(string(text), `"version": 1`, `"version": 999`, 1)
		w.check(os.WriteFile(file, []byte(newer), 0o666))
		for _, script := range []string{"SELECT * FROM shop.sales", "DROP TABLE shop.sales"} {
			if _, err := w.try(script); err == nil || !strings.Contains(err.Error(), "format version 999") {
				t.Errorf("%s with a newer %s: %v", script, name, err)
			}
		}
		if text, err := os.ReadFile(file); err != nil || string(text) != newer {
			t.Errorf("%s was changed: %v", name, err)
		}
	}
}
