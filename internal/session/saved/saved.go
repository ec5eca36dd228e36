// Package saved finds saved queries and scripts, and checks the arguments for their parameters.
package saved

import (
	"errors"
	"fmt"
	"io/fs"
	"strings"

	"github.com/gulisql/gulisql/internal/compile/syntax"
	"github.com/gulisql/gulisql/queries"
)

const extension = ".hql"

// Query is a script with parameters.
type Query struct {
	Name string // a saved query's name, or a file's path
	Text string
	// builtIn promises that a parameter outside quotes is a size, a switch or a table, as its default is.
	builtIn bool
}

// All returns the saved queries, by name.
func All() []Query {
	var all []Query
	for _, name := range Names() {
		query, _ := Lookup(name)
		all = append(all, query)
	}
	return all
}

// Names lists the saved queries.
func Names() []string { return namesEndingIn(extension) }

func namesEndingIn(extension string) []string {
	names, _ := fs.Glob(queries.Files, "*"+extension) // only a bad pattern fails
	for i, name := range names {
		names[i] = strings.TrimSuffix(name, extension)
	}
	return names
}

// Lookup returns the saved query of that name.
func Lookup(name string) (Query, bool) {
	text, err := queries.Files.ReadFile(name + extension)
	return Query{Name: name, Text: string(text), builtIn: true}, err == nil
}

// Find returns the saved query of that name, or else the script in that file.
func Find(name, encoding string) (Query, error) {
	if query, ok := Lookup(name); ok {
		return query, nil
	}
	query, err := ReadFile(name, encoding)
	if errors.Is(err, fs.ErrNotExist) {
		err = fmt.Errorf("there is no saved query or file %q%s", name, Hint(name))
	}
	return query, err
}

// Hint ends a message about a name that is no saved query.
func Hint(name string) string {
	if near := syntax.Suggest(strings.TrimSuffix(name, extension), Names()); near != "" {
		return "; did you mean " + near + "?"
	}
	return "; `gulisql queries` lists the saved ones"
}

// Summary is the comment, or the heading, on the first line.
func (q Query) Summary() string {
	first, _, _ := strings.Cut(q.Text, "\n")
	return strings.TrimLeft(first, "-# ")
}
