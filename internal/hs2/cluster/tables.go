package cluster

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/gulisql/gulisql/catalog"
	"github.com/gulisql/gulisql/internal/guli/logtable"
	"github.com/gulisql/gulisql/internal/hs2/remote"
	"github.com/gulisql/gulisql/internal/store/storage"
)

// A target is a table that a job fills, as it is or as it will be made.
type target struct {
	catalog.Table
	ours              catalog.Table
	exists, appending bool
	source            string // what follows FROM in the query of its new rows
}

// describe reads a table's columns and kind.
func (w *work) describe(table string) (t catalog.Table, err error) {
	rows, err := w.ask("DESCRIBE FORMATTED %s", table)
	section := &t.Columns
	for _, row := range rows {
		name, text := strings.TrimSpace(row[0]), strings.TrimSpace(row[1])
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
	return t, logtable.CheckTarget(&t.Table, &ours, appending)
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

// insert adds a source's rows to a table that is laid out as t.
func (w *work) insert(table string, t catalog.Table, source string, value func(catalog.Column) string) error {
	if len(t.PartitionKeys) > 0 {
		table += " PARTITION (" + joinEach(storage.Names(t.PartitionKeys), quoteName) + ")"
	}
	return w.do("INSERT INTO TABLE %s SELECT %s FROM %s", table, joinEach(slices.Concat(t.Columns, t.PartitionKeys), value), source)
}

func (t *target) ourType(column catalog.Column) string {
	ours := slices.Concat(t.ours.Columns, t.ours.PartitionKeys)
	return ours[slices.Index(storage.Names(ours), column.Name)].Type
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

// fill builds each replacement beside its table, and only then changes the tables.
// INSERT OVERWRITE would not do: Spark deletes the old files before it writes the new.
func (w *work) fill(targets ...*target) error {
	var renames [][2]string
	for i, t := range targets {
		if err := w.checkFit(t); err != nil {
			return err
		} else if t.appending {
			continue
		}
		next, layout := w.scratchTable(fmt.Sprint("new", i)), definition(t.Table, "STORED AS PARQUET")
		if t.exists {
			layout = "LIKE " + w.table(t.Name)
			renames = append(renames, [2]string{w.table(t.Name), w.scratchTable(fmt.Sprint("old", i))})
		}
		renames = append(renames, [2]string{next, w.table(t.Name)})
		if err := w.do("CREATE TABLE %s %s", next, layout); err != nil {
			return err
		} else if err := w.insert(next, t.Table, t.source, t.value); err != nil {
			return err
		}
	}
	var added string
	for _, t := range targets {
		if !t.appending {
			continue
		} else if err := w.insert(w.table(t.Name), t.Table, t.source, t.value); err != nil {
			return fmt.Errorf("%s%w", added, err)
		}
		// From the first change on, Ctrl-C would leave half of the job.
		added, w.Context = "the rows are added to "+t.Name+", but the failed lines are not kept: ", context.WithoutCancel(w.Context)
	}
	if err := w.Err(); err != nil {
		return err
	}
	w.Context = context.WithoutCancel(w.Context)
	if err := w.renameAll(renames); err != nil {
		return fmt.Errorf("%s%w", added, err)
	}
	return nil
}

// renameAll takes back what it did if a step fails. If it cannot, it keeps every table.
func (w *work) renameAll(renames [][2]string) error {
	for i, step := range renames {
		err := w.do("ALTER TABLE %s RENAME TO %s", step[0], step[1])
		if err == nil {
			continue
		}
		scratch := w.scratch
		w.scratch = nil
		unsure := fmt.Errorf("%w\nif a table is missing, its rows are in one of %s.gulisql_%s_old*; rename that back", err, w.database, w.id)
		if errors.Is(err, remote.ErrLost) {
			return unsure
		}
		for _, done := range slices.Backward(renames[:i]) {
			if w.do("ALTER TABLE %s RENAME TO %s", done[1], done[0]) != nil {
				return unsure
			}
		}
		w.scratch = scratch
		return err
	}
	return nil
}
