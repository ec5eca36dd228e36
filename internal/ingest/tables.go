package ingest

import (
	"fmt"
	"slices"
	"strings"

	"github.com/gulisql/gulisql/catalog"
)

const parquetFormat = "parquet"

// checkSameTable refuses a table that only shares its name with ours.
func checkSameTable(existing, ours *catalog.Table) error {
	if existing.Kind == catalog.View {
		return fmt.Errorf("%s is a view, and is left as it is: choose another name with --table", nameOf(existing))
	}
	if has, want := columnNames(existing), columnNames(ours); !strings.EqualFold(has, want) {
		return fmt.Errorf("table %s has the columns %s, not %s, and is left as it is: choose another name with --table",
			nameOf(existing), printable(has), want)
	}
	return nil
}

func columnNames(t *catalog.Table) string {
	list := func(columns []catalog.Column) string {
		names := make([]string, len(columns))
		for i, c := range columns {
			names[i] = c.Name
		}
		return "(" + strings.Join(names, ", ") + ")"
	}
	if len(t.PartitionKeys) > 0 {
		return list(t.Columns) + " partitioned by " + list(t.PartitionKeys)
	}
	return list(t.Columns)
}

// checkTakesOurFiles refuses a table that has our column names, but into which
// the rows would have to be converted.
func checkTakesOurFiles(existing, ours *catalog.Table, appending bool) error {
	problem := difference(slices.Concat(existing.Columns, existing.PartitionKeys), existing.Storage, slices.Concat(ours.Columns, ours.PartitionKeys))
	for _, p := range existing.Partitions {
		if appending && problem == "" && difference(p.Columns, p.Storage, ours.Columns) != "" {
			problem = fmt.Sprintf("has a partition %q with other columns or another format", p.Values)
		}
	}
	if problem == "" {
		return nil
	}
	return fmt.Errorf("table %s %s, and is left as it is: load another table with --table, then INSERT from that one", nameOf(existing), problem)
}

func difference(columns []catalog.Column, storage catalog.Storage, ours []catalog.Column) string {
	switch {
	case storage.Format != parquetFormat:
		return "is not stored as Parquet"
	case storage.BucketCount > 0:
		return "is bucketed"
	case len(columns) != len(ours):
		return "has other columns"
	}
	for i, c := range columns {
		if !strings.EqualFold(c.Name, ours[i].Name) || c.Type != ours[i].Type {
			return fmt.Sprintf("has the column %s %s where etl writes %s", printable(c.Name), printable(c.Type), ours[i].Type)
		}
	}
	return ""
}

func nameOf(t *catalog.Table) string {
	if t.Database == catalog.DefaultDatabase {
		return t.Name
	}
	return t.Database + "." + t.Name
}
