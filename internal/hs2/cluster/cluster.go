// Package cluster has a server do the work of etl and export, in SQL, so that no rows pass through this machine.
package cluster

import (
	"context"
	"crypto/rand"
	"fmt"
	"io"
	"maps"
	"strconv"
	"strings"

	"github.com/gulisql/gulisql/internal/compile/syntax"
	"github.com/gulisql/gulisql/internal/hive/hivepath"
	"github.com/gulisql/gulisql/internal/hs2/client"
)

// IsPath reports whether a path is the cluster's: one with a scheme, such as hdfs://, s3a:// or file://.
func IsPath(path string) bool { return hivepath.Scheme(path) != "" }

var (
	quote     = syntax.QuoteText
	quoteName = syntax.QuoteName
)

// work is one job on a server, with the tables that it makes for itself.
type work struct {
	context.Context
	server   *client.Engine
	database string
	id       string
	scratch  []string
	named    int
}

// run gives a job the settings that its SQL relies on, and drops its scratch tables however it ends.
func run(ctx context.Context, server *client.Engine, database string, stderr io.Writer, forSpark map[string]string, job func(*work) error) error {
	settings := map[string]string{"hive.exec.dynamic.partition.mode": "nonstrict"}
	if server.IsSpark() {
		settings["spark.sql.ansi.enabled"] = "false"
		maps.Copy(settings, forSpark)
	}
	return server.With(ctx, settings, func() error {
		w := &work{Context: ctx, server: server, database: database, id: strings.ToLower(rand.Text()[:8])}
		err := job(w)
		w.Context = context.WithoutCancel(ctx)
		for _, table := range w.scratch {
			if failed := w.do("DROP TABLE IF EXISTS %s", table); failed != nil {
				fmt.Fprintf(stderr, "warning: the tables %s.gulisql_%s_* may be left over; drop them\n", database, w.id)
				break
			}
		}
		return err
	})
}

// scratchTable names a table that is dropped at the end.
func (w *work) scratchTable(purpose string) string {
	w.named++
	w.scratch = append(w.scratch, w.table(fmt.Sprint("gulisql_", w.id, "_", purpose, w.named)))
	return w.scratch[len(w.scratch)-1]
}

// keepScratch saves the scratch tables from being dropped, and gives a pattern of their names.
func (w *work) keepScratch() string {
	w.scratch = nil
	return w.database + ".gulisql_" + w.id + "_*"
}

// keepRows makes a table of a query's rows, in the form that the server reads fastest.
func (w *work) keepRows(table, query string) error {
	if w.server.IsSpark() {
		return w.do("CREATE TABLE %s USING parquet AS\n%s", table, query)
	}
	return w.do("CREATE TABLE %s STORED AS PARQUET AS\n%s", table, query)
}

func (w *work) table(name string) string { return quoteName(w.database) + "." + quoteName(name) }

func (w *work) ask(format string, args ...any) ([][]string, error) {
	return w.server.Rows(w, fmt.Sprintf(format, args...))
}

func (w *work) do(format string, args ...any) error {
	_, err := w.ask(format, args...)
	return err
}

func number(text string) int64 {
	n, _ := strconv.ParseInt(text, 10, 64) // NULL is 0
	return n
}

func joinEach[T any](items []T, spell func(T) string) string {
	spelled := make([]string, len(items))
	for i, item := range items {
		spelled[i] = spell(item)
	}
	return strings.Join(spelled, ", ")
}
