package etl

import (
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/apache/arrow-go/v18/arrow"
	"github.com/apache/arrow-go/v18/arrow/array"
	"github.com/apache/arrow-go/v18/arrow/memory"
	"github.com/apache/arrow-go/v18/parquet/pqarrow"
)

func must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}

// writeFiles makes a folder from pairs of name and content, and enters it.
func writeFiles(t *testing.T, pairs ...string) {
	t.Helper()
	t.Chdir(t.TempDir())
	for i := 0; i < len(pairs); i += 2 {
		if err := os.MkdirAll(filepath.Dir(pairs[i]), 0o777); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(pairs[i], []byte(pairs[i+1]), 0o666); err != nil {
			t.Fatal(err)
		}
	}
}

// parts lists a folder's files by name.
func parts(dir string) []string {
	paths := must(fs.Glob(os.DirFS(dir), "part-*"))
	for i := range paths {
		paths[i] = filepath.Join(dir, paths[i])
	}
	return paths
}

func readText(dir string) string {
	var all strings.Builder
	for _, path := range parts(dir) {
		all.Write(must(os.ReadFile(path)))
	}
	return all.String()
}

// readRows prints each row of a folder's Parquet files, with | between values.
func readRows(t *testing.T, dir string) (rows []string) {
	t.Helper()
	for _, path := range parts(dir) {
		data := strings.NewReader(string(must(os.ReadFile(path))))
		table := must(pqarrow.ReadTable(t.Context(), data, nil, pqarrow.ArrowReadProperties{}, memory.DefaultAllocator))
		for batches := array.NewTableReader(table, 0); batches.Next(); {
			batch := batches.RecordBatch()
			for i := range int(batch.NumRows()) {
				var values []string
				for _, column := range batch.Columns() {
					values = append(values, printValue(column, i))
				}
				rows = append(rows, strings.Join(values, "|"))
			}
		}
	}
	return rows
}

func printValue(column arrow.Array, i int) string {
	list, ok := column.(*array.List)
	if !ok || list.IsNull(i) {
		return column.ValueStr(i)
	}
	var items []string
	for from, to := list.ValueOffsets(i); from < to; from++ {
		items = append(items, list.ListValues().ValueStr(int(from)))
	}
	return fmt.Sprintf("%q", items)
}
