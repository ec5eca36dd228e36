set hive.exec.dynamic.partition.mode=nonstrict;
create table spelled(a int) partitioned by (m int);
alter table spelled add partition (m='03');
load data local inpath '${dir}/one.txt' into table spelled partition (m='05');
insert into spelled partition (m=07) select 1;
insert into spelled partition (m) select 2, x from (select explode(array('08', '8', 'x', '', '1.5', '05')) x) q;
show partitions spelled;
--> m=05
--> m=08
--> m=1.5
--> m=3
--> m=5
--> m=7
--> m=8
--> m=__HIVE_DEFAULT_PARTITION__
--> m=x
select * from spelled;
--~ 2	5
--~ 2	8
--~ 2	NULL
--~ 7	5
--~ 1	7
--~ 2	8
--~ 2	NULL
--~ 2	NULL
select * from spelled where m = 8;
--> 2	8
--> 2	8
show partitions spelled partition (m='08');
--> m=8
insert into spelled partition (m) values (3, '09');
show partitions spelled;
--> m=05
--> m=08
--> m=09
--> m=1.5
--> m=3
--> m=5
--> m=7
--> m=8
--> m=__HIVE_DEFAULT_PARTITION__
--> m=x
set hive.typecheck.on.insert=false;
show partitions spelled partition (m='08');
--> m=08
alter table spelled add partition (m='011');
show partitions spelled partition (m='011');
--> m=011
set hive.typecheck.on.insert=true;
create table kinds(a int) partitioned by (d date, f double, c decimal(5,2), v varchar(2), b boolean, i int, h char(4));
insert into kinds partition (d, f, c, v, b, i, h) select 1, '2020-1-2', 1, 1.5, 'abcd', 'TRUE', 2.7, 'x';
insert into kinds partition (d='2020-01-03', f=1, c=1.50, v='abcd', b='TRUE', i='02', h='x') select 2;
show partitions kinds;
--> d=2020-01-03/f=1.0/c=1.5/v=ab/b=true/i=2/h=x   
--> d=2020-1-2/f=1/c=1.5/v=abcd/b=TRUE/i=2.7/h=x
select a, d, f, c, v, b, i from kinds;
--~ 2	2020-01-03	1.0	1.50	ab	true	2
--~ 1	2020-01-02	1.0	1.50	ab	true	NULL
create table keyless(a int) partitioned by (s string, i int);
insert into keyless partition (s, i) select 1, cast(null as string), cast(null as int);
select a from keyless where s is not null;
--0
set hive.exec.default.partition.name=unknown;
insert into keyless partition (s, i) select 2, '', cast(null as int);
show partitions keyless;
--> s=__HIVE_DEFAULT_PARTITION__/i=__HIVE_DEFAULT_PARTITION__
--> s=unknown/i=unknown
select * from keyless;
--~ 1	__HIVE_DEFAULT_PARTITION__	NULL
--~ 2	unknown	NULL
select a from keyless where i is null;
--~ 1
--~ 2
select a from keyless where s is null;
--0
select a from keyless where s is not null;
--> 1
select a from keyless where s = 'unknown';
--> 2
alter table keyless add partition (s='xunknown', i=1);
--! unknown is reserved
alter table keyless add partition (s='__HIVE_DEFAULT_PARTITION__', i=1);
show partitions keyless partition (i='unknown');
--> s=unknown/i=unknown
alter table keyless drop partition (i='unknown');
show partitions keyless;
--> s=__HIVE_DEFAULT_PARTITION__/i=1
-- one.txt --
7
