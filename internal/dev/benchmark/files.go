package main

import (
	"fmt"
	"strings"
)

// The table clicks has a row for each of a million clicks, and the others have its rows in other kinds of file.
const makeClicks = `create table clicks stored as parquet as
	select *, concat('{"id":', id, ',"viewer":{"id":', viewer, ',"town":"town', viewer % 400, '"},"shop":"', shop,
		'","page":"', page, '","kind":"', kind, '","seconds":', seconds, ',"at":"', cast(ts as string), '"}') as line
	from (select id, viewer, shop, kind, seconds, ts, cast(to_date(ts) as string) as day, paid,
			concat('https://', shop, '.example/', kind, '/goods/', crc32(concat('g', id)) % 60000, '?by=ad') as page
		from (select id, crc32(concat('v', id)) % 90000 as viewer, concat('shop', crc32(md5(string(id))) % 12) as shop,
				concat('kind', crc32(sha1(string(id))) % 40) as kind, crc32(concat(id, 's')) % 4000 as seconds,
				cast(from_unixtime(1700000000 + crc32(concat(id, 't')) % 2500000) as timestamp) as ts,
				cast(crc32(concat(id, 'p')) % 900000 / 100 as decimal(12,2)) as paid
			from (select bigint(1000 * a + b) as id
				from (select posexplode(split(space(THOUSANDS - 1), ' ')) as (a, x)) t
				lateral view posexplode(split(space(999), ' ')) u as b, y) n) c) d;
	create table hive_json ` + clickFields + ` row format serde 'org.apache.hive.hcatalog.data.JsonSerDe';
	insert into hive_json select id, named_struct('id', viewer, 'town', concat('town', viewer % 400)),
		shop, page, kind, seconds, ts from clicks;
	create table openx_json ` + clickFields + ` row format serde 'org.openx.data.jsonserde.JsonSerDe';
	load data local inpath 'warehouse/hive_json' into table openx_json;
	create table click_csv (id string, viewer string, shop string, paid string, ts string, page string)
		row format serde 'org.apache.hadoop.hive.serde2.OpenCSVSerde';
	insert into click_csv select id, viewer, shop, paid, ts, page from clicks;
	create table click_avro stored as avro as select id, viewer, shop, paid, ts, page from clicks;
	create table click_zlib stored as orc as select * from clicks;
	create table click_snappy stored as orc tblproperties ('orc.compress'='SNAPPY') as select * from clicks`

const clickFields = "(id bigint, viewer struct<id:bigint,town:string>, shop string, page string, kind string, " +
	"seconds bigint, `at` timestamp)"

// fileContests read the kinds of file that Go decodes. DuckDB has no ORC or Avro, and reads their rows as Parquet.
func fileContests() []contest {
	const (
		parquet = "'warehouse/clicks/*.parquet'"
		json    = `read_json('warehouse/hive_json/*', format = 'newline_delimited',
			columns = {viewer: 'STRUCT(id BIGINT, town VARCHAR)', shop: 'VARCHAR', kind: 'VARCHAR', seconds: 'BIGINT'})`
		csv = `read_csv('warehouse/click_csv/*', header = false, auto_detect = false, columns = {id: 'VARCHAR',
			viewer: 'VARCHAR', shop: 'VARCHAR', paid: 'DECIMAL(12,2)', ts: 'VARCHAR', page: 'VARCHAR'})`

		byShop  = " from %s group by shop order by shop"
		nested  = "select shop, count(distinct viewer.town), max(kind), sum(seconds), max(viewer.id)" + byShop
		grouped = "select shop, kind, sum(paid), max(seconds) from %s group by shop, kind order by shop, kind"
	)
	setup := strings.Replace(makeClicks, "THOUSANDS", fmt.Sprint(max(1, int(*scale*1000))), 1)
	job := func(name, query, ours, theirs string) contest {
		return contest{
			name: "files: " + name, setup: setup, repeat: 2,
			ours: hive(fmt.Sprintf(query, ours)), theirs: fmt.Sprintf(query, theirs),
		}
	}
	return []contest{
		job("Hive's JsonSerDe with a struct", nested, "hive_json", json),
		job("OpenX's JsonSerDe with a struct", nested, "openx_json", json),
		job("OpenCSVSerde", "select shop, count(*), sum(cast(paid as decimal(12,2))), max(ts)"+byShop, "click_csv", csv),
		job("Avro, four of six columns", "select shop, sum(paid), max(ts), max(viewer)"+byShop, "click_avro", parquet),
		job("ORC with zlib, four of ten columns", grouped, "click_zlib", parquet),
		job("ORC with Snappy, four of ten columns", grouped, "click_snappy", parquet),
		job("ORC with zlib, one day of many",
			"select shop, sum(seconds) from %s where day = '2023-11-20' group by shop order by shop", "click_zlib", parquet),
		job("ORC, the top ten with two long columns",
			"select id, paid, page, line from %s order by paid desc, id limit 10", "click_zlib", parquet),
		job("ORC, one row by its id", "select * from %s where id = 654321", "click_zlib", parquet),
		job("ORC, the long rows of one viewer",
			"select id, line from %s where viewer = 4321 order by id", "click_zlib", parquet),
	}
}
