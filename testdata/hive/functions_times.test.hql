-- Functions of dates and times: on columns, on constants and on NULLs.
create table t(d date, t timestamp, s string, n int, l bigint, f string, z string, w string) row format delimited fields terminated by '|' collection items terminated by ',' map keys terminated by ':';
load data local inpath '${dir}/t.txt' into table t;
select to_date(t), to_date(s), year(d), quarter(t), month(s), day(d), dayofweek(d), weekofyear(s), hour(t), minute(s), second(t) from t;
--> 2024-12-31	2021-01-03	2024	4	1	29	5	53	23	5	59
--> 1969-07-20	1900-03-01	1969	3	3	31	4	9	20	0	40
--> 2000-02-29	NULL	2000	1	NULL	30	1	NULL	0	NULL	0
--> NULL	NULL	NULL	NULL	NULL	NULL	NULL	NULL	NULL	NULL	NULL
--> 2010-10-10	2010-10-10	2010	4	10	10	1	40	10	10	10
select to_date(timestamp '2023-03-12 10:04:05.25'), to_date('2020-02-29 23:59:58'), year(date '2024-01-31'),
  quarter(timestamp '2023-03-12 10:04:05.25'), month('2020-02-29 23:59:58'), day(date '2024-01-31'), dayofweek(date '2024-01-31'),
  weekofyear('2020-02-29 23:59:58'), hour(timestamp '2023-03-12 10:04:05.25'), minute('2020-02-29 23:59:58'),
  second(timestamp '2023-03-12 10:04:05.25');
--> 2023-03-12	2020-02-29	2024	1	2	31	4	9	10	59	5
select to_date(cast(null as timestamp)), to_date(cast(null as string)), year(cast(null as date)), quarter(cast(null as timestamp)),
  month(cast(null as string)), day(cast(null as date)), dayofweek(cast(null as date)), weekofyear(cast(null as string)),
  hour(cast(null as timestamp)), minute(cast(null as string)), second(cast(null as timestamp));
--> NULL	NULL	NULL	NULL	NULL	NULL	NULL	NULL	NULL	NULL	NULL
select date_add(d, n), date_sub(s, n), datediff(d, s), add_months(d, n), months_between(t, d), last_day(d), next_day(d, w), trunc(d, 'MM'),
  trunc(t, 'YY') from t;
--> 2024-03-12	2020-12-22	1152	2025-02-28	10.0	2024-02-29	2024-03-04	2024-02-01	2024-01-01
--> 1969-12-30	1900-03-02	25507	1969-11-30	-5.32756123	1969-12-31	1970-01-04	1969-12-01	1969-01-01
--> 2000-01-31	NULL	NULL	2000-02-29	0.96774194	2000-01-31	NULL	2000-01-01	2000-01-01
--> NULL	NULL	NULL	NULL	NULL	NULL	NULL	NULL	NULL
--> NULL	NULL	0	NULL	0.0	2010-10-31	NULL	2010-10-01	2010-01-01
select date_add(date '2024-01-31', 13), date_sub('2020-02-29 23:59:58', 13), datediff(date '2024-01-31', '2020-02-29 23:59:58'),
  add_months(date '2024-01-31', 13), months_between(timestamp '2023-03-12 10:04:05.25', date '2024-01-31'), last_day(date '2024-01-31'),
  next_day(date '2024-01-31', 'tue'), trunc(date '2024-01-31', 'MM'), trunc(timestamp '2023-03-12 10:04:05.25', 'YY');
--> 2024-02-13	2020-02-16	1432	2025-02-28	-10.59937089	2024-01-31	2024-02-06	2024-01-01	2023-01-01
select date_add(cast(null as date), 13), date_add(date '2024-01-31', cast(null as int)), date_sub(cast(null as string), 13),
  date_sub('2020-02-29 23:59:58', cast(null as int)), datediff(cast(null as date), '2020-02-29 23:59:58'),
  datediff(date '2024-01-31', cast(null as string)), add_months(cast(null as date), 13), add_months(date '2024-01-31', cast(null as int)),
  months_between(cast(null as timestamp), date '2024-01-31'), months_between(timestamp '2023-03-12 10:04:05.25', cast(null as date)),
  last_day(cast(null as date)), next_day(cast(null as date), 'tue'), next_day(date '2024-01-31', cast(null as string)),
  trunc(cast(null as date), 'MM'), trunc(cast(null as timestamp), 'YY');
--> NULL	NULL	NULL	NULL	NULL	NULL	NULL	NULL	NULL	NULL	NULL	NULL	NULL	NULL	NULL
select floor_year(t), floor_quarter(t), floor_month(t), floor_week(t), floor_day(t), floor_hour(t), floor_minute(t), floor_second(t) from t;
--> 2024-01-01 00:00:00	2024-10-01 00:00:00	2024-12-01 00:00:00	2024-12-30 00:00:00	2024-12-31 00:00:00	2024-12-31 23:00:00	2024-12-31 23:59:00	2024-12-31 23:59:59
--> 1969-01-01 00:00:00	1969-07-01 00:00:00	1969-07-01 00:00:00	1969-07-14 00:00:00	1969-07-20 00:00:00	1969-07-20 20:00:00	1969-07-20 20:17:00	1969-07-20 20:17:40
--> 2000-01-01 00:00:00	2000-01-01 00:00:00	2000-02-01 00:00:00	2000-02-28 00:00:00	2000-02-29 00:00:00	2000-02-29 00:00:00	2000-02-29 00:00:00	2000-02-29 00:00:00
--> NULL	NULL	NULL	NULL	NULL	NULL	NULL	NULL
--> 2010-01-01 00:00:00	2010-10-01 00:00:00	2010-10-01 00:00:00	2010-10-04 00:00:00	2010-10-10 00:00:00	2010-10-10 10:00:00	2010-10-10 10:10:00	2010-10-10 10:10:10
select floor_year(timestamp '2023-03-12 10:04:05.25'), floor_quarter(timestamp '2023-03-12 10:04:05.25'),
  floor_month(timestamp '2023-03-12 10:04:05.25'), floor_week(timestamp '2023-03-12 10:04:05.25'), floor_day(timestamp '2023-03-12 10:04:05.25'),
  floor_hour(timestamp '2023-03-12 10:04:05.25'), floor_minute(timestamp '2023-03-12 10:04:05.25'), floor_second(timestamp '2023-03-12 10:04:05.25');
--> 2023-01-01 00:00:00	2023-01-01 00:00:00	2023-03-01 00:00:00	2023-03-06 00:00:00	2023-03-12 00:00:00	2023-03-12 10:00:00	2023-03-12 10:04:00	2023-03-12 10:04:05
select floor_year(cast(null as timestamp)), floor_quarter(cast(null as timestamp)), floor_month(cast(null as timestamp)),
  floor_week(cast(null as timestamp)), floor_day(cast(null as timestamp)), floor_hour(cast(null as timestamp)),
  floor_minute(cast(null as timestamp)), floor_second(cast(null as timestamp));
--> NULL	NULL	NULL	NULL	NULL	NULL	NULL	NULL
select date_format(t, 'yyyyMMddHH:mm:ss.SSS'), date_format(d, 'EEEE, d MMM yy'), date_format(s, 'w u hh a'), from_unixtime(l), from_unixtime(l, f) from t;
--> 2024123123:59:59.999	Thursday, 29 Feb 24	2 7 04 AM	2023-11-14 22:13:20	2023-11-14
--> 1969072020:17:40.000	Wednesday, 31 Dec 69	9 4 12 AM	1969-12-31 23:59:59	69-12-31 23
--> 2000022900:00:00.000	Sunday, 30 Jan 00	NULL	1970-01-01 00:00:00	Thu Jan 1
--> NULL	NULL	NULL	NULL	NULL
--> 2010101010:10:10.000	Sunday, 10 Oct 10	42 7 10 AM	NULL	NULL
select date_format(timestamp '2023-03-12 10:04:05.25', 'yyyyMMddHH:mm:ss.SSS'), date_format(date '2024-01-31', 'EEEE, d MMM yy'),
  date_format('2020-02-29 23:59:58', 'w u hh a'), from_unixtime(1700000000L), from_unixtime(1700000000L, 'yyyy/M/d');
--> 2023031210:04:05.250	Wednesday, 31 Jan 24	9 6 11 PM	2023-11-14 22:13:20	2023/11/14
select date_format(cast(null as timestamp), 'yyyyMMddHH:mm:ss.SSS'), date_format(cast(null as date), 'EEEE, d MMM yy'),
  date_format(cast(null as string), 'w u hh a'), from_unixtime(cast(null as bigint)), from_unixtime(cast(null as bigint), 'yyyy/M/d'),
  from_unixtime(1700000000L, cast(null as string));
--> NULL	NULL	NULL	NULL	NULL	NULL
select unix_timestamp(s), unix_timestamp(d), unix_timestamp(s, f), to_unix_timestamp(t), to_unix_timestamp(s, 'yyyy-MM'), from_utc_timestamp(t, z),
  to_utc_timestamp(t, z) from t;
--> 1609646706	1709164800	1609632000	1735689599	1609459200	2024-12-31 18:59:59.999	2025-01-01 04:59:59.999
--> -2203891200	-86400	-2203891200	-14182940	-2203891200	1969-07-21 04:17:40	1969-07-20 12:17:40
--> NULL	949190400	NULL	951782400	NULL	2000-02-29 00:00:00	2000-02-29 00:00:00
--> NULL	NULL	NULL	NULL	NULL	NULL	NULL
--> 1286705410	1286668800	NULL	1286705410	1285891200	NULL	NULL
select unix_timestamp('2020-02-29 23:59:58'), unix_timestamp(date '2024-01-31'), unix_timestamp('2020-02-29 23:59:58', 'yyyy/M/d'),
  to_unix_timestamp(timestamp '2023-03-12 10:04:05.25'), to_unix_timestamp('2020-02-29 23:59:58', 'yyyy-MM'),
  from_utc_timestamp(timestamp '2023-03-12 10:04:05.25', 'Asia/Shanghai'), to_utc_timestamp(timestamp '2023-03-12 10:04:05.25', 'Asia/Shanghai');
--> 1583020798	1706659200	NULL	1678615445	1580515200	2023-03-12 18:04:05.25	2023-03-12 02:04:05.25
select unix_timestamp(cast(null as string)), unix_timestamp(cast(null as date)), unix_timestamp(cast(null as string), 'yyyy/M/d'),
  unix_timestamp('2020-02-29 23:59:58', cast(null as string)), to_unix_timestamp(cast(null as timestamp)),
  to_unix_timestamp(cast(null as string), 'yyyy-MM'), from_utc_timestamp(cast(null as timestamp), 'Asia/Shanghai'),
  from_utc_timestamp(timestamp '2023-03-12 10:04:05.25', cast(null as string)), to_utc_timestamp(cast(null as timestamp), 'Asia/Shanghai'),
  to_utc_timestamp(timestamp '2023-03-12 10:04:05.25', cast(null as string));
--> NULL	NULL	NULL	NULL	NULL	NULL	NULL	NULL	NULL	NULL
select date(t), timestamp(d), timestamp(s), string(d), string(t), bigint(t), hash(d), hash(t) from t;
--> 2024-12-31	2024-02-29 00:00:00	2021-01-03 04:05:06	2024-02-29	2024-12-31 23:59:59.999	1735689599	19782	-497637729
--> 1969-07-20	1969-12-31 00:00:00	1900-03-01 00:00:00	1969-12-31	1969-07-20 20:17:40	-14182940	-1	-3545735
--> 2000-02-29	2000-01-30 00:00:00	NULL	2000-01-30	2000-02-29 00:00:00	951782400	10986	237945600
--> NULL	NULL	NULL	NULL	NULL	NULL	0	0
--> 2010-10-10	2010-10-10 00:00:00	2010-10-10 10:10:10	2010-10-10	2010-10-10 10:10:10	1286705410	14892	-1825807296
select date(timestamp '2023-03-12 10:04:05.25'), timestamp(date '2024-01-31'), timestamp('2020-02-29 23:59:58'), string(date '2024-01-31'),
  string(timestamp '2023-03-12 10:04:05.25'), bigint(timestamp '2023-03-12 10:04:05.25'), hash(date '2024-01-31'),
  hash(timestamp '2023-03-12 10:04:05.25');
--> 2023-03-12	2024-01-31 00:00:00	2020-02-29 23:59:58	2024-01-31	2023-03-12 10:04:05.25	1678615445	19753	1474681445
select date(cast(null as timestamp)), timestamp(cast(null as date)), timestamp(cast(null as string)), string(cast(null as date)),
  string(cast(null as timestamp)), bigint(cast(null as timestamp)), hash(cast(null as date)), hash(cast(null as timestamp));
--> NULL	NULL	NULL	NULL	NULL	NULL	0	0
select interval_year_month(concat(n, '-2')), interval_day_time(concat(n, ' 01:02:03')), d + interval '1' month, t - interval '1-1' year to month,
  t + interval '36' hour, t - d from t;
--> 12-2	12 01:02:03.000000000	2024-03-29	2023-11-30 23:59:59.999	2025-01-02 11:59:59.999	306 23:59:59.999000000
--> -1-2	-1 01:02:03.000000000	1970-01-31	1968-06-20 20:17:40	1969-07-22 08:17:40	-163 03:42:20.000000000
--> 1-2	1 01:02:03.000000000	2000-02-29	1999-01-29 00:00:00	2000-03-01 12:00:00	30 00:00:00.000000000
--> NULL	NULL	NULL	NULL	NULL	NULL
--> NULL	NULL	2010-11-10	2009-09-10 10:10:10	2010-10-11 22:10:10	0 10:10:10.000000000
select interval_year_month(concat(13, '-2')), interval_day_time(concat(13, ' 01:02:03')), date '2024-01-31' + interval '1' month,
  timestamp '2023-03-12 10:04:05.25' - interval '1-1' year to month, timestamp '2023-03-12 10:04:05.25' + interval '36' hour,
  timestamp '2023-03-12 10:04:05.25' - date '2024-01-31';
--> 13-2	13 01:02:03.000000000	2024-02-29	2022-02-12 10:04:05.25	2023-03-13 22:04:05.25	-324 13:55:54.750000000
select interval_year_month(concat(cast(null as int), '-2')), interval_day_time(concat(cast(null as int), ' 01:02:03')),
  cast(null as date) + interval '1' month, cast(null as timestamp) - interval '1-1' year to month, cast(null as timestamp) + interval '36' hour,
  cast(null as timestamp) - date '2024-01-31', timestamp '2023-03-12 10:04:05.25' - cast(null as date);
--> NULL	NULL	NULL	NULL	NULL	NULL	NULL
-- t.txt --
2024-02-29|2024-12-31 23:59:59.999|2021-01-03 04:05:06|12|1700000000|yyyy-MM-dd|America/New_York|MO
1969-12-31|1969-07-20 20:17:40|1900-03-01 00:00:00|-1|-1|yy-M-d H|GMT+8|sunday
2000-01-30|2000-02-29 00:00:00|soon|1|0|EEE MMM D|Nowhere|x
\N|\N|\N|\N|\N|\N|\N|\N
2010-10-10|2010-10-10 10:10:10|2010-10-10 10:10:10|\N|\N|\N|\N|\N
