-- Users' own functions. Needs Java.
add jar ${jar};
create temporary function twice as 'example.Plain$Twice';
create temporary function tally as 'example.Plain$Tally';
create temporary function seq as 'example.Plain$Sequence';
create temporary function unruly as 'example.Plain$Unruly';
create temporary function inspect as 'example.Inspect';
create temporary function pairs as 'example.Pairs';
create temporary function longest as 'example.Longest';
create temporary function their_avg as 'org.apache.hadoop.hive.ql.udf.generic.GenericUDAFAverage';
create temporary function their_count as 'org.apache.hadoop.hive.ql.udf.generic.GenericUDAFCount';
create temporary function their_corr as 'org.apache.hadoop.hive.ql.udf.generic.GenericUDAFCorrelation';
create table t(id int, s string, x double, g string, line string) row format delimited fields terminated by ',';
load data local inpath '${dir}/t.txt' into table t;
select twice(id), twice(s), twice(x), twice(cast(id as tinyint)), twice(cast(x as float)), twice(twice(s)) from t;
--> 2	oneone	3.0	2	3.0	oneoneoneone
--> 4	中文中文	-4.0	4	-4.0	中文中文中文中文
--> 6	threethree	NULL	6	NULL	threethreethreethree
--> 8	none	16.5	8	16.5	nonenone
select twice('a'), twice(21), twice(1.5D), twice(cast(null as string));
--> aa	42	3.0	none
select twice(array(1));
--! twice
select tally(split(s, '')), tally(array('a', 'b', 'A'))['A'] from t where id < 3;
--> {"":[3],"E":[2],"N":[1],"O":[0]}	[0,2]
--> {"":[2],"中":[0],"文":[1]}	[0,2]
select id, seq() from t;
--> 1	1
--> 2	2
--> 3	3
--> 4	4
select count(distinct n) from (select seq() n from t) a where n > 1;
--> 3
select unruly(if(id = 2, 'throw', g)) from t;
--! the Java function unruly failed: java.lang.IllegalStateException: told to throw, at example.Plain$Unruly.evaluate(Plain.java:
select id, if(id > 9, unruly(concat('thr', if(id > 0, 'ow', ''))), 'spared') from t where id < 3;
--> 1	spared
--> 2	spared
select inspect(id), inspect(s), inspect(7), inspect(id > 1), inspect(cast(id as bigint)), inspect(cast(x as float)) from t;
--> {"type":"int","constant":false,"value":1}	{"type":"string","constant":false,"value":"one"}	{"type":"int","constant":true,"value":7}	{"type":"boolean","constant":false,"value":false}	{"type":"bigint","constant":false,"value":1}	{"type":"float","constant":false,"value":1.5}
--> {"type":"int","constant":false,"value":2}	{"type":"string","constant":false,"value":"中文"}	{"type":"int","constant":true,"value":7}	{"type":"boolean","constant":false,"value":true}	{"type":"bigint","constant":false,"value":2}	{"type":"float","constant":false,"value":-2.0}
--> {"type":"int","constant":false,"value":3}	{"type":"string","constant":false,"value":"three"}	{"type":"int","constant":true,"value":7}	{"type":"boolean","constant":false,"value":true}	{"type":"bigint","constant":false,"value":3}	{"type":"float","constant":false,"value":null}
--> {"type":"int","constant":false,"value":4}	{"type":"string","constant":false,"value":null}	{"type":"int","constant":true,"value":7}	{"type":"boolean","constant":false,"value":true}	{"type":"bigint","constant":false,"value":4}	{"type":"float","constant":false,"value":8.25}
select inspect(cast(x as decimal(6,2))), inspect(cast(s as char(4))), inspect(cast(s as varchar(2))), inspect(date_add('2020-02-27', id)),
  inspect(cast(id + 0.25 as timestamp)), base64(inspect(cast(s as binary)).value) from t;
--> {"type":"decimal(6,2)","constant":false,"value":1.5}	{"type":"char(4)","constant":false,"value":"one "}	{"type":"varchar(2)","constant":false,"value":"on"}	{"type":"date","constant":false,"value":"2020-02-28"}	{"type":"timestamp","constant":false,"value":"1970-01-01 00:00:01.25"}	b25l
--> {"type":"decimal(6,2)","constant":false,"value":-2}	{"type":"char(4)","constant":false,"value":"中文  "}	{"type":"varchar(2)","constant":false,"value":"中文"}	{"type":"date","constant":false,"value":"2020-02-29"}	{"type":"timestamp","constant":false,"value":"1970-01-01 00:00:02.25"}	5Lit5paH
--> {"type":"decimal(6,2)","constant":false,"value":null}	{"type":"char(4)","constant":false,"value":"thre"}	{"type":"varchar(2)","constant":false,"value":"th"}	{"type":"date","constant":false,"value":"2020-03-01"}	{"type":"timestamp","constant":false,"value":"1970-01-01 00:00:03.25"}	dGhyZWU=
--> {"type":"decimal(6,2)","constant":false,"value":8.25}	{"type":"char(4)","constant":false,"value":null}	{"type":"varchar(2)","constant":false,"value":null}	{"type":"date","constant":false,"value":"2020-03-02"}	{"type":"timestamp","constant":false,"value":"1970-01-01 00:00:04.25"}	NULL
select inspect(array(id, null)), inspect(map(g, array(x))), inspect(named_struct('a', id, 'b', named_struct('c', s))) from t;
--> {"type":"array<int>","constant":false,"value":[1,null]}	{"type":"map<string,array<double>>","constant":false,"value":{"a":[1.5]}}	{"type":"struct<a:int,b:struct<c:string>>","constant":false,"value":{"a":1,"b":{"c":"one"}}}
--> {"type":"array<int>","constant":false,"value":[2,null]}	{"type":"map<string,array<double>>","constant":false,"value":{"a":[-2.0]}}	{"type":"struct<a:int,b:struct<c:string>>","constant":false,"value":{"a":2,"b":{"c":"中文"}}}
--> {"type":"array<int>","constant":false,"value":[3,null]}	{"type":"map<string,array<double>>","constant":false,"value":{"b":[null]}}	{"type":"struct<a:int,b:struct<c:string>>","constant":false,"value":{"a":3,"b":{"c":"three"}}}
--> {"type":"array<int>","constant":false,"value":[4,null]}	{"type":"map<string,array<double>>","constant":false,"value":{"b":[8.25]}}	{"type":"struct<a:int,b:struct<c:string>>","constant":false,"value":{"a":4,"b":{"c":null}}}
select inspect(1, 2);
--! inspect takes one argument
select pairs(line) from t;
--> a	1
--> b	2
--> c	3
select pairs('z=26') as (k, v);
--> z	26
select id, name, amount from t lateral view pairs(line) p;
--> 1	a	1
--> 1	b	2
--> 3	c	3
select id, k, v from t lateral view outer pairs(line) p as k, v where v is null or v > 1;
--> 1	b	2
--> 2	NULL	NULL
--> 3	c	3
--> 4	NULL	NULL
select g, longest(s), their_avg(x), their_count(distinct s), their_count(s), round(their_corr(id, x), 6) from t group by g order by g;
--> a	one	-0.25	2	2	-1.0
--> b	three	8.25	1	1	NULL
select longest(s), their_count(s), their_avg(x) from t where id > 9;
--> NULL	0	NULL
select id, longest(s) over (partition by g), their_avg(x) over (order by id rows 1 preceding) from t order by id;
--> 1	one	1.5
--> 2	one	-0.25
--> 3	three	-2.0
--> 4	three	8.25
select g from t group by g having longest(s) = 'three';
--> b
create table kept as select id, twice(s) s2, inspect(x).value x from t;
select * from kept order by id;
--> 1	oneone	1.5
--> 2	中文中文	-2.0
--> 3	threethree	NULL
--> 4	none	8.25
select reflect2(s, 'length'), reflect2(id, 'toString'), reflect2(s, 'replace', 'e', 'E'), reflect('java.lang.Integer', 'toHexString', id * 100) from t;
--> 3	1	onE	64
--> 2	2	中文	c8
--> 5	3	thrEE	12c
--> NULL	4	NULL	190
select reflect2('a', 'isEmpty'), reflect2(cast(null as string), 'length'), java_method('java.lang.Math', 'cbrt', 27D);
--> false	NULL	3.0
add file ${dir}/t.txt;
create temporary function first_line as 'example.Plain$FirstLine';
select first_line(concat('t.', if(id > 0, 'txt', ''))) from t where id = 1;
--> 1,one,1.5,a,a=1 b=2
create database lib;
create function lib.doubled as 'example.Plain$Twice' using jar 'file://${jar}';
select lib.doubled(id) from t where id = 2;
--> 4
create view lib.v as select lib.doubled(s) d from default.t where id = 1;
select * from lib.v;
--> oneone
use lib;
select doubled(4);
--> 8
show functions like '*doubled';
--> lib.doubled
drop function doubled;
select doubled(4);
--! unknown function doubled
drop temporary function twice;
select twice(1);
--! unknown function twice
-- t.txt --
1,one,1.5,a,a=1 b=2
2,中文,-2,a,none
3,three,\N,b,c=3
4,\N,8.25,b,\N
