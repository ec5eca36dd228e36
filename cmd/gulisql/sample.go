package main

import (
	"context"
	"fmt"

	"github.com/spf13/cobra"

	"github.com/gulisql/gulisql/internal/guli/demo"
	"github.com/gulisql/gulisql/internal/guli/sample"
)

func (a *app) demoCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "demo [DIR]",
		Short: "Do the whole job on sample logs, in ./guli-demo",
		Long: `Write sample logs in DIR, clean and load them, answer some exercises and export a file for each site.
The demo keeps its tables in DIR/warehouse, and touches no other warehouse.`,
		Example: `  gulisql demo
  gulisql --warehouse guli-demo/warehouse`,
		Args: expect(0, 1),
		RunE: a.action(func(ctx context.Context, args []string) error {
			if a.connect != "" {
				return usagef("demo runs only on this machine; for a cluster, write logs with `gulisql sample`, and load them with `gulisql etl --connect`")
			}
			dir := "guli-demo"
			if len(args) == 1 {
				dir = args[0]
			}
			return demo.Run(ctx, dir, a.stdout, a.stderr)
		}),
	}
}

func (a *app) sampleCommand() *cobra.Command {
	options := demo.Sample
	command := &cobra.Command{
		Use:   "sample DIR",
		Short: "Write seeded sample logs of any size",
		Long:  "Write invented logs that have the form and the faults of real ones. The same flags give the same bytes.",
		Example: `  gulisql sample logs
  gulisql sample big --videos 1000000 --seed 7`,
		Args: expect(1, 1),
		RunE: a.action(func(ctx context.Context, args []string) error {
			if min(options.Videos, options.Users, options.TVPlay) < 0 {
				return usagef("a number of lines cannot be negative")
			}
			logs, err := sample.Write(ctx, args[0], options)
			if err == nil {
				fmt.Fprintf(a.stderr, "Wrote the sample logs. To load them:\n  gulisql etl videos %s\n  gulisql etl users %s\n  gulisql etl tvplay %s\n",
					demo.Quote(logs.Videos), demo.Quote(logs.Users), demo.Quote(logs.TVPlay))
			}
			return err
		}),
	}
	flags := command.Flags()
	flags.Uint64Var(&options.Seed, "seed", options.Seed, "make the logs from the seed `N`")
	flags.IntVar(&options.Videos, "videos", options.Videos, "write `N` lines of videos")
	flags.IntVar(&options.Users, "users", options.Users, "write `N` lines of users (default a third of the videos)")
	flags.IntVar(&options.TVPlay, "tvplay", options.TVPlay, "write `N` lines of drama records")
	return command
}
