package cluster

import (
	"context"
	"errors"
	"fmt"
	"io"
	"path"
	"slices"
	"strings"

	"github.com/gulisql/gulisql/catalog"
	"github.com/gulisql/gulisql/etl"
	"github.com/gulisql/gulisql/internal/logrule"
	"github.com/gulisql/gulisql/internal/logtable"
)

// Load says which logs a server is to clean, and into which table.
type Load struct {
	Kind                string
	Paths               []string
	Database, Table     string
	Append, Strict      bool
	Encoding, Delimiter string
	Stderr              io.Writer
}

// Check refuses the paths and the encodings that only this machine can read.
func (l Load) Check() error {
	for _, name := range l.Paths {
		if name == "-" {
			return errors.New("with --connect the cluster reads the logs, so - for standard input cannot work; put them in a file there")
		} else if !IsPath(name) {
			return fmt.Errorf("with --connect the cluster reads the logs, so %q must start with hdfs://, s3a://, file:// or the like", name)
		} else if err := checkEnding(name); err != nil {
			return err
		}
	}
	if name := strings.ReplaceAll(strings.ToLower(l.Encoding), "-", ""); strings.HasPrefix(name, "utf16") || strings.HasPrefix(name, "utf32") {
		return fmt.Errorf("--encoding %s cannot work with --connect, as a cluster finds the lines before it decodes them; save the logs as UTF-8", l.Encoding)
	}
	return nil
}

func checkEnding(file string) error {
	if ending := strings.ToLower(path.Ext(file)); slices.Contains([]string{".zip", ".xls", ".xlsx"}, ending) {
		return fmt.Errorf("a cluster cannot read the %s file %q; give it text, plain or as .gz", ending, file)
	}
	return nil
}

// Run cleans the logs into a table and its rejects. Nothing but scratch tables changes until every line is accounted for.
func (l Load) Run(ctx context.Context, server Server) (summary etl.Summary, err error) {
	// Spark is to take any encoding, and to read U+FFFD for what is not in it.
	forSpark := map[string]string{"spark.sql.legacy.javaCharsets": "true", "spark.sql.legacy.codingErrorAction": "true"}
	err = run(ctx, server, l.Database, l.Stderr, forSpark, func(w *work) error {
		c := cleaning{logtable.ByKind[l.Kind], l.Delimiter}
		rows, err := w.findTarget(l.Table, c.table, l.Append)
		if err != nil {
			return err
		}
		rejects, err := w.findTarget(l.Table+logtable.RejectsSuffix, logtable.Rejects, l.Append)
		if err != nil {
			return err
		}
		lines, err := l.lines(w)
		if err != nil {
			return err
		}
		staged, odd := w.scratchTable("lines"), w.scratchTable("odd")
		if err := w.do("CREATE TABLE %s STORED AS PARQUET AS %s", staged, c.query(lines)); err != nil {
			return err
		} else if err := w.do("CREATE TABLE %s STORED AS PARQUET AS %s", odd, oddLines(staged)); err != nil {
			return err
		} else if summary, err = l.summarize(w, c, staged, odd); err != nil {
			return err
		}
		rows.source, rejects.source = staged+" WHERE reason IS NULL", odd+" WHERE reason NOT LIKE '-%'"
		return w.fill(rows, rejects)
	})
	return summary, err
}

// lines is a query of each line's text and file, the block of the file that it is in, and its place, which rises by one within a block.
func (l Load) lines(w *work) (string, error) {
	var queries []string
	for i, name := range l.Paths {
		query := sparkLines(name, l.Encoding)
		if !w.server.IsSpark() {
			var err error
			if query, err = hiveLines(w, i, name, l.Encoding); err != nil {
				return "", err
			}
		}
		queries = append(queries, query)
	}
	skipped := fileEndsWith("`file`", "/"+logrule.CrawlLog)
	if len(l.Paths) == 1 && path.Base(l.Paths[0]) == logrule.CrawlLog {
		skipped = "false"
	}
	return adding(strings.Join(queries, "\nUNION ALL "), skipped+" AS skipped"), nil
}

func sparkLines(name, encoding string) string {
	text := "value"
	if encoding != "" {
		text = "decode(CAST(value AS binary), " + quote(encoding) + ")"
	}
	return fmt.Sprintf("SELECT %s AS `text`, url_decode(replace(input_file_name(), '+', '%%2B')) AS `file`, "+
		"input_file_block_start() AS block, monotonically_increasing_id() AS place FROM text.%s", text, quoteName(name))
}

// hiveLines lays a table over a folder, which is Hive's only way to read files.
func hiveLines(w *work, i int, folder, encoding string) (string, error) {
	if strings.ContainsAny(folder, "*?[{") {
		return "", fmt.Errorf("on Hive a path must be a folder, and %q is a glob", folder)
	}
	properties := `'serialization.last.column.takes.rest' = 'true', 'serialization.null.format' = '\r'`
	if encoding != "" {
		properties += ", 'serialization.encoding' = " + quote(encoding)
	}
	table := w.scratchTable(fmt.Sprint("raw", i))
	err := w.do("CREATE TEMPORARY EXTERNAL TABLE %s (`text` string) ROW FORMAT SERDE 'org.apache.hadoop.hive.serde2.lazy.LazySimpleSerDe' "+
		"WITH SERDEPROPERTIES (%s) STORED AS TEXTFILE LOCATION %s", table, properties, quote(folder))
	return "SELECT `text`, `file`, 0 AS block, row_number() OVER (PARTITION BY `file` ORDER BY start_at) AS place FROM " +
		"(SELECT `text`, INPUT__FILE__NAME AS `file`, BLOCK__OFFSET__INSIDE__FILE AS start_at FROM " + table + ") t", err
}

// oddLines numbers the lines that have a reason or a note, without sorting the others, and marks a header and its title.
func oddLines(staged string) string {
	blocks := "SELECT `file`, block, count(*) AS n, min(place) AS first_place, min(if(reason IS NULL, place, NULL)) AS first_pass FROM " + staged + " GROUP BY `file`, block"
	blocks = adding(blocks, "sum(n) OVER (PARTITION BY `file` ORDER BY block) - n + 1 - first_place AS shift")
	blocks = adding(blocks, "min(first_pass + shift) OVER (PARTITION BY `file`) AS first_row")
	odd := "SELECT s.`file`, s.place + b.shift AS line, s.reason, s.note, s.`text`, b.first_row FROM " + staged + " s JOIN (" + blocks +
		") b ON s.`file` = b.`file` AND s.block = b.block WHERE s.reason IS NOT NULL OR s.note IS NOT NULL"
	odd = adding(odd, fmt.Sprintf("min(if(reason IS NOT NULL AND note IS NOT NULL AND line <= least(%d, coalesce(first_row, line)), line, NULL)) OVER (PARTITION BY `file`) AS header", logrule.MostTitleLines))
	return fmt.Sprintf("SELECT `file`, line, if(line <= header AND reason <> %s, %s, reason) AS reason, if(line < header, NULL, note) AS note, `text` FROM (%s) t", quote(skippedFile), quote(headerLine), odd)
}

func columnNames(columns []catalog.Column) string {
	return joinEach(columns, func(column catalog.Column) string { return column.Name })
}
