-- TRANSFORM, MAP and REDUCE. Needs sh.
create table t(id int, s string, x double, tags array<string>) row format delimited fields terminated by ',' collection items terminated by '&';
load data local inpath '${dir}/t.txt' into table t;
select transform(id, s, x) using 'cat' from t;
--> 1	the cat	1.5
--> 2	中文 the	-2.0
--> 3	\N	\N
--> 4	cat the	8.25
select transform(id) using 'cat' from t;
--> 1	NULL
--> 2	NULL
--> 3	NULL
--> 4	NULL
select transform(id, s, x) using 'cat' as a, b from t;
--> 1	the cat
--> 2	中文 the
--> 3	NULL
--> 4	cat the
select transform(id, s) using 'cat' as (a, b, c) from t;
--> 1	the cat	NULL
--> 2	中文 the	NULL
--> 3	NULL	NULL
--> 4	cat the	NULL
select a + 1, b, c from (select transform(id, s, x) using 'cat' as (a int, b int, c decimal(4,1)) from t) r;
--> 2	NULL	1.5
--> 3	NULL	-2.0
--> 4	NULL	NULL
--> 5	NULL	8.3
select transform(*) using 'cat' as (a, b, c, d) from t where id < 3;
--> 1	the cat	1.5	["a","b"]
--> 2	中文 the	-2.0	["c"]
select transform(map('k', id), named_struct('n', s), id > 1, cast(x as decimal(6,3)), cast(id as timestamp)) using 'cat' as a, b, c, d, e from t;
--> {"k":1}	{"n":"the cat"}	false	1.500	1970-01-01 00:00:00.001
--> {"k":2}	{"n":"中文 the"}	true	-2.000	1970-01-01 00:00:00.002
--> {"k":3}	{"n":null}	true	NULL	1970-01-01 00:00:00.003
--> {"k":4}	{"n":"cat the"}	true	8.250	1970-01-01 00:00:00.004
select transform(id, s) using "sed 's/\\N/null/'" as a, b from t;
--> 1	the cat
--> 2	中文 the
--> 3	null
--> 4	cat the
select transform(id, s, x) using 'tr "\t" "|"' as line from t;
--> 1|the cat|1.5
--> 2|中文 the|-2.0
--> 3|\N|\N
--> 4|cat the|8.25
select transform(concat('a\tb', id), 'c') using 'cat' as a, b, c from t where id = 1;
--> a	b1	c
select transform('a\nb') using 'cat' as a from t where id = 1;
--> a
--> b
select transform(id, s, tags) row format delimited fields terminated by '|' collection items terminated by '+' using 'cat' as line from t;
--> 1|the cat|a+b
--> 2|中文 the|c
--> 3|\N|\N
--> 4|cat the|
select b, c[1] from (select transform(id, s, tags) row format delimited fields terminated by '|' collection items terminated by '+'
  using 'cat' as (a int, b string, c array<string>) row format delimited fields terminated by '|' collection items terminated by '+' from t) r;
--> the cat	b
--> 中文 the	NULL
--> NULL	NULL
--> cat the	NULL
select transform(id, s) row format serde 'org.apache.hadoop.hive.serde2.lazy.LazySimpleSerDe' with serdeproperties ('field.delim' = '#')
  using 'cat' as line from t;
--> 1#the cat
--> 2#中文 the
--> 3#\N
--> 4#cat the
select transform(g, n) using 'cat' as a, b from (select id % 2 g, count(*) n from t group by id % 2) r;
--~ 0	2
--~ 1	2
select transform(id % 2, count(*)) using 'cat' as a, b from t group by id % 2;
--~ 0	2
--~ 1	2
select transform(id, s) using 'cat' as a, b from t order by a desc limit 2;
--> 4	cat the
--> 3	NULL
select transform(id) using 'cat' as a from t where id > 9;
--0
select count(*) from (select transform(id) using 'wc -l' as n from t where id > 9) r;
--> 0
select trim(n) from (select transform(id) using 'wc -l' as n from t) r;
--> 4
select l.a, r.s from (select transform(id) using 'cat' as (a int) from t) l join t r on l.a = r.id + 1 order by l.a;
--> 2	the cat
--> 3	中文 the
--> 4	NULL
add file ${dir}/words.sh ${dir}/count.sh;
create table counts(word string, n int);
from (from t map s using 'sh words.sh' as word, n cluster by word) m
insert overwrite table counts reduce word, n using 'sh count.sh' as word, n;
select * from counts order by word;
--> cat	2
--> the	3
--> 中文	1
select transform(word, n) using 'sh count.sh' as (word string, n int)
from (select transform(s) using 'sh words.sh' as word, n from t distribute by word sort by word desc) m;
--~ 中文	1
--~ the	3
--~ cat	2
insert overwrite table counts select transform(s) using 'sh -c "cat; echo it went wrong >&2; exit 3"' as a, b from t;
--! it went wrong
select count(*) from counts;
--> 3
select transform(s) using 'no-such-program' as a from t;
--! cannot start
set hive.transform.escape.input=true;
select a, length(a), b from (select transform('a\tb\\c', s) using 'cat' as a, b from t where id = 1) r;
--> a	b\c	5	the cat
select length(a) from (select transform('a\nb') using 'cat' as a from t where id = 1) r;
--> 3
-- t.txt --
1,the cat,1.5,a&b
2,中文 the,-2,c
3,\N,\N,\N
4,cat the,8.25,
-- words.sh --
grep -v N | tr ' ' '\n' | while read -r word; do printf '%s\t1\n' "$word"; done
-- count.sh --
cut -f1 | uniq -c | while read -r count word; do printf '%s\t%s\n' "$word" "$count"; done
