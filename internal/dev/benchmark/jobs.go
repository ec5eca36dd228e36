package main

import "strings"

// The table uploads has a row for each video, with the kinds of column that a warehouse's first layer has.
const makeUploads = `create table uploads stored as parquet as
	select *, cast(ts as string) as written, cast(to_date(ts) as string) as day, substr(cast(ts as string), 1, 7) as month,
		concat('{"video":{"id":"', videoid, '","kind":"', kind, '","length":', length, '},"page":"', page, '","views":', views,
			',"user":"', uploader, '","at":"', cast(ts as string), '"}') as line
	from (select *, cast(from_unixtime(seconds) as timestamp) as ts from (
		select videoid, uploader, category[0] as kind, length, views, 1140000000 + pmod(hash(videoid), 63072000L) as seconds,
			cast(views % 100000 / 100 as decimal(12,2)) as income, cast(1 + length / 100 as decimal(10,2)) as cost,
			concat('https://video.example/', category[0], '/watch/', views, '?v=', videoid) as page,
			concat('rate=', ratings % 7, ';stars=', comments % 5, ';by=', uploader) as notes
		from gulivideo where views >= 0 and length >= 0 and ratings >= 0 and comments >= 0 and category[0] rlike '^[A-Za-z]+$') a) b;
	create table lines (videoid string, kind string, income decimal(12,2), ts timestamp, notes map<string,string>)
		row format delimited fields terminated by '\t' collection items terminated by ';' map keys terminated by '=';
	insert into lines select videoid, kind, income, ts, str_to_map(notes, ';', '=') from uploads;
	create table monthly (videoid string, uploader string, ts timestamp, income decimal(12,2), page string) partitioned by (month string) stored as parquet`

const uploads = "'warehouse/uploads/*.parquet'"

// warehouseJobs are the kinds of work that a warehouse's scripts do most.
func warehouseJobs() []contest {
	job := func(name, ours, theirs string) contest {
		return contest{name: name, ours: hive(ours), theirs: strings.NewReplacer("uploads", uploads, "gulivideo", video).Replace(theirs)}
	}
	same := func(name, sql string) contest { return job(name, sql, sql) }
	all := []contest{
		job("job: five paths of a JSON line",
			`select get_json_object(line, '$.video.kind') as k, max(get_json_object(line, '$.user')), min(get_json_object(line, '$.at')),
				sum(cast(get_json_object(line, '$.views') as bigint)), max(cast(get_json_object(line, '$.video.length') as int))
			from uploads group by get_json_object(line, '$.video.kind') order by k`,
			`select j[1] as k, max(j[2]), min(j[3]), sum(j[4]::bigint), max(j[5]::int)
			from (select line ->> ['$.video.kind', '$.user', '$.at', '$.views', '$.video.length'] as j from uploads) group by k order by k`),
		job("job: dates",
			`select date_format(day, 'yyyy/MM') as m, max(from_unixtime(seconds, 'dd HH:mm')), sum(unix_timestamp(written)), sum(minute(written)),
				min(date_add(ts, 7)), sum(datediff(written, '2006-01-01')) from uploads group by date_format(day, 'yyyy/MM') order by m`,
			`select strftime(day::date, '%Y/%m') as m, max(strftime(make_timestamp(seconds * 1000000), '%d %H:%M')), sum(epoch(written::timestamp)::bigint),
				sum(minute(written::timestamp)), min(ts::date + 7), sum(written::date - date '2006-01-01') from uploads group by m order by m`),
		same("job: decimals", `select kind, month, sum(income - cost), sum(income * cost), cast(avg(income / cost) as decimal(18,3))
			from uploads group by kind, month order by kind, month`),
		job("job: `collect_set` and `percentile`",
			"select sum(kinds), cast(sum(2 * middle) as bigint) from (select size(collect_set(kind)) as kinds, percentile(length, 0.5) as middle from uploads group by uploader) u",
			"select sum(kinds), sum(2 * middle)::bigint from (select len(list(distinct kind)) as kinds, quantile_cont(length, 0.5) as middle from uploads group by uploader)"),
		job("job: strings",
			`select split(page, '/')[3] as k, min(md5(videoid)), max(regexp_extract(page, 'watch/([0-9]+)', 1)), max(upper(substr(uploader, 2, 4))),
				min(rpad(uploader, 20, '.')), max(str_to_map(notes, ';', '=')['stars']) from uploads group by split(page, '/')[3] order by k`,
			`select string_split(page, '/')[4] as k, min(md5(videoid)), max(regexp_extract(page, 'watch/([0-9]+)', 1)), max(upper(substr(uploader, 2, 4))),
				min(rpad(uploader, 20, '.')), max(regexp_extract(notes, 'stars=([^;]*)', 1)) from uploads group by k order by k`),
		job("job: a text table",
			"select kind, notes['stars'] as s, sum(income), max(ts) from lines group by kind, notes['stars'] order by kind, s",
			"select kind, regexp_extract(notes, 'stars=([^;]*)', 1) as s, sum(income), max(ts) from read_csv('warehouse/lines/*', "+rawText+
				", columns = {videoid: 'VARCHAR', kind: 'VARCHAR', income: 'DECIMAL(12,2)', ts: 'TIMESTAMP', notes: 'VARCHAR'}) group by kind, s order by kind, s"),
		same("job: joins, and a CTE used twice", `with earned as (select u.uploader, u.month, sum(u.income) as income
				from uploads u, gulivideo v where u.videoid = v.videoid and v.ratings > 2 group by u.uploader, u.month)
			select a.month, count(*), sum(b.income - a.income) from earned a, earned b
			where a.uploader = b.uploader and a.month < b.month and b.month > '2008' group by a.month order by a.month`),
		job("job: a running `collect_set`",
			"select sum(size(kinds)) from (select collect_set(kind) over (partition by month order by ts, videoid) as kinds from uploads where length < 10) w",
			"select sum(len(kinds)) from (select list(distinct kind) over (partition by month order by ts, videoid) as kinds from uploads where length < 10)"),
	}
	const copied = "select videoid, uploader, ts, income, page, month from uploads"
	partitions := job("job: dynamic partitions", "set hive.exec.dynamic.partition.mode=nonstrict; insert overwrite table monthly partition (month) "+copied,
		"copy ("+copied+") to 'monthly' (format parquet, partition_by (month), overwrite)")
	export := job("job: a partitioned Parquet export", "", "copy (from uploads) to 'theirs' (format parquet, partition_by (kind), overwrite)")
	export.ours = [][]string{{"export", "uploads", "ours", "--partition-by", "kind", "--format", "parquet"}}
	partitions.digest, partitions.ourFiles, partitions.theirFiles = rowDigest, "warehouse/monthly/*/*.parquet", "monthly/*/*.parquet"
	export.digest, export.ourFiles, export.theirFiles = rowDigest, "ours/*/*.parquet", "theirs/*/*.parquet"
	all = append(all, partitions, export)
	for i := range all {
		all[i].setup = makeUploads
	}
	return all
}
