package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"strings"

	"github.com/spf13/cobra"

	"github.com/gulisql/gulisql/internal/session"
	"github.com/gulisql/gulisql/internal/session/saved"
)

func (a *app) queriesCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "queries [NAME]",
		Short: "List the saved queries, or print one",
		Example: `  gulisql queries
  gulisql queries top_videos > mine.hql`,
		Args:              expect(0, 1),
		ValidArgsFunction: completeFirst(saved.Names),
		RunE: a.action(func(_ context.Context, args []string) error {
			text := queryList()
			if len(args) == 1 {
				query, ok := saved.Lookup(args[0])
				if !ok {
					query, ok = saved.LookupNotebook(args[0])
				}
				if !ok {
					return usagef("there is no saved query %q%s", args[0], saved.Hint(args[0]))
				}
				text = query.Text
			}
			_, err := io.WriteString(a.stdout, text)
			return err
		}),
	}
}

func queryList() string {
	var list strings.Builder
	for _, query := range saved.All() {
		list.WriteString(query.Name)
		for _, parameter := range query.Parameters() {
			fmt.Fprintf(&list, " %s=%s", parameter.Name, parameter.Default)
		}
		fmt.Fprintf(&list, "\n    %s\n", query.Summary())
	}
	for _, name := range saved.NotebookNames() {
		notebook, _ := saved.LookupNotebook(name)
		fmt.Fprintf(&list, "%s\n    %s: a notebook for `gulisql report`.\n", name, notebook.Summary())
	}
	return list.String()
}

func (a *app) runCommand() *cobra.Command {
	command := &cobra.Command{
		Use:   "run NAME|FILE [KEY=VALUE...]",
		Short: "Run a saved query or a script, with parameters",
		Long: `Run a saved query or a script. KEY=VALUE overrides the script's line "set hivevar:KEY=...;".
"gulisql queries" lists the saved queries with their parameters.`,
		Example: `  gulisql run top_videos n=5
  gulisql run top_in_category category=Comedy --format csv
  gulisql run mine.hql day=0222`,
		Args:              expect(1, -1),
		ValidArgsFunction: completeFirst(saved.Names),
		RunE: a.action(func(ctx context.Context, args []string) error {
			script, err := a.findScript(saved.Find, args[0], args[1:])
			if err != nil {
				return err
			}
			return a.runScript(ctx, script)
		}),
	}
	a.addRowFormat(command)
	return command
}

// findScript finds the script that name stands for, and gives it its arguments.
func (a *app) findScript(find func(name, encoding string) (saved.Query, error), name string, pairs []string) (session.Script, error) {
	query, err := find(name, a.encoding)
	if errors.Is(err, saved.ErrEncoding) {
		return session.Script{}, err
	} else if err != nil {
		return session.Script{}, usageError{err}
	}
	arguments, err := query.Bind(pairs, a.variables)
	if err != nil {
		return session.Script{}, usageError{err}
	}
	return session.Script{Name: query.Name, Text: query.Text, Arguments: arguments}, nil
}
