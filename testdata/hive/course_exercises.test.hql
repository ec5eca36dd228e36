-- Interview exercises over logins and scores.
create table login(uid string comment '用户', dt string, amt decimal(10,2),
  n int) comment '登录' row format delimited fields terminated by '\t';
insert into login values ('u1','2021-03-01',10.5,1),('u1','2021-03-02',20,2),('u1','2021-03-02',5.25,null),('u1','2021-03-03',null,4),('u1','2021-03-07',1,5),('u2','2021-02-28',100,1),('u2','2021-03-01',100,1),('u3','2021-03-02',0,0),(null,'',7,3);
create table score(name string, course string, s int);
insert into table score values ('张三','语文',90),('张三','数学',80),('李四','语文',90),('李四','数学',59),('李四','英语',null),('王五','英语',70);

-- Consecutive days, sessions, retention and running totals.
select uid, min(dt), count(*) from (select uid, dt, date_sub(dt, row_number() over(partition by uid order by dt)) g
  from (select distinct uid, dt from login) a) b group by uid, g having count(*)>=2;
--~ u1	2021-03-01	3
--~ u2	2021-02-28	2
select uid, dt, sum(if(datediff(dt,p)>1,1,0)) over(partition by uid order by dt) from (select uid, dt,
  lag(dt,1,'1970-01-01') over(partition by uid order by dt) p from login) t;
--~ NULL		0
--~ u1	2021-03-01	1
--~ u1	2021-03-02	1
--~ u1	2021-03-02	1
--~ u1	2021-03-03	1
--~ u1	2021-03-07	2
--~ u2	2021-02-28	1
--~ u2	2021-03-01	1
--~ u3	2021-03-02	1
select f, count(distinct a.uid) `新增`,
  concat(round(count(distinct if(datediff(dt,f)=1,a.uid,null))/count(distinct a.uid)*100,2),'%') `留存率`
  from (select uid, min(dt) f from login group by uid) a left join login b on a.uid=b.uid group by f
  order by `新增` desc, f;
--> 2021-02-28	1	100.0%
--> 2021-03-01	1	100.0%
--> 2021-03-02	1	0.0%
--> 	0	NULL
select uid, substr(dt,1,7) m, sum(amt), sum(sum(amt)) over(partition by uid order by substr(dt,1,7)),
  sum(amt)/sum(sum(amt)) over(), rank() over(order by sum(amt) desc) from login group by uid, substr(dt,1,7)
  order by uid, m;
--> NULL		7.00	7.00	0.028717948717948718	4
--> u1	2021-03	36.75	36.75	0.150769230769230769	3
--> u2	2021-02	100.00	100.00	0.410256410256410256	1
--> u2	2021-03	100.00	200.00	0.410256410256410256	1
--> u3	2021-03	0.00	0.00	0.000000000000000000	5

-- Ranks, pivots and subtotals.
select name, course, rank() over w, dense_rank() over w, percent_rank() over w, cume_dist() over w, ntile(4) over w
  from score window w as (order by s desc, name, course);
--~ 张三	语文	1	1	0.0	0.16666666666666666	1
--~ 李四	语文	2	2	0.2	0.3333333333333333	1
--~ 张三	数学	3	3	0.4	0.5	2
--~ 王五	英语	4	4	0.6	0.6666666666666666	2
--~ 李四	数学	5	5	0.8	0.8333333333333334	3
--~ 李四	英语	6	6	1.0	1.0	4
select name, max(case course when '语文' then s else 0 end) `语文`, sum(if(course='数学',s,null)),
  concat_ws('|',collect_set(course)), collect_list(s), str_to_map(concat_ws(',',collect_list(concat(course,':',s)))),
  collect_set(course)[0] from score group by name;
--> 张三	90	80	语文|数学	[90,80]	{"语文":"90","数学":"80"}	语文
--> 李四	90	59	语文|数学|英语	[90,59]	{"语文":"90","数学":"59"}	语文
--> 王五	0	NULL	英语	[70]	{"英语":"70"}	英语
select name, collect_list(named_struct('c',course,'s',s)), collect_set(map(course,s)),
  sort_array(collect_list(struct(s,course))), max(struct(s,course)).col2 from score group by name;
--> 张三	[{"c":"语文","s":90},{"c":"数学","s":80}]	[{"语文":90},{"数学":80}]	[{"col1":80,"col2":"数学"},{"col1":90,"col2":"语文"}]	语文
--> 李四	[{"c":"语文","s":90},{"c":"数学","s":59},{"c":"英语","s":null}]	[{"语文":90},{"数学":59},{"英语":null}]	[{"col1":null,"col2":"英语"},{"col1":59,"col2":"数学"},{"col1":90,"col2":"语文"}]	语文
--> 王五	[{"c":"英语","s":70}]	[{"英语":70}]	[{"col1":70,"col2":"英语"}]	英语
select name, course, grouping__id, sum(s) from score group by name, course grouping sets((name,course),name,());
--~ NULL	NULL	3	389
--~ 张三	NULL	1	170
--~ 张三	数学	0	80
--~ 张三	语文	0	90
--~ 李四	NULL	1	149
--~ 李四	数学	0	59
--~ 李四	英语	0	NULL
--~ 李四	语文	0	90
--~ 王五	NULL	1	70
--~ 王五	英语	0	70
select nvl(name,'合计'), count(*), avg(s) from score group by name with rollup;
--~ 合计	6	77.8
--~ 张三	2	85.0
--~ 李四	3	74.5
--~ 王五	1	70.0
select dt, sum(n) over(order by cast(dt as date) range between 2 preceding and current row) from login;
--~ 	3
--~ 2021-02-28	1
--~ 2021-03-01	3
--~ 2021-03-01	3
--~ 2021-03-02	5
--~ 2021-03-02	5
--~ 2021-03-02	5
--~ 2021-03-03	8
--~ 2021-03-07	5
select uid, row_number() over(distribute by uid sort by dt desc, n),
  lead(n,1,0) over(distribute by uid sort by dt desc, n), lag(amt,1,0) over(distribute by uid sort by dt desc, n)
  from login;
--~ NULL	1	0	0.00
--~ u1	1	4	0.00
--~ u1	2	NULL	1.00
--~ u1	3	2	NULL
--~ u1	4	1	5.25
--~ u1	5	0	20.00
--~ u2	1	1	0.00
--~ u2	2	0	100.00
--~ u3	1	0	0.00
select nvl(a.uid,b.uid), a.n, b.n from (select * from login where dt='2021-03-01') a full outer join (select *
  from login where dt='2021-03-02') b on a.uid=b.uid;
--~ u1	1	NULL
--~ u1	1	2
--~ u2	1	NULL
--~ u3	NULL	0
select name, k, v from score lateral view explode(map('分',s,'倍',s*2)) t as k, v where s>80;
--> 张三	分	90
--> 张三	倍	180
--> 李四	分	90
--> 李四	倍	180
select name, i, j from score lateral view posexplode(array('a','b')) t as i,
  x lateral view posexplode(array(1,2)) t as j, y where i=j and s=70;
--> 王五	0	0
--> 王五	1	1
select count(*), sum(s), collect_set(name), concat_ws(',',collect_list(name)), max(s) from score where s>100;
--> 0	NULL	[]		NULL

-- DISTINCT sorts what is collected.
select collect_list(distinct course), collect_set(distinct s) from score;
--> ["数学","英语","语文"]	[59,70,80,90]
select name, collect_set(distinct s) from score group by name;
--> 张三	[80,90]
--> 李四	[59,90]
--> 王五	[70]

-- A zipper table.
create table src(id int, name string, dt string);
insert into src values (1,'张三','2021-03-01'),(2,'李四','2021-03-02'),(3,null,null);
create external table if not exists zip(`id` string comment '编号', name string, start_date string,
  end_date string) comment '拉链表' partitioned by (`dt` string) stored as orc tblproperties('orc.compress'='snappy');
insert overwrite table zip partition(dt='9999-99-99') select id, name, dt, '9999-99-99' from src;
set hive.exec.dynamic.partition.mode=nonstrict;
with tmp as (select o.id oid, o.name oname, o.start_date os, n.id nid from (select * from zip
  where dt='9999-99-99') o full join (select * from src where id=1) n on o.id=n.id)
  insert overwrite table zip partition(dt) select oid, oname, if(nid is null,os,'2021-03-05'), '9999-99-99',
  '9999-99-99' from tmp union all select oid, oname, os, cast(date_add('2021-03-05',-1) as string),
  cast(date_add('2021-03-05',-1) as string) from tmp where nid is not null;
select * from zip order by dt, id;
--> 1	张三	2021-03-01	2021-03-04	2021-03-04
--> 1	张三	2021-03-05	9999-99-99	9999-99-99
--> 2	李四	2021-03-02	9999-99-99	9999-99-99
--> 3	NULL	NULL	9999-99-99	9999-99-99
show partitions zip;
--> dt=2021-03-04
--> dt=9999-99-99
