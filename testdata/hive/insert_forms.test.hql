create table birds(id int, name string, grams double) row format delimited fields terminated by ',';
load data local inpath '${dir}/birds.txt' into table birds;
select * from birds;
--> 1	robin	18.5
--> 2	heron	1500.0
--> 3		NULL
-- A second copy of the same file keeps the first.
load data local inpath '${dir}/birds.txt' into table birds;
select count(*) from birds;
--> 6
load data local inpath '${dir}/birds.txt' overwrite into table birds;
insert into birds values (4, '鹤', 9000), ('5', null, 'heavy');
insert into birds (name, id) values ('wren', 6);
select * from birds order by id;
--> 1	robin	18.5
--> 2	heron	1500.0
--> 3		NULL
--> 4	鹤	9000.0
--> 5	NULL	NULL
--> 6	wren	NULL
-- A table may be overwritten from itself.
insert overwrite table birds select id + 10, name, grams * 2 from birds where id < 5;
select * from birds order by id;
--> 11	robin	37.0
--> 12	heron	3000.0
--> 13		NULL
--> 14	鹤	18000.0
create table small stored as parquet as select id, name from birds where grams < 100;
create table big(id bigint, name varchar(3)) stored as orc;
from birds insert into small select id + 100, name where id = 14 insert overwrite table big select id, name where grams > 100;
select * from small order by id;
--> 11	robin
--> 114	鹤
select * from big order by id;
--> 12	her
--> 14	鹤
insert into big select id from birds;
--! the query gives 1 column(s), and big takes 2
load data local inpath '${dir}/birds.txt' into table big;
--! is text, and the table is stored as ORC
load data local inpath '${dir}/none.txt' into table birds;
--! no file matches
insert overwrite table big select id, name from birds where false;
select count(*) from big;
--> 0
-- birds.txt --
1,robin,18.5
2,heron,1500
3,,
