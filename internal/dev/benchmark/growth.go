package main

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
)

// growth is a script whose time must grow no faster than its size.
type growth struct {
	name   string
	size   int // it also runs at ten times this
	script func(size int) string
}

func repeated(count int, separator string, part func(i int) string) string {
	parts := make([]string, count)
	for i := range parts {
		parts[i] = part(i)
	}
	return strings.Join(parts, separator)
}

func numbered(rows int) string {
	return fmt.Sprintf("(select id, concat('n', id %% 5) as name from (select posexplode(split(space(%d), ' ')) as (id, blank)) a) t", rows-1)
}

func overPartition(name, aggregate string) growth {
	return growth{"`" + name + "` over a partition, rows", 100_000, func(size int) string {
		return "select sum(v) from (select " + aggregate + " as v from " + numbered(size) + ") w"
	}}
}

var growths = []growth{
	{"a chain of CTEs under a filter, steps", 30, func(size int) string {
		steps := repeated(size, ", ", func(i int) string {
			return fmt.Sprintf("s%d as (select id, if(name = '' or name = 'null' or name = 'N/A', null, name) as name from s%d)", i+1, i)
		})
		return fmt.Sprintf("with s0 as (select * from %s), %s select count(*) from s%d where name <> 'n1'", numbered(1000), steps, size)
	}},
	{"`(a AND b) OR ...`, pairs", 1000, func(size int) string {
		return "select count(*) from " + numbered(1000) + " where " + repeated(size, " or ", func(i int) string { return fmt.Sprintf("(id = %d and name = 'n%d')", i, i%3) })
	}},
	{"`a <> x AND ...`, conditions", 1000, func(size int) string {
		differs := func(i int) string { return fmt.Sprint("id <> ", 2*i) }
		return "select count(*) from " + numbered(1000) + " where " + repeated(size, " and ", differs)
	}},
	{"`sum(if(...))`, columns", 200, func(size int) string {
		sum := func(i int) string { return fmt.Sprintf("sum(if(id = %d, 1, 0))", i) }
		return "select name, " + repeated(size, ", ", sum) + " from " + numbered(1000) + " group by name"
	}},
	{"`CREATE` and `DROP`, tables", 200, func(size int) string {
		create := func(i int) string { return fmt.Sprintf("create table t%d (id int);", i) }
		drop := func(i int) string { return fmt.Sprintf("drop table t%d;", i) }
		return repeated(size, "\n", create) + repeated(size, "\n", drop)
	}},
	overPartition("collect_set", "size(collect_set(name) over (partition by id % 2))"),
	overPartition("percentile", "percentile(id, 0.5) over (partition by name)"),
	{"inserts of one row", 200, func(size int) string {
		return "drop table if exists log; create table log (id int);" + repeated(size, "\n", func(i int) string { return fmt.Sprintf("insert into log values (%d);", i) })
	}},
}

// grow times a script at its two sizes, in a warehouse without the tables of the contests.
func (b bench) grow(g growth) error {
	var times [2]measure
	for i, size := range []int{g.size, 10 * g.size} {
		if err := os.WriteFile(filepath.Join(b.dir, "growth.hql"), []byte(g.script(size)), 0o666); err != nil {
			return err
		}
		for range *runs {
			m, err := b.time(b.gulisql, []string{"--warehouse", "growth", "-f", "growth.hql"})
			if err != nil {
				return err
			}
			times[i] = best(times[i], m)
		}
	}
	small, large := times[0].took.Seconds(), times[1].took.Seconds()
	fmt.Printf("| %s | %d | %.2f s | %.2f s | %.1f |\n", g.name, g.size, small, large, large/small)
	return nil
}
