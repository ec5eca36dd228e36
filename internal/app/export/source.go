package export

import (
	"fmt"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/gulisql/gulisql/internal/session/saved"
)

// Source returns the script that a user means by a saved query's name, a file, a table or a query.
// A saved query wins over a table of its name, which is still there as default.NAME.
func Source(source, encoding string) (saved.Query, error) {
	if query, ok := saved.Lookup(source); ok {
		return query, nil
	}
	switch table, isTable := saved.QuoteTable(source); {
	case slices.Contains([]string{".hql", ".sql"}, strings.ToLower(filepath.Ext(source))) && !startsAsQuery.MatchString(source):
		return saved.Find(source, encoding)
	case isTable:
		return saved.Query{Text: "SELECT * FROM " + table}, nil
	case strings.ContainsAny(source, " \t\n"):
		return saved.Query{Text: source}, nil
	}
	return saved.Query{}, fmt.Errorf("%q is not a table, a saved query, a .hql file or a SELECT", source)
}

// startsAsQuery tells "SELECT * FROM db.sql" from a file.
var startsAsQuery = regexp.MustCompile(`(?i)^\s*(select|with|from)\s`)
