package filetest

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/gulisql/gulisql/internal/dev/querytest"
)

const manyRows = 12000

// Strings that repeat go to DuckDB as dictionaries, and other values take the readers' quick ways.
// The column late has few strings at first, and many after that.
const makeMany = `create table numbers stored as parquet as
		select pos as i from (select posexplode(split(space(11999), ' '))) x;
	create table plain stored as parquet as select i,
		elt(1 + i % 7, 'a', '', null, '北京', 'twelve_bytes', 'a string of more than sixteen bytes', 'b') as few,
		concat('the same start ', i % 300, ' the same end') as middle,
		if(i < 5000, 'early', string(i)) as late,
		named_struct('town', if(i % 11 = 0, null, concat('t', i % 5)), 'n', i * 1000003L) as place,
		if(i % 13 = 0, null, cast((i * i - 9000000) / 100 as decimal(12,2))) as paid,
		if(i % 17 = 0, null, i / 8) as score,
		cast(from_unixtime((i - 6000) * 100000L) as timestamp) as seen,
		split(concat('x', i % 3, ',y'), ',') as tags
	from numbers`

var manyQueries = []string{
	"select few, count(*), sum(paid), max(score), min(seen) from @ group by few",
	"select few, place.town, count(*), sum(place.n) from @ group by few, place.town",
	"select middle, count(distinct few), max(late) from @ group by middle",
	"select count(distinct late), count(few), count(place.town), sum(length(few)), max(upper(middle)) from @",
	"select i, few, place, tags from @ where few = '北京' and paid > 100000",
	"select i, few, late from @ where few is null and score < 40 or i % 1000 = 1",
	"select few, sum(i) from @ where few in ('', 'b') and paid <= -5.25 group by few",
	"select few, count(*) from @ where few > 'a' and middle like '%start 1%' group by few",
	"select a.few, count(*) from @ a join (select few from @ where i < 9) b on a.few = b.few group by a.few",
	"select few, i from @ order by few desc, place.town, i limit 20",
	"select max(n), sum(n) from (select row_number() over (partition by few, place.town order by i) n from @) w",
	"select tag, few, count(*) from @ lateral view explode(tags) t as tag group by tag, few",
	"select * from @",
}

// DuckDB reads the Parquet by itself, and so is the judge.
func TestManyRowsReadAlikeInEveryFormat(t *testing.T) {
	run := querytest.Start(t, makeMany)
	sorted := func(query, table string) []string {
		rows, err := run(strings.ReplaceAll(query, "@", table))
		if err != nil || len(rows) == 0 {
			t.Fatalf("%s on %s: %d rows, %v", query, table, len(rows), err)
		}
		return slices.Sorted(slices.Values(rows))
	}
	if got := sorted("select count(*), count(few) from @", "plain")[0]; got != fmt.Sprint(manyRows, "\t", manyRows-1714) {
		t.Fatalf("the table has %s rows and strings", got)
	}
	for i, storage := range []string{
		"stored as orc", "stored as avro", "stored as textfile", "stored as sequencefile",
		"row format serde 'org.apache.hive.hcatalog.data.JsonSerDe'",
		"row format serde 'org.openx.data.jsonserde.JsonSerDe'",
	} {
		table := fmt.Sprint("other", i)
		if _, err := run(fmt.Sprintf("create table %s %s as select * from plain", table, storage)); err != nil {
			t.Fatal(err)
		}
		for _, query := range manyQueries {
			if !slices.Equal(sorted(query, table), sorted(query, "plain")) {
				t.Errorf("%s differs for a table that is %s", query, storage)
			}
		}
	}
}

func TestRepeatedStringsKeepTheirStrayBytes(t *testing.T) {
	run := querytest.Start(t, makeMany)
	for _, table := range []string{"orc", "textfile"} {
		got, err := run(fmt.Sprintf(`create table in_%s stored as %[1]s as
				select cast(unhex(elt(1 + i %% 3, '61FF', '61FE', '61')) as string) as s from numbers;
			select hex(s), length(s), count(*) from in_%[1]s group by s order by 1`, table))
		if want := []string{"61\t1\t4000", "61FE\t2\t4000", "61FF\t2\t4000"}; !slices.Equal(got, want) {
			t.Errorf("%s: got %q, %v, want %q", table, got, err, want)
		}
	}
}

// A kernel is called once for a chunk in which its arguments do not change.
func TestAFunctionOfAPartitionsKeyGivesEveryRowItsValue(t *testing.T) {
	run := querytest.Start(t, makeMany+`; create table parts (i int) partitioned by (k string) stored as parquet;
		insert into parts partition (k) select i, elt(1 + i % 2, '2024-03-05', 'no date') from numbers`)
	got, err := run(`select count(concat(d, i)), min(concat(d, i)), sum(n + i), sum(f * i), count(if(i >= 0, t, null))
		from (select i, date_format(k, 'yyyy/MM/dd HH:mm') d, instr(reverse(k), '-') + crc32(k) * 0 n,
			cast(substr(reverse(k), 1, 2) as double) f, cast(k as timestamp) t from parts) p`)
	// The even numbers add up to 5999 * 6000, and have n = 3 and f = 50.
	want := fmt.Sprintf("6000\t2024/03/05 00:000\t%d\t1.7997E9\t6000", 11999*6000+3*6000)
	if !slices.Equal(got, []string{want}) {
		t.Errorf("got %q, %v, want %q", got, err, want)
	}
}

// The footers of files that are alike are read in full only once.
func TestPartitionsWhoseParquetDiffersAreEachReadByTheirOwnFooter(t *testing.T) {
	run := querytest.Start(t, `create table t (a int, seen timestamp) partitioned by (k int) stored as parquet;
		insert into t partition (k) values (1, '2024-01-01 00:00:00', 1), (2, null, 2), (3, null, 2), (4, null, 3),
			(5, '2024-01-01 00:00:00.123456789', 4), (6, null, 5);
		alter table t add columns (b string) cascade;
		insert into t partition (k) values (7, null, 'x', 6), (8, null, 'y', 7)`)
	got, err := run("select count(*), sum(a * k), max(seen), count(b) from t")
	if want := []string{"8\t171\t2024-01-01 00:00:00.123456789\t2"}; !slices.Equal(got, want) {
		t.Errorf("got %q, %v, want %q", got, err, want)
	}
}
