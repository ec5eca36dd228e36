package serde

import (
	"errors"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/gulisql/gulisql/catalog"
	"github.com/gulisql/gulisql/internal/hive/types"
	"github.com/gulisql/gulisql/internal/hive/value"
)

// table names its columns a, b, c and so on.
type table struct {
	class      string
	types      string   // separated by spaces
	properties []string // each key=value
}

func delimited(columnTypes string, more ...string) table {
	return table{"", columnTypes, append([]string{"field.delim=,", "collection.delim=|", "mapkey.delim=:"}, more...)}
}

func (d table) build() (*Format, error) {
	var columns []types.Column
	for i, spelled := range strings.Fields(d.types) {
		t, err := types.Parse(spelled)
		if err != nil {
			return nil, err
		}
		columns = append(columns, types.Column{Name: string(rune('a' + i)), Type: t})
	}
	p := map[string]string{}
	for _, property := range d.properties {
		key, text, _ := strings.Cut(property, "=")
		p[key] = text
	}
	return New(catalog.Storage{SerDe: d.class, SerDeProperties: p}, nil, columns)
}

func (d table) format(t testing.TB) *Format {
	t.Helper()
	f, err := d.build()
	if err != nil {
		t.Fatal(err)
	}
	return f
}

func fileOf(t testing.TB, name, data string) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), name)
	if err := os.WriteFile(path, []byte(data), 0o600); err != nil {
		t.Fatal(err)
	}
	return path
}

// printed is a row as Hive prints it, with ¦ for the tabs.
func printed(f *Format, row []any) string {
	fields := make([]string, len(row))
	for i, v := range row {
		fields[i] = value.Text(v, f.columns[i].Type)
	}
	return strings.Join(fields, "¦")
}

func readAll(f *Format, path string) (rows []string, err error) {
	r, err := f.Open(path, nil)
	if err != nil {
		return nil, err
	}
	row := make([]any, len(f.columns))
	for err = r.Next(row); err == nil; err = r.Next(row) {
		rows = append(rows, printed(f, row))
	}
	if errors.Is(err, io.EOF) {
		err = nil
	}
	return rows, errors.Join(err, r.Close())
}

func wantError(t *testing.T, err error, want string) {
	t.Helper()
	if err == nil || !strings.Contains(err.Error(), want) {
		t.Errorf("got %v, want an error with %q", err, want)
	}
}
