package catalog_test

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"
	"time"

	"github.com/gulisql/gulisql/catalog"
)

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func get[T any](value T, err error) func(testing.TB) T {
	return func(t testing.TB) T {
		t.Helper()
		must(t, err)
		return value
	}
}

func equal[T any](t *testing.T, got, want T) {
	t.Helper()
	if !reflect.DeepEqual(got, want) {
		t.Fatalf("got  %+v\nwant %+v", got, want)
	}
}

func refused(t *testing.T, err error, cause string) {
	t.Helper()
	if err == nil || !strings.Contains(err.Error(), cause) {
		t.Errorf("got %v, want an error about %q", err, cause)
	}
}

func open(t testing.TB, dir string) *catalog.Warehouse { return get(catalog.Open(dir))(t) }

func read(t testing.TB, w *catalog.Warehouse) *catalog.Snapshot {
	s := get(w.Read(t.Context()))(t)
	t.Cleanup(func() { must(t, s.Close()) })
	return s
}

func write(t testing.TB, w *catalog.Warehouse) *catalog.Tx {
	tx := get(w.Write(t.Context()))(t)
	t.Cleanup(func() { must(t, tx.Close()) })
	return tx
}

func put(t testing.TB, w *catalog.Warehouse, table *catalog.Table) {
	t.Helper()
	tx := write(t, w)
	must(t, tx.PutTable(table))
	must(t, tx.Commit(t.Context()))
}

func names(t *testing.T, path ...string) []string {
	t.Helper()
	var found []string
	for _, entry := range get(os.ReadDir(filepath.Join(path...)))(t) {
		found = append(found, entry.Name())
	}
	return found
}

func partitioned(n int) *catalog.Table {
	table := &catalog.Table{
		Name:          "t",
		Columns:       []catalog.Column{{Name: "a", Type: "array<string>"}},
		PartitionKeys: []catalog.Column{{Name: "p", Type: "string"}},
	}
	for i := range n {
		table.Partitions = append(table.Partitions, catalog.Partition{Values: []string{fmt.Sprint(i)}})
	}
	return table
}

func TestMissingWarehouseIsEmptyAndStaysMissing(t *testing.T) {
	parent := t.TempDir()
	w := open(t, filepath.Join(parent, "warehouse"))
	s := read(t, w)
	equal(t, get(s.Databases())(t), []string{"default"})
	equal(t, names(t, parent), nil)

	put(t, w, partitioned(1))
	equal(t, get(s.Tables("default"))(t), nil)
	_, err := s.Table("default", "T")
	notFound, _ := errors.AsType[*catalog.TableNotFoundError](err)
	equal(t, notFound, &catalog.TableNotFoundError{Database: "default", Name: "t"})
	_, err = s.Table("Nope", "t")
	noDatabase, _ := errors.AsType[*catalog.DatabaseNotFoundError](err)
	equal(t, noDatabase, &catalog.DatabaseNotFoundError{Name: "nope"})
}

func TestTableSurvivesInAMovedWarehouse(t *testing.T) {
	columns := []catalog.Column{{Name: "名", Type: "map<string,int>", Comment: `\ufffd �`, NotNull: true, Default: "1"}}
	storage := catalog.Storage{
		Format: "textfile", SerDe: "S", SerDeProperties: map[string]string{"field.delim": "\x01"}, InputFormat: "I", OutputFormat: "O",
		BucketColumns: []string{"名"}, SortColumns: []catalog.SortColumn{{Name: "名", Descending: true}}, BucketCount: 4,
	}
	table := &catalog.Table{
		Database: "shop", Name: "sales", Kind: catalog.External, Comment: "c", Columns: columns, Storage: storage,
		PartitionKeys: []catalog.Column{{Name: "p", Type: "string"}}, Properties: map[string]string{"k": "v"},
		Created: time.Unix(1e9, 0).UTC(),
		Partitions: []catalog.Partition{
			{Values: []string{"__HIVE_DEFAULT_PARTITION__"}, Columns: columns, Storage: storage},
			{Values: []string{"b"}, Location: "hdfs://nn:8020/data/b", Columns: columns, Storage: catalog.Storage{Format: "orc"}},
			{Values: []string{"优酷/1"}, Columns: columns, Storage: storage},
		},
	}
	w := open(t, filepath.Join(t.TempDir(), "old"))
	tx := write(t, w)
	must(t, tx.PutDatabase(&catalog.Database{Name: "Shop", Comment: "店"}))
	must(t, tx.PutTable(table))
	must(t, tx.Commit(t.Context()))
	moved := filepath.Join(t.TempDir(), "new")
	must(t, os.Rename(w.Dir(), moved))

	s := read(t, open(t, moved))
	equal(t, get(s.Table("SHOP", "Sales"))(t), table)
	equal(t, get(s.Database("shop"))(t), &catalog.Database{Name: "shop", Comment: "店"})
	equal(t, get(s.Folder(table, &table.Partitions[1]))(t), filepath.Join(moved, ".hdfs", "data", "b"))
	equal(t, names(t, moved, "shop.db", "sales"), []string{"p=__HIVE_DEFAULT_PARTITION__", "p=优酷%2F1"})
	equal(t, strings.Count(string(get(os.ReadFile(filepath.Join(moved, ".gulisql/tables/shop/sales.json")))(t)), `"columns"`), 3)
}

func TestOddNamesGetFoldersOfTheirOwn(t *testing.T) {
	odd := []string{"%2e", ".", "..", "../x", ".gulisql", "a b", "a/b", `a\b`, "con", "x.db", "x.json", "视频"}
	w := open(t, t.TempDir())
	tx := write(t, w)
	must(t, tx.PutDatabase(&catalog.Database{Name: "x"}))
	for _, name := range odd {
		must(t, tx.PutTable(&catalog.Table{Name: name}))
	}
	must(t, tx.Commit(t.Context()))
	equal(t, get(read(t, w).Tables("default"))(t), odd)
	equal(t, len(names(t, w.Dir())), len(odd)+2)
}

func TestFilesAreTheVisibleOnesDirectlyInTheFolder(t *testing.T) {
	w, table := open(t, t.TempDir()), &catalog.Table{Name: "t"}
	equal(t, get(read(t, w).Files(table, nil))(t), nil)
	folder := filepath.Join(w.Dir(), "t")
	must(t, os.MkdirAll(filepath.Join(folder, "sub"), 0o777))
	for _, name := range []string{"b", "a", "_SUCCESS", ".a.crc", "sub/c"} {
		must(t, os.WriteFile(filepath.Join(folder, name), nil, 0o666))
	}
	equal(t, get(read(t, w).Files(table, nil))(t), []string{filepath.Join(folder, "a"), filepath.Join(folder, "b")})
}

func TestRenameShowsInsideTheTransactionFirst(t *testing.T) {
	w := counterWarehouse(t)
	tx := write(t, w)
	table := get(tx.Table("default", "t"))(t)
	old := get(tx.Folder(table, nil))(t)
	table.Name = "u"
	must(t, tx.DropTable("default", "t"))
	must(t, tx.PutTable(table))
	must(t, tx.Move(old, get(tx.Folder(table, nil))(t)))
	equal(t, get(tx.Tables("default"))(t), []string{"u"})

	s := read(t, w)
	equal(t, get(s.Tables("default"))(t), []string{"t"})
	must(t, s.Close())
	must(t, tx.Commit(t.Context()))
	s = read(t, w)
	equal(t, get(s.Tables("default"))(t), []string{"u"})
	equal(t, get(s.Files(table, &table.Partitions[3]))(t), []string{filepath.Join(w.Dir(), "u", "p=3", "data")})
	equal(t, names(t, w.Dir()), []string{".gulisql", "u"})
}

func TestCloseWithoutCommitChangesNothing(t *testing.T) {
	w := counterWarehouse(t)
	tx := write(t, w)
	must(t, tx.DropTable("default", "t"))
	must(t, tx.Remove(filepath.Join(w.Dir(), "t")))
	must(t, tx.Close())
	refused(t, tx.Commit(t.Context()), "closed")
	equal(t, counter(t, w), 1)
}

func TestRefusals(t *testing.T) {
	w := counterWarehouse(t)
	tx := write(t, w)
	withValues := func(values ...string) *catalog.Table {
		table := partitioned(1)
		table.Partitions = append(table.Partitions, catalog.Partition{Values: values})
		return table
	}
	refused(t, tx.PutTable(withValues("0")), "p=0 twice")
	refused(t, tx.PutTable(withValues("a", "b")), "does not fit")
	refused(t, tx.PutTable(withValues("\xff")), "not UTF-8")
	refused(t, tx.PutTable(&catalog.Table{}), "empty")
	refused(t, tx.PutTable(&catalog.Table{Name: strings.Repeat("视", 90)}), "too long")
	refused(t, tx.PutTable(&catalog.Table{Name: "x", Database: "nope"}), "database nope does not exist")
	refused(t, tx.PutTable(&catalog.Table{Name: "x", Location: "/user/hive/warehouse/.gulisql"}), "reserved")
	refused(t, tx.DropTable("default", "x"), "does not exist")
	refused(t, tx.DropDatabase("default"), "cannot be dropped")
	refused(t, tx.Remove(filepath.Join(w.Dir(), ".gulisql", "tables")), "metadata")
	refused(t, tx.Remove(w.Dir()), "own files")

	must(t, tx.PutDatabase(&catalog.Database{Name: "d"}))
	must(t, tx.PutTable(&catalog.Table{Database: "d", Name: "v", Kind: catalog.View}))
	refused(t, tx.DropDatabase("d"), "not empty")
	must(t, tx.PutTable(&catalog.Table{Database: "d", Name: "x"}))
	refused(t, tx.PutDatabase(&catalog.Database{Name: "d", Location: "/d"}), "while it has tables")
	must(t, tx.DropTable("d", "x"))
	must(t, tx.DropTable("d", "v"))
	must(t, tx.DropDatabase("d"))
	must(t, tx.Commit(t.Context()))
	equal(t, names(t, w.Dir()), []string{".gulisql", "t"})
}

func TestUnreadableMetadataIsNamed(t *testing.T) {
	w := counterWarehouse(t)
	meta := filepath.Join(w.Dir(), ".gulisql")
	must(t, os.WriteFile(filepath.Join(meta, "tables/default/t.json"), nil, 0o666))
	_, err := read(t, w).Table("default", "t")
	refused(t, err, "t.json is damaged")

	must(t, os.WriteFile(filepath.Join(meta, "warehouse.json"), []byte(`{"windowsNames": [], "version": 3}`), 0o666))
	_, err = w.Read(t.Context())
	refused(t, err, "format version 3")
	_, err = w.Write(t.Context())
	refused(t, err, "upgrade")
}

func TestWarehouseKeepsTheSpellingItWasMadeWith(t *testing.T) {
	w := counterWarehouse(t)
	must(t, os.WriteFile(filepath.Join(w.Dir(), ".gulisql/warehouse.json"), []byte(`{"version": 1, "windowsNames": true}`), 0o666))
	folder := get(read(t, w).Folder(partitioned(0), &catalog.Partition{Values: []string{"a b"}}))(t)
	equal(t, filepath.Base(folder), "p=a%20b")
}

func BenchmarkLoadTable(b *testing.B) {
	for _, n := range []int{1, 5000} {
		b.Run(fmt.Sprintf("partitions=%d", n), func(b *testing.B) {
			w := open(b, b.TempDir())
			put(b, w, partitioned(n))
			for b.Loop() {
				s := get(w.Read(b.Context()))(b)
				get(s.Table("default", "t"))(b)
				must(b, s.Close())
			}
		})
	}
}
