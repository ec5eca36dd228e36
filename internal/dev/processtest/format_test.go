package processtest

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

// copyOfVersion1 copies the warehouse that testdata/warehouse-v1.hql made. It is never made again:
// it stands for the warehouses that users have.
func copyOfVersion1(t *testing.T) warehouse {
	w := newWarehouse(t)
	w.check(os.CopyFS(w.dir, os.DirFS("../../../testdata/warehouse-v1")))
	return w
}

func TestAWarehouseOfVersion1OpensWhole(t *testing.T) {
	t.Parallel()
	w := copyOfVersion1(t)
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

func TestANewerVersionIsRefused(t *testing.T) {
	t.Parallel()
	for _, name := range []string{"warehouse.json", "databases/shop.json", "tables/shop/sales.json"} {
		w := copyOfVersion1(t)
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
