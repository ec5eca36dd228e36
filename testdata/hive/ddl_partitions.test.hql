create table rain(line string) partitioned by (year int, town string);
alter table rain add partition (year=9, town='a/b') partition (town='北京', year='010') partition (year=100, town='c');
show partitions rain;
--> year=10/town=北京
--> year=100/town=c
--> year=9/town=a%2Fb
show partitions rain partition (town='c');
--> year=100/town=c
alter table rain add partition (year=9, town='a/b');
--! already
alter table rain add if not exists partition (year=9, town='a/b');
alter table rain add partition (year=9);
--! needs a value for town
alter table rain add partition (year='wet', town='c');
--! cannot be the value
load data local inpath '${dir}/days/year=1/a.txt' into table rain partition (year=100, town='c');
alter table rain partition (year=100, town='c') rename to partition (year=101, town='d');
select * from rain;
--> drizzle	101	d
-- The key is a number, so 9 and 10 are below 20, and 101 is not.
alter table rain drop partition (year < 20);
alter table rain drop partition (year=5);
show partitions rain;
--> year=101/town=d
create table archive like rain;
alter table archive exchange partition (year=101, town='d') with table rain;
show partitions rain;
--0
select * from archive;
--> drizzle	101	d
export table archive to '${dir}/exported';
export table archive to '${dir}/exported';
--! holds files already
truncate table archive partition (year=101);
truncate table archive partition (year=7, town='d');
--! no partition year=7/town=d
select * from archive;
--0
show partitions archive;
--> year=101/town=d
import table restored from '${dir}/exported';
select * from restored;
--> drizzle	101	d
import table restored from '${dir}/exported';
--! already
import table rain from '${dir}/exported';
select * from rain;
--> drizzle	101	d
-- Folders become partitions only once the catalog is repaired.
create external table days(line string) partitioned by (year int) location 'file://${dir}/days';
select * from days;
--0
msck table days;
--> Partitions not in metastore:	days:year=1	days:year=2
msck repair table days;
--> Partitions not in metastore:	days:year=1	days:year=2
--> Repair: Added partition to metastore days:year=1
--> Repair: Added partition to metastore days:year=2
msck repair table days;
select * from days;
--> drizzle	1
--> storm	2
alter table days drop partition (year=1);
alter table days add partition (year=3) location 'file://${dir}/days/year=1';
alter table days partition (year=2) set location 'file://${dir}/days/year=1';
alter table days rename to nights;
select * from nights;
--~ drizzle	2
--~ drizzle	3
create table plain(line string);
show partitions plain;
--! has no partitions
load data local inpath '${dir}/days/year=2/b.txt' into table plain;
export table plain to '${dir}/plain';
import external table outside from '${dir}/plain';
select * from outside;
--> storm
import table plain from '${dir}/plain';
--! holds files already
-- days/year=1/a.txt --
drizzle
-- days/year=2/b.txt --
storm
