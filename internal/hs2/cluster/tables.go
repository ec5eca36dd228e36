package cluster

import (
	"fmt"
	"slices"
	"strings"

	"github.com/gulisql/gulisql/catalog"
	"github.com/gulisql/gulisql/internal/guli/logtable"
	"github.com/gulisql/gulisql/internal/hive/lazy"
	"github.com/gulisql/gulisql/internal/store/table"
)

// A target is a table that a job fills, as it is or as it will be made.
type target struct {
	catalog.Table
	ours              catalog.Table
	exists, appending bool
	source            string // what follows FROM in the query of its new rows
}

// isSparks is true of a table made with USING, which Spark writes without Hive's code.
func (t *target) isSparks() bool { return t.Storage.Format != "" && t.Storage.Format != "hive" }

// skipsLines finds the property in Spark's list, or in Hive's row.
var skipsLines = lazy.Regexp(`(skip\.(?:header|footer)\.line\.count)[= ]+0*([1-9]\d*)`)

// describe reads a table's columns and kind, whether it skips lines, and on Spark its provider and folder.
func (w *work) describe(table string) (t catalog.Table, err error) {
	rows, err := w.ask("DESCRIBE FORMATTED %s", table)
	section := &t.Columns
	for _, row := range rows {
		name, text := strings.TrimSpace(row[0]), strings.TrimSpace(row[1])
		if found := skipsLines().FindStringSubmatch(strings.Join(row, " ")); found != nil && section == nil {
			t.Properties = map[string]string{found[1]: found[2]}
		}
		switch {
		case name == "" || name == "# col_name":
		case name == "# Partition Information":
			section = &t.PartitionKeys
		case strings.HasPrefix(name, "# ") && text == "":
			section = nil
		case section != nil:
			*section = append(*section, catalog.Column{Name: strings.ToLower(name), Type: text})
		case (name == "Type" || name == "Table Type:") && strings.Contains(text, "VIEW"):
			t.Kind = catalog.View
		case (name == "Type" || name == "Table Type:") && strings.Contains(text, "EXTERNAL"):
			t.Kind = catalog.External
		case name == "Provider":
			t.Storage.Format = strings.ToLower(text)
		case name == "Location":
			t.Location = text
		}
	}
	// Spark lists the partition keys twice.
	t.Columns = slices.DeleteFunc(t.Columns, func(column catalog.Column) bool { return slices.Contains(t.PartitionKeys, column) })
	return t, err
}

// findTarget checks a table before any log is read.
func (w *work) findTarget(name string, ours catalog.Table, appending bool) (*target, error) {
	t := &target{Table: ours, ours: ours}
	found, err := w.ask("SHOW TABLES IN %s LIKE %s", quoteName(w.database), quote(name))
	if t.exists = slices.ContainsFunc(found, func(row []string) bool { return slices.Contains(row, name) }); t.exists {
		t.Table, err = w.describe(w.table(name))
	}
	t.Database, t.Name, t.appending = w.database, name, appending && t.exists
	if err != nil || !t.exists {
		return t, err
	}
	if err := logtable.CheckTarget(&t.Table, &ours, appending); err != nil {
		return nil, err
	} else if len(t.Properties) > 0 {
		return nil, fmt.Errorf("table %s skips a header or a footer, which would hide new rows: choose another name with --table", name)
	} else if t.isSparks() && !appending && !slices.Contains([]string{"parquet", "orc", "avro", "json", "csv"}, t.Storage.Format) {
		return nil, fmt.Errorf("table %s is USING %s, so its files are not replaced: use --append, or choose another name with --table", name, t.Storage.Format)
	}
	return t, nil
}

func declare(columns []catalog.Column) string {
	return "(" + joinEach(columns, func(column catalog.Column) string { return quoteName(column.Name) + " " + column.Type }) + ")"
}

// definition is what follows a new table's name. USING stands before the partition keys, and STORED AS after them.
func definition(t catalog.Table, format string) string {
	keys := ""
	if len(t.PartitionKeys) > 0 {
		keys = " PARTITIONED BY " + declare(t.PartitionKeys)
	}
	if strings.HasPrefix(format, "USING") {
		return declare(t.Columns) + " " + format + keys
	}
	return declare(t.Columns) + keys + " " + format
}

// insert writes a source's rows, INTO or OVERWRITE, to a table that is laid out as t.
func (w *work) insert(how, target string, t catalog.Table, source string, value func(catalog.Column) string) error {
	if len(t.PartitionKeys) > 0 {
		target += " PARTITION (" + joinEach(table.Names(t.PartitionKeys), quoteName) + ")"
	}
	return w.do("INSERT %s TABLE %s SELECT %s FROM %s", how, target, joinEach(slices.Concat(t.Columns, t.PartitionKeys), value), source)
}

func (t *target) ourType(column catalog.Column) string {
	ours := slices.Concat(t.ours.Columns, t.ours.PartitionKeys)
	return ours[slices.Index(table.Names(ours), column.Name)].Type
}

func (t *target) value(column catalog.Column) string {
	if t.ourType(column) == column.Type {
		return quoteName(column.Name)
	}
	return fmt.Sprintf("CAST(%s AS %s)", quoteName(column.Name), column.Type)
}

// checkFit fails for a value that the table's own type would change, other than by rounding to a float.
func (w *work) checkFit(t *target) error {
	for _, column := range slices.Concat(t.Columns, t.PartitionKeys) {
		if t.ourType(column) == column.Type || column.Type == "float" || column.Type == "double" {
			continue
		}
		name := quoteName(column.Name)
		misfits, err := w.ask("SELECT %s FROM %s AND NOT (CAST(%s AS %s) <=> %[1]s) LIMIT 1", name, t.source, t.value(column), t.ourType(column))
		if err != nil {
			return err
		} else if len(misfits) > 0 {
			return fmt.Errorf("table %s is left as it is: the value %s does not fit the column %s, which is %s", t.Name, misfits[0][0], column.Name, column.Type)
		}
	}
	return nil
}
