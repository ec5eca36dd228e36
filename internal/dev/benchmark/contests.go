package main

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/gulisql/gulisql/internal/guli/sample"
)

// contest is one piece of work, as gulisql commands and as DuckDB SQL. Both must print the same.
type contest struct {
	name         string
	before, ours [][]string
	theirs       string
	// peer, if set, is a script of gulisql's that stands in for DuckDB.
	peer string
	// setup is a script that runs once, before the first of the contests that have it.
	setup string
	// digest is SQL that must give the same for the files of both, which stand at its %s.
	digest, ourFiles, theirFiles string
	needed                       bool // by later contests
	repeat                       int  // more runs, for short work
}

func hive(sql string) [][]string { return [][]string{{"-e", sql}} }

func quoted(path string) string {
	return "'" + strings.ReplaceAll(filepath.ToSlash(path), "'", "''") + "'"
}

const (
	videoFiles = "warehouse/gulivideo/*.parquet"
	video      = "'" + videoFiles + "'"
	rawText    = `header = false, delim = '\t', quote = '', escape = '', auto_detect = false, null_padding = true`
	rowDigest  = "SELECT count(*), bit_xor(hash(t)) FROM '%s' t"
)

func videoColumns(count, rate string) string {
	return fmt.Sprintf("videoid: 'VARCHAR', uploader: 'VARCHAR', age: 'INT', category: 'VARCHAR', length: 'INT', views: 'BIGINT', rate: '%s', ratings: '%s', comments: '%[2]s'", rate, count)
}

func contests(logs sample.Logs) []contest {
	all := []contest{
		{name: "`select 1`", ours: hive("select 1"), theirs: "select 1", repeat: 10},
		cleanVideos(logs),
	}
	all = slices.Concat(all, exercises(), warehouseJobs())
	return append(slices.Concat(all, orcContests(), fileContests(), shapeContests()), courseRoute(logs), contest{
		name:   "print 1,000,000 rows",
		ours:   hive("select videoid, uploader, views, rate, r from gulivideo lateral view explode(relatedid) t as r limit 1000000"),
		theirs: "select videoid, uploader, views, rate, unnest(relatedid) from " + video + " limit 1000000",
	}, plays(logs))
}

func cleanVideos(logs sample.Logs) contest {
	var related, declared []string
	for i := range 20 {
		related, declared = append(related, fmt.Sprint("r", i)), append(declared, fmt.Sprintf("r%d: 'VARCHAR'", i))
	}
	return contest{
		name: "`etl videos`", needed: true, ours: [][]string{{"etl", "videos", logs.Videos}},
		theirs: fmt.Sprintf(`SET preserve_insertion_order = false;
			COPY (SELECT videoid, uploader, age, string_split(replace(category, ' ', ''), '&') AS category, length, views, rate, ratings, comments,
				list_filter([%s], lambda id: id IS NOT NULL) AS relatedid
			FROM read_csv(%s, %s, ignore_errors = true, columns = {%s, %s}) WHERE comments IS NOT NULL) TO 'videos.parquet'`,
			strings.Join(related, ", "), quoted(filepath.Join(logs.Videos, "[0-9]*")), rawText, videoColumns("BIGINT", "DOUBLE"), strings.Join(declared, ", ")),
		digest: rowDigest, ourFiles: videoFiles, theirFiles: "videos.parquet",
	}
}

func exercises() (all []contest) {
	const hiveCategories, duckCategories = "gulivideo lateral view explode(category) t as c", "(select *, unnest(category) as c from " + video + ")"
	add := func(name, query string) {
		ours := strings.NewReplacer("@categories", hiveCategories, "@video", "gulivideo", "@explode", "explode")
		theirs := strings.NewReplacer("@categories", duckCategories, "@video", video, "@explode", "unnest", "array_contains", "list_contains")
		all = append(all, contest{name: name, ours: hive(ours.Replace(query)), theirs: theirs.Replace(query), repeat: 2})
	}
	add("top videos", "select videoid, views from @video order by views desc, videoid limit 10")
	add("top categories", "select c, count(*) as n from @categories group by c order by n desc, c limit 10")
	add("top in one category", "select videoid, views from @video where array_contains(category, 'Music') order by views desc, videoid limit 10")
	add("categories of related videos", `select c, count(*) as n from (select @explode(v.category) as c from
		(select distinct id from (select @explode(relatedid) as id from (select relatedid, views, videoid from @video order by views desc, videoid limit 50) a) b) r
		join @video v on r.id = v.videoid) d group by c order by n desc, c`)
	for _, rank := range []string{"row_number", "rank", "dense_rank"} {
		add("top 10 of each category, `"+rank+"()`", "select c, views, k from (select c, views, "+rank+
			"() over (partition by c order by views desc) as k from @categories) r where k <= 10 order by c, k, views")
	}
	add("top 10 of each category by ratings, `dense_rank()`", `select c, ratings, k from (
		select c, ratings, dense_rank() over (partition by c order by ratings desc) as k from @categories) r
		where k <= 10 order by c, k`)
	var ours, theirs []string
	for _, c := range all {
		ours, theirs = append(ours, c.ours[0][1]), append(theirs, c.theirs)
	}
	return append(all, contest{name: "the eight exercises in one script", ours: hive(strings.Join(ours, ";\n")), theirs: strings.Join(theirs, ";\n")})
}

// orcContests measure ORC against our own Parquet.
func orcContests() []contest {
	const setup = "create table in_orc stored as orc as select * from gulivideo; create table in_parquet stored as parquet as select * from gulivideo"
	all := exercises()
	script := all[len(all)-1].ours[0][1]
	on := func(table string) string { return strings.ReplaceAll(script, "gulivideo", table) }
	const fill = "insert overwrite table %s select * from gulivideo"
	return []contest{
		{name: "ORC over Parquet: the eight exercises", setup: setup, ours: hive(on("in_orc")), peer: on("in_parquet")},
		{
			name: "ORC over Parquet: writing the videos", setup: setup, ours: hive(fmt.Sprintf(fill, "in_orc")), peer: fmt.Sprintf(fill, "in_parquet"),
			ourFiles: "warehouse/in_orc/*", theirFiles: "warehouse/in_parquet/*",
		},
	}
}

func courseRoute(logs sample.Logs) contest {
	const columns = "(videoid string, uploader string, age int, category array<string>, length int, views bigint, rate float, ratings int, comments int, relatedid array<string>)"
	return contest{
		name: "LOAD text, INSERT into Parquet",
		before: append([][]string{{"etl", "videos", logs.Videos, "--out", "cleaned", "--format", "text"}}, hive(
			"create table ori"+columns+` row format delimited fields terminated by '\t' collection items terminated by '&'; create table copied`+columns+" stored as parquet")...),
		ours: hive("load data local inpath 'cleaned' overwrite into table ori; insert overwrite table copied select * from ori"),
		theirs: fmt.Sprintf(`COPY (SELECT * REPLACE (string_split(category, '&') AS category, string_split(relatedid, '&') AS relatedid)
			FROM read_csv('cleaned/part-*', %s, columns = {%s, relatedid: 'VARCHAR'})) TO 'copied.parquet'`, rawText, videoColumns("INT", "FLOAT")),
		// Hive reads the age " 0 " as NULL, and DuckDB as 0.
		digest: "SELECT count(*), bit_xor(hash(t)) FROM (SELECT * EXCLUDE (age) FROM '%s') t", ourFiles: "warehouse/copied/*.parquet", theirFiles: "copied.parquet",
	}
}

func plays(logs sample.Logs) contest {
	return contest{
		name: "`etl tvplay` and the per-site export",
		ours: [][]string{{"etl", "tvplay", logs.TVPlay}, {"export", "tvplay_by_site", "sites", "--partition-by", "site", "--format", "hadoop"}},
		theirs: fmt.Sprintf(`SET preserve_insertion_order = false;
			COPY (SELECT * REPLACE (['youku', 'souhu', 'tudou', 'aiqiyi', 'xunlei'][site] AS site)
				FROM read_csv(%s, %s, ignore_errors = true, columns = {name: 'VARCHAR', site: 'INT', a: 'BIGINT', b: 'BIGINT', c: 'BIGINT', d: 'BIGINT', e: 'BIGINT'})
				WHERE site BETWEEN 1 AND 5 AND e IS NOT NULL) TO 'plays' (FORMAT parquet, PARTITION_BY (site), OVERWRITE);
			COPY (SELECT site, name, concat_ws(' ', sum(a), sum(b), sum(c), sum(d), sum(e)) FROM 'plays/*/*.parquet' GROUP BY site, name ORDER BY name)
				TO 'sums' (FORMAT csv, DELIMITER '\t', HEADER false, QUOTE '', PARTITION_BY (site), OVERWRITE)`, quoted(logs.TVPlay), rawText),
		digest:   "SELECT count(*), bit_xor(hash(name, sums)) FROM read_csv('%s', hive_partitioning = false, " + rawText + ", columns = {name: 'VARCHAR', sums: 'VARCHAR'})",
		ourFiles: "sites/*-r-00000", theirFiles: "sums/*/*.csv",
	}
}
