package saved

import (
	"errors"
	"fmt"
	"io/fs"
	"strings"

	"github.com/gulisql/gulisql/internal/compile/syntax"
	"github.com/gulisql/gulisql/queries"
)

const notebookExtension = ".md"

// NotebookNames lists the saved notebooks.
func NotebookNames() []string { return namesEndingIn(notebookExtension) }

// LookupNotebook returns the saved notebook of that name.
func LookupNotebook(name string) (Query, bool) {
	text, err := queries.Files.ReadFile(name + notebookExtension)
	return Query{Name: name, Text: string(text)}, err == nil
}

// FindNotebook returns the saved notebook of that name, or else the one in that file.
func FindNotebook(name, encoding string) (Query, error) {
	if notebook, ok := LookupNotebook(name); ok {
		return notebook, nil
	}
	notebook, err := ReadFile(name, encoding)
	if !errors.Is(err, fs.ErrNotExist) {
		return notebook, err
	} else if near := syntax.Suggest(strings.TrimSuffix(name, notebookExtension), NotebookNames()); near != "" {
		return notebook, fmt.Errorf("there is no saved notebook or file %q; did you mean %s?", name, near)
	}
	return notebook, fmt.Errorf("there is no saved notebook or file %q; the saved ones are %s", name, strings.Join(NotebookNames(), ", "))
}
