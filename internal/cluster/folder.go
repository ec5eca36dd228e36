package cluster

import (
	"fmt"
	"strings"
)

// A folder is where a server writes an export. SQL has no file commands, so it is listed and emptied through tables.
type folder struct {
	*work
	path string
}

// marker is a hidden subfolder that lists the files of an export.
const marker = "/_gulisql-output"

// isMissing tells Spark's error for a path that does not exist.
func isMissing(err error) bool {
	return err != nil && strings.Contains(err.Error(), "Path does not exist")
}

// listing makes a view of the paths of all visible files, at any depth.
func (f folder) listing() (view string, err error) {
	view = "gulisql_listing"
	return view, f.do("CREATE OR REPLACE TEMPORARY VIEW %s USING binaryFile OPTIONS (path %s, recursiveFileLookup 'true')", view, quote(f.path))
}

// checkIsOurs refuses a folder with a file that no export wrote. On Hive, which cannot empty it, it must have no rows.
func (f folder) checkIsOurs() error {
	if !f.server.IsSpark() {
		return f.checkIsEmpty()
	}
	view, err := f.listing()
	if isMissing(err) {
		return nil
	} else if err != nil {
		return err
	}
	defer f.dropView(view)
	const others = "SELECT path FROM %s WHERE path NOT IN (%s) LIMIT 1"
	found, err := f.ask(others, view, "SELECT value FROM text."+quoteName(f.path+marker+"/part*"))
	if isMissing(err) {
		found, err = f.ask(others, view, "''")
	}
	if err == nil && len(found) > 0 {
		return fmt.Errorf("%s holds %s, which no export wrote; name a new or empty folder", f.path, found[0][0])
	}
	return err
}

func (f folder) dropView(view string) { _ = f.do("DROP VIEW %s", view) } // it would go with the session anyway

func (f folder) checkIsEmpty() error {
	table := f.scratchTable("before")
	if err := f.do("CREATE TEMPORARY EXTERNAL TABLE %s (line string) STORED AS TEXTFILE LOCATION %s", table, quote(f.path)); err != nil {
		return err
	}
	return f.server.With(f, map[string]string{"mapreduce.input.fileinputformat.input.dir.recursive": "true"}, func() error {
		found, err := f.ask("SELECT 1 FROM %s LIMIT 1", table)
		if err == nil && len(found) > 0 {
			return fmt.Errorf("%s holds files, and Hive cannot replace them; remove it with dfs -rm -r, or name another", f.path)
		}
		return err
	})
}

// clear empties the folder, by writing a partitioned table of no rows over it.
func (f folder) clear() error {
	if !f.server.IsSpark() {
		return nil
	}
	return f.do("CREATE TABLE %s USING parquet PARTITIONED BY (p) LOCATION %s AS SELECT 0 AS c, 0 AS p WHERE false", f.scratchTable("none"), quote(f.path))
}

func (f folder) markAsOurs() error {
	if !f.server.IsSpark() {
		return nil
	}
	view, err := f.listing()
	if err != nil {
		return err
	}
	defer f.dropView(view)
	return f.do("INSERT OVERWRITE DIRECTORY %s USING text SELECT /*+ COALESCE(1) */ path FROM %s", quote(f.path+marker), view)
}
