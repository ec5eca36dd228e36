-- Rules that few queries meet: * among arguments, the names of fields, wide sums, decimal ranges, samples by size.
create table p(a int) partitioned by (s string);
insert into p partition(s='x') values (1);
select struct(*), struct(p.*), hash(*) from p;
--> {"col1":1}	{"col1":1}	1
select struct(*) from (select * from p) q;
--> {"col1":1}
select struct(*) from (select a, s from p) q;
--> {"col1":1,"col2":"x"}
create view pv as select * from p;
select struct(*) from pv;
--> {"col1":1,"col2":"x"}
create table o(x struct<aB:int,Cd:array<struct<eF:int>>>) stored as orc;
insert into o select named_struct('aB', a, 'Cd', array(named_struct('eF', 2))) from p;
select x, x.ab, x.CD from o;
--> {"aB":1,"Cd":[{"eF":2}]}	1	[{"eF":2}]
select x.ab, x from o order by ab;
--> 1	{"ab":1,"cd":[{"ef":2}]}
describe o;
--> x                   	struct<aB:int,Cd:array<struct<eF:int>>>	                    
create table q stored as parquet as select * from o;
select * from q;
--> {"ab":1,"cd":[{"ef":2}]}
create table plain(x struct<aB:int>);
insert into plain select named_struct('aB', a) from p;
select * from plain;
--> {"ab":1}
select named_struct('a', a, 'A', s), named_struct('a', a, 'a', s).a from p;
--> {"a":1,"a":"x"}	1
create table twice(x struct<a:int,a:string>);
insert into twice select named_struct('a', a, 'a', s) from p;
select x, x.a from twice;
--> {"a":1,"a":"x"}	1
create table w(g int, d decimal(38,0), e decimal(38,30)) row format delimited fields terminated by ',';
load data local inpath '${dir}/w.txt' into table w;
select g, sum(d), sum(e), count(d) from w group by g order by g;
--> 1	NULL	NULL	2
--> 2	NULL	NULL	2
--> 3	99999999999999999999999999999999999999	-1.499999999999999999999999999999	2
--> 4	-1	NULL	2
select g, sum(e) over (partition by g) from w where g > 2 order by g;
--> 3	-1.499999999999999999999999999999
--> 3	-1.499999999999999999999999999999
--> 4	NULL
--> 4	NULL
select sum(d) from w where g > 9;
--> NULL
select abs(sum(cast(rand() - 0.5 as decimal(38,10)))) <= 50 from (select explode(split(space(99), ' '))) r;
--3 each of the 100 numbers lies within 0.5 of zero
--> true
create table n(k decimal(6,2), v int) row format delimited fields terminated by ',';
load data local inpath '${dir}/n.txt' into table n;
select k, sum(v) over (order by k range 1 preceding), sum(v) over (order by k range between current row and 1 following),
  sum(v) over (order by k range between 3 preceding and 1 preceding), sum(v) over (order by k desc range between 1 following and 2 following) from n order by k;
--> 0.00	1	11	NULL	NULL
--> 1.50	11	11110	NULL	NULL
--> 2.00	110	11100	1	1
--> 2.99	1110	11000	1	1
--> 3.20	11110	10000	1	NULL
select v from n tablesample(3B);
--> 1
select v from n tablesample(4B);
--> 1
--> 10
select v from n tablesample(12B) s where v > 1;
--> 10
--> 100
select v from n tablesample(50 percent);
--> 1
--> 10
--> 100
--> 1000
select v from n tablesample(1M);
--> 1
--> 10
--> 100
--> 1000
--> 10000
select count(*) from n tablesample(4B);
--> 5
select count(*) from n tablesample(1 percent);
--> 5
-- w.txt --
1,99999999999999999999999999999999999999,99999999.5
1,99999999999999999999999999999999999999,0.5
2,-99999999999999999999999999999999999999,-60000000
2,-1,-60000000
3,99999999999999999999999999999999999998,0.000000000000000000000000000001
3,1,-1.5
4,-18446744073709551616,\N
4,18446744073709551615,\N
-- n.txt --
0,1
1.5,10
2,100
2.99,1000
3.2,10000
