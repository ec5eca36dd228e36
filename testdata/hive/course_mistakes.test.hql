-- Common mistakes, which Hive refuses.
create table score(name string, course string, s int);
select name, s from score group by name;
--! missing from GROUP BY
select name from score where sum(s)>1 group by name;
--! cannot stand in WHERE
select name, rank() over(order by s) r from score where r=1;
--! unknown column r
select substr(name,1,1) x, count(*) from score group by x;
--! unknown column x
select name, max(sum(s)) from score group by name;
--! another aggregate
select name from score union all select s from score;
--! does not go with string
select sum(s>60) from score;
--! must be a number
select count() from score;
--! count takes * or one argument
select row_number() over(order by s rows between 1 preceding and current row) from score;
--! takes no frame
select lag(s) over(order by s rows between unbounded preceding and current row) from score;
--! takes no frame
select rank() over(order by s rows between unbounded preceding and unbounded following) from score;
--0

-- These functions turn no number into a string.
select length(s) from score;
--! must be a string
select octet_length(s) from score;
--! must be a string
select translate(s, '0', '') from score;
--! must be a string
select substring_index(s, '.', 1) from score;
--! must be a string
select initcap(s) from score;
--! must be a string
select levenshtein(s, name) from score;
--! must be a string
select soundex(s) from score;
--! must be a string
select str_to_map(s) from score;
--! must be a string
select stack(2, 'a', 90, 'b', 'x');
--! cast them to one type
select stack(2, 1, 2L);
--! cast them to one type
select if(s > 60, array(s), array()) from score;
--! array<int>
select coalesce(map(name, s), map()) from score;
--! map<string,int>

-- One statement writes a table or a partition once.
create table flat(s int);
create table parts(s int) partitioned by (p string);
from score insert overwrite table flat select s insert into table flat select s + 1;
--! the same table or partition
from score insert into table parts partition(p='a') select s insert into table parts partition(p='a') select s;
--! the same table or partition
from score insert into table parts partition(p='a') select s insert into table parts partition(p='b') select s;
