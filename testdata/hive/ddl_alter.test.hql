create database harbour;
use harbour;
create table boats(id int, name string comment 'painted') row format delimited fields terminated by ',';
load data local inpath '${dir}/boats.txt' into table boats;
alter table boats add columns (metres float);
select * from boats;
--> 1	Petrel	7.5
--> 2	Tern	12.0
alter table boats change name title varchar(3);
describe boats;
--> id                  	int                 	                    
--> title               	varchar(3)          	painted             
--> metres              	float               	                    
select * from boats;
--> 1	Pet	7.5
--> 2	Ter	12.0
alter table boats change title title int;
--! cannot change from varchar(3) to int
alter table boats change nome title string;
--! no column nome
alter table boats add columns (id int);
--! two columns named id
alter table boats replace columns (a string, b string);
alter table boats change b b string first;
select b, a from boats;
--> 1	Petrel
--> 2	Tern
alter table boats set serdeproperties ('field.delim'='e');
alter table boats rename to ships;
select * from ships;
--> 1,P	tr
--> 2,T	rn,12
select * from boats;
--! no table boats
create table boats(id int);
select * from boats;
--0
alter table ships rename to boats;
--! exists already
-- The property EXTERNAL decides whether DROP keeps the files.
alter table ships set tblproperties ('EXTERNAL'='TRUE', 'port'='Oslo');
show tblproperties ships('port');
--> Oslo	 
alter table ships unset tblproperties ('port');
show tblproperties ships('port');
--> Table harbour.ships does not have property: port	 
alter table ships unset tblproperties ('port');
--! no property "port"
truncate table ships;
--! cannot be truncated
drop table ships;
create table ships(line string);
select * from ships;
--> 1,Petrel,7.5
--> 2,Tern,12
drop table ships;
create table ships(line string);
select * from ships;
--0
create table logs(a int, b int) stored as orc;
alter table logs replace columns (a int);
--! drop columns of an ORC table
alter table logs change b b int first;
--! reorder
alter table logs set fileformat textfile;
--! change the format
-- A partition keeps its columns unless the change cascades.
create table trips(id int) partitioned by (day int) row format delimited fields terminated by ',';
load data local inpath '${dir}/boats.txt' into table trips partition (day=1);
alter table trips add columns (name string);
select * from trips;
--> 1	NULL	1
--> 2	NULL	1
describe trips partition (day=1);
--3 Hive 3 prints no blank row under the heading of the partition keys
--> id                  	int                 	                    
--> day                 	int                 	                    
--> 	 	 
--> # Partition Information	 	 
--> # col_name            	data_type           	comment             
--> day                 	int                 	                    
alter table trips add columns (metres double) cascade;
select * from trips;
--> 1	Petrel	7.5	1
--> 2	Tern	12.0	1
-- boats.txt --
1,Petrel,7.5
2,Tern,12
