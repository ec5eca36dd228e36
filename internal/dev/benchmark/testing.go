package main

import (
	"cmp"
	"fmt"
	"os"
	"path/filepath"

	"github.com/gulisql/gulisql/internal/app/test"
)

// testing times the example's test beside `select 1`, and beside the same statements on a Hive command line if one is named.
func (b bench) testing(hiveProgram string) error {
	b.dir = filepath.Join(b.dir, "daily")
	if err := os.CopyFS(b.dir, os.DirFS("examples/daily")); err != nil {
		return err
	}
	b.dir = filepath.Join(b.dir, "tests")
	var ours, least measure
	for range 10 * *runs {
		a, errA := b.time(b.gulisql, []string{"test"})
		z, errZ := b.time(b.gulisql, hive("select 1")...)
		if err := cmp.Or(errA, errZ); err != nil {
			return err
		}
		ours, least = best(ours, a), best(least, z)
	}
	fmt.Printf("\nThe example's test takes %.3f s, which is %.2f times `select 1`.\n", ours.took.Seconds(), ours.took.Seconds()/least.took.Seconds())
	if hiveProgram == "" {
		return nil
	}
	text, err := os.ReadFile(filepath.Join(b.dir, "daily.test.hql"))
	if err != nil {
		return err
	}
	file, err := test.Parse("daily.test.hql", string(text))
	if err != nil {
		return err
	}
	script := ""
	for _, step := range file.Steps {
		script += step.Text + ";\n"
	}
	if err := cmp.Or(file.Unpack(b.dir), os.WriteFile(filepath.Join(b.dir, "plain.hql"), []byte(script), 0o666)); err != nil {
		return err
	}
	theirs, err := b.time(hiveProgram, []string{"-S", "-f", "plain.hql"})
	if err == nil {
		fmt.Printf("Hive takes %.1f s, which is %.0f times as long.\n", theirs.took.Seconds(), theirs.took.Seconds()/ours.took.Seconds())
	}
	return err
}
