-- What a name means beside GROUP BY, and what aggregates see.
create table s(k int, r string, q int, p decimal(8,2)) row format delimited fields terminated by ',';
load data local inpath '${dir}/s.txt' into table s;
select upper(r) as r, count(*) from s group by r having r = 'north';
--> NORTH	3
select nvl(r, 'none') as r, count(*) from s group by r having r is null;
--> none	1
select sum(q) as r from s group by r having r = 'north';
--> 35
select sum(q) as q from s group by r having q > 10;
--> 50
--> 35
select k + 1 as k from s group by s.k having k > 4;
--> 6
select k + 1 as k from s group by k + 1 having k > 4;
--> 5
--> 6
select k + 1 as k from s group by k + 1 having k + 1 > 4;
--> 5
--> 6
select q as r, r as q from s group by r, q having q > 10;
--> 50	NULL
--> 20	north
select -k as k, max(q) as q from s group by k having k > 1 and max(q) > 5 order by k;
--> -5	50
--> -2	20
select k from s a join s b on a.k = b.k group by a.k;
--> 1
--> 2
--> 3
--> 4
--> 5
select count(*) from s a join s b on a.k = b.k + 1 group by b.k having k > 3;
--> 1
select k + 1, rank() over (order by k desc) from s a join s b on a.k = b.k + 1 group by a.k;
--> 6	1
--> 5	2
--> 4	3
--> 3	4
select k, max(a.q) from s a join s b on a.k = b.k + 1 group by b.k order by k desc;
--> 4	50
--> 3	5
--> 2	5
--> 1	20
select k from s a join s b on a.k = b.k group by a.k, b.k;
--! ambiguous
select max(k) from s a join s b on a.k = b.k group by a.k;
--! ambiguous
select collect_list(k), collect_set(r), count(distinct q) from s;
--> [3,4,1,2,5]	["north","south"]	4
select r, collect_list(k), count(distinct q), count(distinct -k) from s group by r;
--> NULL	[5]	1	1
--> north	[3,1,2]	3	3
--> south	[4]	1	1
select collect_list(k), count(distinct r, q) from s;
--> [5,3,1,2,4]	4
select r, avg(p) from s group by r with rollup;
--3 Hive 3.1.3 gives it the type of sum / count, here decimal(38,22)
--~ NULL	5.7500000000000000000000
--~ NULL	3.4800000000000000000000
--~ north	2.5500000000000000000000
--~ south	4.0000000000000000000000
select percentile_approx(q, 0.5, 2), percentile_approx(p, array(0.3, 0.6), 3), histogram_numeric(p, 3) from s;
--> 10.0	[1.875,2.9125]	[{"x":1.875,"y":2.0},{"x":3.95,"y":2.0},{"x":5.75,"y":1.0}]
select percentile_approx(i * i % 1009, array(0.1, 0.5, 0.93), 200), percentile_approx(i * 7919 % 10007 / 7, 0.4, 300), percentile_approx(i, 0.5)
from (select posexplode(split(space(11999), ' ')) as (i, x)) t;
--> [83.53749999999998,502.00000000000017,951.6256224535987]	569.6886341794337	5999.0
select count(*) from s tablesample (100 percent);
--> 5
-- s.txt --
1,north,10,1.50
2,north,20,2.25
3,north,5,3.90
4,south,5,4.00
5,\N,50,5.75
