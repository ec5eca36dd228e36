create table seats(id int constraint has_id not null, row_name string default 'A', primary key (id) disable novalidate);
--3 Hive 3 added NOT NULL and DEFAULT
insert into seats (id) values (1);
--3 a column that is not listed takes its default
insert into seats values (null, 'B');
--3 NOT NULL is enforced
--! NULL
alter table seats drop constraint has_id;
--3 a constraint is dropped by its name
insert into seats values (null, 'B');
--3 nothing forbids NULL now
select * from seats;
--3 the two inserts that succeeded
--~ 1	A
--~ NULL	B
create table wrong(id int default 'one');
--3 a default must have its column's type
--! the default is of type string
create external table wrong(id int not null);
--3 an external table takes no enforced constraint
--! in an external table
