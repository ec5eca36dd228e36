package ingest

import (
	"fmt"
	"slices"
	"strings"

	"github.com/gulisql/gulisql/catalog"
	"github.com/gulisql/gulisql/internal/storage"
)

const parquetFormat = "parquet"

// checkSameTable refuses a table that only shares its name with ours.
func checkSameTable(existing, ours *catalog.Table) error {
	if existing.Kind == catalog.View {
		return fmt.Errorf("%s is a view, and is left as it is: choose another name with --table", nameOf(existing))
	}
	if has, want := columnNames(existing), columnNames(ours); !sameNames(existing, ours) {
		return fmt.Errorf("table %s has the columns %s, not %s, and is left as it is: choose another name with --table",
			nameOf(existing), printable(has), want)
	}
	return nil
}

// sameNames lets the columns, but not the partition keys, stand in another order.
func sameNames(a, b *catalog.Table) bool {
	sorted := func(t *catalog.Table) []string { return slices.Sorted(slices.Values(storage.Names(t.Columns))) }
	return slices.Equal(sorted(a), sorted(b)) && slices.Equal(storage.Names(a.PartitionKeys), storage.Names(b.PartitionKeys))
}

func columnNames(t *catalog.Table) string {
	list := func(columns []catalog.Column) string { return "(" + strings.Join(storage.Names(columns), ", ") + ")" }
	if len(t.PartitionKeys) > 0 {
		return list(t.Columns) + " partitioned by " + list(t.PartitionKeys)
	}
	return list(t.Columns)
}

// takesOurFiles reports whether the cleaned files can be moved into a table as they are.
func takesOurFiles(existing, ours *catalog.Table, appending bool) bool {
	fits := func(columns []catalog.Column, stored catalog.Storage) bool {
		return stored.Format == parquetFormat && stored.BucketCount == 0 && sameColumns(columns, ours.Columns)
	}
	differs := func(p catalog.Partition) bool { return !fits(p.Columns, p.Storage) }
	return fits(existing.Columns, existing.Storage) && sameColumns(existing.PartitionKeys, ours.PartitionKeys) &&
		(!appending || !slices.ContainsFunc(existing.Partitions, differs))
}

func sameColumns(a, b []catalog.Column) bool {
	return slices.EqualFunc(a, b, func(x, y catalog.Column) bool { return x.Name == y.Name && x.Type == y.Type })
}

func nameOf(t *catalog.Table) string {
	if t.Database == catalog.DefaultDatabase {
		return t.Name
	}
	return t.Database + "." + t.Name
}
