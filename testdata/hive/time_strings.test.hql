-- How a string becomes a timestamp or a date.
create table t(s string);
load data local inpath '${dir}/t.txt' into table t;
select s, cast(s as timestamp), cast(s as date), to_date(s), year(s) from t;
--3 Hive 3.1.3 tries a plain timestamp, then one with a zone, then the date; a date ends at the first space
--> 2020-01-02 03:04:05 UTC	2020-01-02 03:04:05	2020-01-02	2020-01-02	2020
--> 2020-01-02 03:04:05Z	2020-01-02 03:04:05	2020-01-02	2020-01-02	2020
--> 2020-01-02 03:04:05.25+08:00	2020-01-02 03:04:05.25	2020-01-02	2020-01-02	2020
--> 2020-01-02 03:04:05 Asia/Shanghai	2020-01-02 03:04:05	2020-01-02	2020-01-02	2020
--> 2020-01-02T03:04:05Z	2020-01-02 03:04:05	NULL	NULL	NULL
--> 2020-01-02T03:04	2020-01-02 03:04:00	NULL	NULL	NULL
--> 2020-1-2 3:4:5	2020-01-02 03:04:05	2020-01-02	2020-01-02	2020
--> 2020-01-02 03:04	2020-01-02 00:00:00	2020-01-02	2020-01-02	2020
--> 2020-01-02 03:04:05 Nowhere	2020-01-02 00:00:00	2020-01-02	2020-01-02	2020
--> 2020-01-02 noon	2020-01-02 00:00:00	2020-01-02	2020-01-02	2020
--> 2020-01-02T3:04:05	NULL	NULL	NULL	NULL
--> 2020-01-02T25:04:05	NULL	NULL	NULL	NULL
--> 20200102	NULL	NULL	NULL	NULL
select count(*) from t where s = timestamp '2020-01-02 03:04:05';
--3 five of the rows above
--> 5
select hour('2020-01-02 03:04:05 UTC'), minute('2020-01-02 03:04'), date_format('2020-01-02T03:04:05Z', 'HH:mm'), from_utc_timestamp('2020-01-02 03:04:05Z', 'GMT+8'), datediff('2020-01-02T03:04:05', '2020-01-01');
--3 the same rules
--> 3	0	03:04	2020-01-02 11:04:05	NULL
select timestamp '2020-01-02 03:04';
--! is no timestamp
-- t.txt --
2020-01-02 03:04:05 UTC
2020-01-02 03:04:05Z
2020-01-02 03:04:05.25+08:00
2020-01-02 03:04:05 Asia/Shanghai
2020-01-02T03:04:05Z
2020-01-02T03:04
2020-1-2 3:4:5
2020-01-02 03:04
2020-01-02 03:04:05 Nowhere
2020-01-02 noon
2020-01-02T3:04:05
2020-01-02T25:04:05
20200102
