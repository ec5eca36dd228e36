package main

import (
	"io/fs"
	"math/rand/v2"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/gulisql/gulisql/internal/hive/hivepath"
)

var oddFields = []string{
	"", " ", " 7 ", "-3", "+4", "007", "1,234", "1 234", "12.0", "1.234", "1.234.567", "4,5", ".5", "1e3", "1.2E+07", "1e999", "NaN", "１２", "3000000000",
	"99999999999999999999", "x", "#NAME?", "a b", "\u3000名\u00a0", `"q"`, `"a,b"`, `"a""b"`, `"open`, `in"side`, " People & Blogs ", "a&", "优酷", "SOHU", "6", "😀", `\N`,
}

// messyLog damages the fields of a good line, now and then, as people and spreadsheets do.
func messyLog(good, separator string) string {
	random := rand.New(rand.NewPCG(1, uint64(len(good))))
	lines := []string{"\ufeffA title", strings.Repeat("名称"+separator, 10)}
	for range 1500 {
		fields := strings.Split(good, "|")
		for range random.IntN(3) {
			switch i := random.IntN(len(fields)); random.IntN(8) {
			case 0:
				fields = fields[:i+1]
			case 1:
				fields = slices.Insert(fields, i, oddFields[random.IntN(len(oddFields))])
			default:
				fields[i] = oddFields[random.IntN(len(oddFields))]
			}
		}
		lines = append(lines, strings.Join(fields, separator)+[]string{"", "", "", separator, "\r", "\n,;"}[random.IntN(6)])
	}
	return strings.Join(lines, "\n") + "\nbad \xff\t\"名\\😀\" \xe5\x90 \xed\xa0\x80 \xc0\xaf\x01\nas it is: \ufffd\t\""
}

func TestSparkCleansMessyLogsAsWeDo(t *testing.T) {
	here, spark := engines(t)
	for kind, good := range map[string]string{
		"videos": "abcdefghijk|ann|650|Film & Animation|135|424|4.34|13|74|AAAAAAAAAAA|BBBBBBBBBBB",
		"users":  "ann|5|20",
		"tvplay": "大明王朝 1566|2|900|8|7|6|5",
	} {
		dir := filepath.Join(t.TempDir(), "日志 a+b'c")
		must(0, os.Mkdir(dir, 0o777))
		write(t, filepath.Join(dir, "log.txt"), "the crawler's report")
		write(t, filepath.Join(dir, "a.txt"), messyLog(good, "\t"))
		write(t, filepath.Join(dir, "b.csv"), messyLog(good, ","))
		if kind == "tvplay" {
			write(t, filepath.Join(dir, "c.txt"), messyLog(good, " "))
		}
		loaded := func(e engine, more ...string) string {
			summary := e.run(append([]string{"etl", kind, hivepath.FileURI(dir), "--table", kind}, more...)...)
			summary = strings.NewReplacer("file://", "", filepath.ToSlash(dir), "").Replace(summary)
			return summary + sorted(e.run("-e", "select * from "+kind)) + sorted(e.run("-e",
				"select substr(file, -5), line, reason, text from "+kind+"_rejects"))
		}
		// The smaller blocks cut each file in several, as a large one is cut.
		sameLines(t, kind, loaded(here), loaded(spark, "--hiveconf", "spark.sql.files.maxPartitionBytes=20000"))
	}
}

func TestSparkKeepsTheOldTableWhenALoadFails(t *testing.T) {
	_, spark := engines(t)
	dir := t.TempDir()
	good, gbk := write(t, filepath.Join(dir, "good"), "甲\t1\t1\t2\t3\t4\t5\nbad\n"), write(t, filepath.Join(dir, "gbk"), "\xd2\xd2;2;3000000000;2;3;4;5\n")
	spark.run("-e", "create table tvplay (views int, name string, favorites int, comments int, dislikes int, likes int) "+
		"comment 'mine' partitioned by (site string) stored as orc tblproperties ('team' = 'red')")
	spark.run("etl", "tvplay", good)
	spark.fails(`good", line 2: too few fields`, "etl", "tvplay", good, "--strict")
	spark.fails("--encoding gbk", "etl", "tvplay", good, gbk)
	spark.fails("3000000000 does not fit the column views", "etl", "tvplay", gbk, "--encoding", "gbk", "--delimiter", ";")
	spark.fails("Path does not exist", "etl", "tvplay", good+"-not")
	spark.fails("choose another name with --table", "etl", "users", good, "--table", "tvplay")
	must(0, os.Mkdir(filepath.Join(dir, "day=1"), 0o777))
	spark.fails("Unexpected end of input stream", "etl", "tvplay", write(t, filepath.Join(dir, "day=1", "cut.gz"), "\x1f\x8b\x08"))
	spark.fails("has subfolders whose files would not be read", "etl", "tvplay", hivepath.FileURI(dir))
	must(0, os.Rename(filepath.Join(dir, "day=1"), filepath.Join(dir, "more")))
	spark.fails("has subfolders whose files would not be read", "etl", "tvplay", hivepath.FileURI(dir))
	spark.run("etl", "tvplay", good, "--append")
	const row = "1\t甲\t2\t3\t4\t5\tyouku\n"
	if got := spark.run("-e", "select * from tvplay; select line from tvplay_rejects; show tables like 'gulisql*'"); got != row+row+"2\n2\n" {
		t.Errorf("got %q", got)
	}
	spark.run("etl", "tvplay", write(t, filepath.Join(dir, "next"), "\xd2\xd2;2;9;2;3;4;5"), "--encoding", "gbk", "--delimiter", ";")
	if got := spark.run("-e", "select * from tvplay; select * from tvplay_rejects; show partitions tvplay"); got != "9\t乙\t2\t3\t4\t5\tsouhu\nsite=souhu\n" {
		t.Errorf("got %q", got)
	}
	if got := spark.run("-e", "show create table tvplay"); !strings.Contains(got, "COMMENT 'mine'") || !strings.Contains(got, "'team' = 'red'") {
		t.Errorf("got %s", got)
	}
}

// Grants belong to the table's entry in the catalog and to its folder. Spark has no GRANT, so this checks that those last.
func TestSparkFillsATableInPlace(t *testing.T) {
	_, spark := engines(t)
	log := write(t, filepath.Join(t.TempDir(), "log"), "ann\t1\t2\nbad\n")
	const columns = " (uploader string comment 'who', videos int, friends int) "
	spark.run("-e", "create table own"+columns+"using parquet comment 'mine' tblproperties ('team' = 'red'); insert into own values ('old', 0, 0);"+
		"create table hives"+columns+"stored as parquet; insert into hives values ('old', 0, 0);"+
		"alter table hives set tblproperties ('parquet.compression' = 'broken');"+
		"create table hives_rejects stored as parquet as select 'f' file, 7L line, 'r' reason, 't' text;"+
		"create table headed"+columns+"tblproperties ('skip.header.line.count' = '1')")
	described := spark.run("-e", "describe formatted own")
	dir := regexp.MustCompile(`Location\s+file:(.*?)\t`).FindStringSubmatch(described)[1]
	folder := must(os.Stat(dir))
	spark.run("etl", "users", log, "--table", "own")
	sameLines(t, "the table before and after", described, spark.run("-e", "describe formatted own"))
	if !os.SameFile(folder, must(os.Stat(dir))) || len(must(fs.Glob(os.DirFS(dir), "_gulisql*"))) > 0 {
		t.Errorf("%s is another folder, or holds staged files", dir)
	}
	spark.fails("codec broken", "etl", "users", log, "--table", "hives")
	spark.fails("skips a header", "etl", "users", log, "--table", "headed")
	if got := spark.run("-e", "alter table hives unset tblproperties ('parquet.compression');"+
		"select * from own; select * from hives; select line from hives_rejects; show tables like 'gulisql*'"); got != "ann\t1\t2\nold\t0\t0\n7\n" {
		t.Errorf("got %q", got)
	}
}
