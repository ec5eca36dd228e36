package main

import "strings"

// The table visits has a row for each video, and by_hour has those in 1,800 partitions of one small file each.
const makeVisits = `create table visits stored as parquet as
	select videoid, pmod(hash(uploader), 40000) as visitor, category[0] as kind, views, pmod(views, 500) as score,
		cast(from_unixtime(1700006400 + pmod(hash(videoid), 75 * 86400)) as timestamp) as ts
	from gulivideo where views >= 0 and category[0] is not null;
	create table by_hour (videoid string, kind string, views bigint) partitioned by (dt string, hh string)
		stored as parquet;
	set hive.exec.dynamic.partition.mode=nonstrict;
	set hive.exec.max.dynamic.partitions=2000;
	set hive.exec.max.dynamic.partitions.pernode=2000;
	insert into by_hour partition (dt, hh)
	select videoid, kind, views, date_format(ts, 'yyyy-MM-dd'), date_format(ts, 'HH') from visits`

// shapeContests are queries whose usual form in HiveQL the optimizer must see through.
func shapeContests() []contest {
	inDuckDB := strings.NewReplacer(
		"visits", "'warehouse/visits/*.parquet'",
		"by_hour", "read_parquet('warehouse/by_hour/*/*/*.parquet', hive_types_autocast = false)",
		"unix_timestamp(", "epoch(",
		"concat_ws(',', sort_array(collect_list(kind)))", "array_to_string(list_sort(list(kind)), ',')",
	)
	job := func(name, sql string) contest {
		theirs := inDuckDB.Replace(sql)
		return contest{name: "shape: " + name, setup: makeVisits, repeat: 2, ours: hive(sql), theirs: theirs}
	}
	const totals = "(select visitor, kind, sum(views) as n from visits group by visitor, kind)"
	return []contest{
		job("1,800 partitions, grouped", "select kind, count(*), sum(views) from by_hour group by kind order by kind"),
		job("1,800 partitions, by their key", "select dt, sum(views) from by_hour group by dt order by dt"),
		job("`max(dt)`", "select max(dt) from by_hour"),
		job("`DISTINCT dt`", "select distinct dt from by_hour order by dt"),
		job("the latest partition", "select sum(views) from by_hour where dt = (select max(dt) from by_hour)"),
		job("the seconds since the row before", `select count(*) from (
			select unix_timestamp(ts) - unix_timestamp(lag(ts) over (partition by visitor order by ts)) as gap
			from visits) g where gap > 1800`),
		job("the parts of a timestamp", `select month(ts), day(ts), hour(ts), count(*) from visits
			where ts >= '2023-12-01 00:00:00' group by month(ts), day(ts), hour(ts) order by 1, 2, 3`),
		job("a sorted `collect_list`", `select count(*), max(kinds) from (
			select concat_ws(',', sort_array(collect_list(kind))) as kinds from visits group by visitor) v`),
		job("`dense_rank()` with many ties", `select kind, k, count(*) from (
			select kind, dense_rank() over (partition by kind order by score desc) as k from visits) r
			where k <= 10 group by kind, k order by kind, k`),
		job("a subquery that is written twice", "select count(*) from "+totals+
			" a join (select kind, max(n) as most from "+totals+" b group by kind) c"+
			" on a.kind = c.kind and a.n * 9 > most"),
	}
}
