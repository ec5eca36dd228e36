create table staff(id int, name string, team string, pay int, boss int) row format delimited fields terminated by ',';
create table teams(team string, floor_no int) row format delimited fields terminated by ',';
load data local inpath '${dir}/staff.txt' into table staff;
load data local inpath '${dir}/teams.txt' into table teams;
select team, count(*), sum(pay), collect_list(name) from staff group by team;
--> NULL	1	120	["yu"]
--> art	1	NULL	["zed"]
--> dev	3	700	["lan","bo","qi"]
--> ops	2	300	["mei","tao"]
select distinct boss, team from staff;
--> NULL	art
--> NULL	dev
--> 1	dev
--> 1	ops
--> 4	NULL
--> 4	ops
select pay div 100 h, count(*) n from staff group by pay div 100 having n > 1 or max(id) = 7 order by n desc, h;
--> 1	4
--> NULL	1
select name, boss, id from staff order by boss, id desc limit 2, 3;
--> mei	1	4
--> qi	1	3
--> bo	1	2
select name, boss from staff order by boss desc, name;
--> tao	4
--> yu	4
--> bo	1
--> mei	1
--> qi	1
--> lan	NULL
--> zed	NULL
select s.name, t.floor_no from staff s join teams t on s.team = t.team order by name;
--> bo	1
--> lan	1
--> mei	2
--> qi	1
--> tao	2
select name, t.team from staff s full join teams t on s.team = t.team and t.floor_no > 1;
--~ yu	NULL
--~ zed	NULL
--~ qi	NULL
--~ NULL	dev
--~ bo	NULL
--~ lan	NULL
--~ NULL	law
--~ tao	ops
--~ mei	ops
select a.name, b.name from staff a left join staff b on a.boss = b.id where b.id is null;
--~ lan	NULL
--~ zed	NULL
select name from staff s left semi join teams t on s.team = t.team and t.floor_no = 1;
--~ qi
--~ bo
--~ lan
select count(*) from staff a join staff b on a.boss <=> b.boss;
--> 17
select name from staff where staff.team in (select team from teams where floor_no > 1);
--~ tao
--~ mei
set hive.strict.checks.cartesian.product=false;
select name from staff where staff.id not in (select boss from staff);
--0
select name from staff s where not exists (select 1 from staff r where r.boss = s.id);
--~ bo
--~ qi
--~ tao
--~ yu
--~ zed
select team, boss, count(*), grouping__id from staff group by team, boss with rollup;
--~ NULL	NULL	1	1
--~ NULL	NULL	7	3
--~ NULL	4	1	0
--~ art	NULL	1	0
--~ art	NULL	1	1
--~ dev	NULL	1	0
--~ dev	NULL	3	1
--~ dev	1	2	0
--~ ops	NULL	2	1
--~ ops	1	1	0
--~ ops	4	1	0
select team, boss, sum(pay), grouping(boss) from staff where id < 4 group by team, boss grouping sets (team, boss, ());
--~ NULL	NULL	400	0
--~ NULL	NULL	700	1
--~ NULL	1	300	0
--~ dev	NULL	700	1
select team from staff union select team from teams;
--> NULL
--> art
--> dev
--> law
--> ops
select id, name from staff where id < 3 union all select 2.5, 'half' order by id;
--> 1.0	lan
--> 2.0	bo
--> 2.5	half
with rich as (select * from staff where pay > 150), top as (select max(pay) m from rich) select name from rich join top on pay = m;
--> lan
from staff select team, name, pay * 2 where team = 'ops' distribute by team sort by name desc;
--> ops	tao	200
--> ops	mei	400
select team, collect_list(name) from (select * from staff order by pay desc, id) t group by team;
--> NULL	["yu"]
--> art	["zed"]
--> dev	["lan","bo","qi"]
--> ops	["mei","tao"]
select name, row_number() over w, rank() over (partition by team order by pay), dense_rank() over (partition by team order by pay), ntile(2) over w, lag(pay) over w, lead(name, 2, 'none') over w from staff window w as (partition by team order by pay, id);
--~ yu	1	1	1	1	NULL	none
--~ zed	1	1	1	1	NULL	none
--~ qi	2	1	1	1	150	none
--~ bo	1	1	1	1	NULL	lan
--~ lan	3	3	2	2	150	none
--~ tao	1	1	1	1	NULL	none
--~ mei	2	2	2	2	100	none
select id, sum(pay) over (order by pay), count(*) over (order by pay range between 50 preceding and 10 following), avg(pay) over (order by id rows between 1 preceding and 1 following), max(pay) over (), first_value(boss, true) over (order by id), last_value(name) over (order by id rows between current row and 2 following), cume_dist() over (order by pay), percent_rank() over (order by pay) from staff;
--~ 7	NULL	1	120.0	400	1	zed	0.14285714285714285	0.0
--~ 6	220	2	110.0	400	1	zed	0.42857142857142855	0.3333333333333333
--~ 5	100	1	140.0	400	1	zed	0.2857142857142857	0.16666666666666666
--~ 4	720	3	150.0	400	1	yu	0.8571428571428571	0.8333333333333334
--~ 3	520	4	166.66666666666666	400	1	tao	0.7142857142857143	0.5
--~ 2	520	4	233.33333333333334	400	1	mei	0.7142857142857143	0.5
--~ 1	1120	1	275.0	400	NULL	qi	1.0	1.0
select team, sum(pay), sum(sum(pay)) over (order by team), rank() over (order by count(*) desc) from staff group by team;
--~ dev	700	820	1
--~ ops	300	1120	2
--~ art	NULL	120	3
--~ NULL	120	120	3
select id, collect_list(name) over (partition by team order by id), count(distinct pay) over (partition by team) from staff;
--~ 6	["yu"]	1
--~ 7	["zed"]	0
--~ 3	["lan","bo","qi"]	2
--~ 2	["lan","bo"]	2
--~ 1	["lan"]	2
--~ 5	["mei","tao"]	2
--~ 4	["mei"]	2
select * from (select team, name, rank() over (partition by team order by pay desc, id) r from staff) t where r <= 2;
--> NULL	yu	1
--> art	zed	1
--> dev	lan	1
--> dev	bo	2
--> ops	mei	1
--> ops	tao	2
select id, count(*) over (order by pay range between 50 preceding and 10 preceding), sum(id) over (order by pay range between 1 following and unbounded following) from staff;
--~ 7	0	21
--~ 5	0	16
--~ 6	1	10
--~ 3	2	5
--~ 2	2	5
--~ 4	2	1
--~ 1	0	NULL
select name from staff tablesample (2 rows);
--> lan
--> bo
create temporary macro bonus(p int, share double) p * share + 1;
select bonus(pay, 0.5) from staff where id < 3;
--> 201.0
--> 76.0
set hive.support.quoted.identifiers=none;
select `(pay|boss)?+.+` from staff where id = 1;
--> 1	lan	dev
set hive.support.quoted.identifiers=column;
select name from staff where pay > (select avg(pay) from staff) order by id;
--3 the mean pay is 1120 / 6
--> lan
--> mei
select team from staff intersect select team from teams;
--3 the teams in both tables
--> dev
--> ops
select team from teams except select team from staff;
--3 the team without staff
--> law
select name, count(*) from staff group by team;
--! the column name is missing from GROUP BY
select pay * 2 p from staff where p > 1;
--! only in HAVING and ORDER BY
select team from staff s join teams t on s.team = t.team;
--! write s.team or t.team
select name from staff where count(*) > 1;
--! use HAVING
select nmae from staff;
--! did you mean name?
select * from staf;
--! did you mean staff?
select lenght(name) from staff;
--! did you mean length?
select id from staff union all select name from staff;
--! does not go with int
select row_number() from staff;
--! needs a window
-- staff.txt --
1,lan,dev,400,\N
2,bo,dev,150,1
3,qi,dev,150,1
4,mei,ops,200,1
5,tao,ops,100,4
6,yu,\N,120,4
7,zed,art,\N,\N
-- teams.txt --
dev,1
ops,2
law,3
