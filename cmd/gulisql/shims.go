package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"

	"github.com/spf13/cobra"

	"github.com/gulisql/gulisql/internal/app/shims"
	"github.com/gulisql/gulisql/internal/guli/demo"
)

func (a *app) shimsCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "shims DIR",
		Short: "Write hive, hadoop and hdfs commands that call gulisql",
		Long: `Write hive, hadoop and hdfs commands into DIR, tied to this warehouse. With DIR on the PATH, a course's
shell scripts run unchanged. No other program is overwritten.`,
		Example: `  gulisql shims ~/guli/bin --warehouse ~/guli/warehouse
  export PATH=~/guli/bin:$PATH
  hive -e "show tables"`,
		Args: expect(1, 1),
		RunE: a.action(func(_ context.Context, args []string) error {
			if a.connect != "" {
				return usagef("shims are tied to a warehouse of this machine, and cannot take --connect")
			}
			program, programErr := os.Executable()
			warehouse, warehouseErr := filepath.Abs(a.warehouseDir())
			dir, dirErr := filepath.Abs(args[0])
			if err := errors.Join(programErr, warehouseErr, dirErr); err != nil {
				return err
			}
			if _, err := shims.Write(dir, program, warehouse); err != nil {
				return err
			}
			fmt.Fprintf(a.stderr, "Wrote hive, hadoop and hdfs. They call %s on the warehouse %s.\nPut %s first on your PATH.\n",
				demo.Quote(program), demo.Quote(warehouse), demo.Quote(dir))
			return nil
		}),
	}
}

// hadoopCommand is what the hadoop and hdfs shims call.
func (a *app) hadoopCommand() *cobra.Command {
	command := &cobra.Command{Use: "hadoop fs|dfs ARGS...", Hidden: true, DisableFlagParsing: true}
	command.RunE = a.afterOwnFlags(func(ctx context.Context, args []string) error {
		switch {
		case len(args) > 0 && (args[0] == "fs" || args[0] == "dfs"):
			return a.runDFS(ctx, args[1:])
		case len(args) > 0 && args[0] == "jar":
			return errors.New("there is no MapReduce here; the course's cleaning job is: gulisql etl videos hdfs:///INPUT --out hdfs:///OUTPUT --format text")
		}
		return errors.New("only `hadoop fs` and `hdfs dfs` are here, and no daemon needs to be started")
	})
	return command
}
