create table scores(id int, team string, points int) row format delimited fields terminated by ',';
load data local inpath '${dir}/scores.txt' into table scores;
select id, r from (select id, rank() over (partition by team order by points desc) r from scores) t where r <= 2 order by id;
--> 1	1
--> 2	1
--> 3	1
--> 4	1
--> 5	1
--> 6	1
--> 7	1
--> 8	1
--> 9	1
--> 13	1
--> 14	2
--> 15	2
--> 16	1
--> 17	2
--> 19	1
select id, r from (select id, dense_rank() over (partition by team order by points desc) r from scores) t where r < 3 order by id;
--> 1	1
--> 2	1
--> 3	1
--> 4	1
--> 5	1
--> 6	1
--> 7	1
--> 8	1
--> 9	1
--> 10	2
--> 13	1
--> 14	2
--> 15	2
--> 16	1
--> 17	2
--> 19	1
select id, r from (select id, dense_rank() over (partition by team order by points) r from scores) t where r = 2 order by id;
--> 10	2
--> 14	2
--> 15	2
--> 17	2
select id, r from (select id, row_number() over (order by points desc, id desc) r from scores) t where r <= 3 order by id;
--> 7	3
--> 8	2
--> 9	1
select id, r from (select id, rank() over (partition by team order by points) r from scores where id > 2) t where r = 1 order by id;
--> 11	1
--> 12	1
--> 18	1
--> 19	1
select id, n from (select id, r, count(*) over (partition by team) n from (select id, team, rank() over (partition by team order by points desc) r from scores) a) b where r = 1 order by id;
--> 1	11
--> 2	11
--> 3	11
--> 4	11
--> 5	11
--> 6	11
--> 7	11
--> 8	11
--> 9	11
--> 13	4
--> 16	3
--> 19	1
select id, n from (select id, rank() over (partition by team order by points desc) r, sum(points) over () n from scores) t where r = 1 order by id;
--> 1	114
--> 2	114
--> 3	114
--> 4	114
--> 5	114
--> 6	114
--> 7	114
--> 8	114
--> 9	114
--> 13	114
--> 16	114
--> 19	114
select id, r from (select id, rank() over (partition by team order by points desc) r from scores) t where r = 1 or id = 11 order by id;
--> 1	1
--> 2	1
--> 3	1
--> 4	1
--> 5	1
--> 6	1
--> 7	1
--> 8	1
--> 9	1
--> 11	11
--> 13	1
--> 16	1
--> 19	1
select s.id, t.r from scores s left join (select id, rank() over (order by points desc) r from scores) t on s.id = t.id and t.r <= 1 where s.id > 9 order by s.id;
--> 10	NULL
--> 11	NULL
--> 12	NULL
--> 13	NULL
--> 14	NULL
--> 15	NULL
--> 16	NULL
--> 17	NULL
--> 18	NULL
--> 19	NULL
select team, points, r from (select team, points, row_number() over (partition by team order by points desc) r from scores) t where r <= 4 order by team, r;
--> NULL	8	1
--> NULL	2	2
--> NULL	1	3
--> a	9	1
--> a	9	2
--> a	9	3
--> a	9	4
--> b	4	1
--> b	3	2
--> b	3	3
--> b	NULL	4
--> c	NULL	1
-- scores.txt --
1,a,9
2,a,9
3,a,9
4,a,9
5,a,9
6,a,9
7,a,9
8,a,9
9,a,9
10,a,7
11,a,5
12,b,\N
13,b,4
14,b,3
15,b,3
16,\N,8
17,\N,2
18,\N,1
19,c,\N
