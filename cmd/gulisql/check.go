package main

import (
	"context"
	"errors"
	"fmt"

	"github.com/spf13/cobra"

	"github.com/gulisql/gulisql/internal/app/check"
	"github.com/gulisql/gulisql/internal/session"
	"github.com/gulisql/gulisql/internal/session/saved"
)

func (a *app) checkCommand() *cobra.Command {
	command := &cobra.Command{
		Use:   "check FILE...",
		Short: "Find the errors in scripts without running them",
		Long: `Compile scripts in order, against the warehouse's tables and those that the scripts make, and print each error as
file:line:column: message. What Hive would refuse is an error too. No row is read, no program starts, and the
warehouse stays as it is.`,
		Example: `  gulisql check tables.hql daily.hql --hivevar day=2024-03-01`,
		Args:    expect(1, -1),
		RunE:    a.action(a.check),
	}
	command.Flags().StringArrayVarP(&a.initFiles, "init", "i", nil, "read the statements in `FILE` before each script; may be repeated")
	return command
}

// strictOptions refuse what Hive refuses, unless --hiveconf says otherwise.
func (a *app) strictOptions() session.Options {
	options := a.sessionOptions()
	options.Settings = merged(map[string]string{"gulisql.strict": "true"}, options.Settings)
	options.Advise = nil
	return options
}

func (a *app) check(ctx context.Context, paths []string) error {
	if a.connect != "" {
		return usagef("check works on a warehouse of this machine, and cannot take --connect")
	}
	first, firstErr := a.readScripts(a.initFiles)
	scripts, err := a.readScripts(expanded(paths))
	if err := errors.Join(firstErr, err); err != nil {
		return err
	}
	found, err := check.Run(ctx, a.strictOptions(), first, scripts, a.stdout)
	summary := fmt.Sprintf("%d error(s) and %d warning(s) in %d file(s)", found.Errors, found.Warnings, len(scripts))
	if err == nil && found.Errors > 0 {
		return errors.New(summary)
	} else if err == nil {
		fmt.Fprintln(a.stderr, summary)
	}
	return err
}

func (a *app) readScripts(paths []string) (scripts []session.Script, all error) {
	for _, path := range paths {
		script, err := saved.ReadFile(path, a.encoding)
		scripts, all = append(scripts, session.Script{Name: script.Name, Text: script.Text}), errors.Join(all, err)
	}
	return scripts, all
}
