package cluster

import (
	"cmp"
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

// checkIsOurs refuses a folder with anything that no export wrote, and reports whether it holds an earlier export.
func (f folder) checkIsOurs() (earlier bool, err error) {
	if !f.server.IsSpark() {
		return false, f.checkIsEmpty()
	}
	if earlier, err = f.anyMatches(f.path + marker); err != nil {
		return false, err
	}
	// No listing shows hidden files, but a pattern finds them.
	foreign := "/{" + othersHidden() + ",[^._]*}"
	if earlier {
		foreign = "/{" + othersHidden() + ",[^_]*/[._]*}"
	}
	if found, err := f.anyMatches(f.path + foreign); err != nil || found {
		return false, cmp.Or(err, fmt.Errorf("%s holds files, perhaps hidden ones, which no export wrote; name a new or empty folder", f.path))
	} else if !earlier {
		return false, nil
	}
	return true, f.withListing(f.path, func(view string) error {
		found, err := f.ask("SELECT path FROM %s WHERE path NOT IN (SELECT value FROM text.%s) LIMIT 1", view, quoteName(f.path+marker+"/part*"))
		if err == nil && len(found) > 0 {
			return fmt.Errorf("%s holds %s, which no export wrote; name a new or empty folder", f.path, found[0][0])
		}
		return err
	})
}

// othersHidden lists the patterns of every hidden name but _SUCCESS and the marker. A glob has no "except".
func othersHidden() string {
	patterns := []string{".*", "_", "_[^Sg]*"}
	for _, ours := range []string{"_SUCCESS", marker[1:]} {
		for i := 2; i < len(ours); i++ {
			patterns = append(patterns, ours[:i], ours[:i]+"[^"+ours[i:i+1]+"]*")
		}
		patterns = append(patterns, ours+"?*")
	}
	return strings.Join(patterns, ",")
}

// checkIsEmpty is for Hive, where an export only adds files.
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
	return f.do("CREATE TABLE %s USING parquet PARTITIONED BY (p) LOCATION %s AS SELECT 0 AS c, 0 AS p WHERE false", f.scratchTable("none"), quote(f.path))
}

func (f folder) markAsOurs() error {
	if !f.server.IsSpark() {
		return nil
	}
	return f.withListing(f.path, func(view string) error {
		return f.do("INSERT OVERWRITE DIRECTORY %s USING text SELECT /*+ COALESCE(1) */ path FROM %s", quote(f.path+marker), view)
	})
}

// withListing lends a view of the paths of the files that Spark would read under a path, at any depth.
func (w *work) withListing(pattern string, use func(view string) error) error {
	const view = "gulisql_listing"
	if err := w.do("CREATE OR REPLACE TEMPORARY VIEW %s USING binaryFile OPTIONS (path %s, recursiveFileLookup 'true')", view, quote(pattern)); err != nil {
		return err
	}
	defer func() { _ = w.do("DROP VIEW %s", view) }() // it would go with the session anyway
	return use(view)
}

// anyMatches asks Spark whether a pattern names any file or folder.
func (w *work) anyMatches(pattern string) (bool, error) {
	err := w.withListing(pattern, func(string) error { return nil })
	if err != nil && strings.Contains(err.Error(), "Path does not exist") {
		return false, nil
	}
	return err == nil, err
}
