-- Aggregates, functions of windows and table functions: on columns, on constants and on NULLs.
create table t(k int, n int, y double, s string) row format delimited fields terminated by '|';
load data local inpath '${dir}/t.txt' into table t;
select count(n), sum(n), avg(n), min(n), max(n), collect_list(n), collect_set(n), percentile(n, 0.5), percentile_approx(n, 0.5), histogram_numeric(n, 2),
  variance(n), var_samp(n), stddev(n), stddev_samp(n) from t;
--> 4	12	3.0	1	5	[1,3,3,5]	[1,3,5]	3.0	2.0	[{"x":1.0,"y":1.0},{"x":3.666666666666667,"y":3.0}]	2.0	2.6666666666666665	1.4142135623730951	1.632993161855452
select count(2), sum(2), avg(2), min(2), max(2), collect_list(2), collect_set(2), percentile(2, 0.5), percentile_approx(2, 0.5), histogram_numeric(2, 2),
  variance(2), var_samp(2), stddev(2), stddev_samp(2) from t;
--> 5	10	2.0	2	2	[2,2,2,2,2]	[2]	2.0	2.0	[{"x":2.0,"y":5.0}]	0.0	0.0	0.0	0.0
select count(cast(null as int)), sum(cast(null as int)), avg(cast(null as int)), min(cast(null as int)), max(cast(null as int)), collect_list(cast(null as int)), collect_set(cast(null as int)), percentile(cast(null as int), 0.5), percentile_approx(cast(null as int), 0.5), histogram_numeric(cast(null as int), 2),
  variance(cast(null as int)), var_samp(cast(null as int)), stddev(cast(null as int)), stddev_samp(cast(null as int)) from t;
--> 0	NULL	NULL	NULL	NULL	[]	[]	NULL	NULL	NULL	NULL	NULL	NULL	NULL
select round(covar_pop(y, n), 12), covar_samp(y, n), corr(y, n), regr_slope(y, n), regr_intercept(y, n), round(regr_r2(y, n), 12),
  regr_sxx(y, n), regr_syy(y, n), regr_sxy(y, n), regr_avgx(y, n), regr_avgy(y, n), regr_count(y, n) from t;
--> 4.0	5.333333333333333	0.8944271909999159	2.0	0.0	0.8	8.0	40.0	16.0	3.0	6.0	4
select covar_pop(2, 2), covar_samp(2, 2), corr(2, 2), regr_slope(2, 2), regr_intercept(2, 2), regr_r2(2, 2),
  regr_sxx(2, 2), regr_syy(2, 2), regr_sxy(2, 2), regr_avgx(2, 2), regr_avgy(2, 2), regr_count(2, 2) from t;
--> 0.0	0.0	NULL	NULL	NULL	NULL	0.0	0.0	0.0	2.0	2.0	5
select covar_pop(cast(null as int), cast(null as int)), covar_samp(cast(null as int), cast(null as int)), corr(cast(null as int), cast(null as int)), regr_slope(cast(null as int), cast(null as int)), regr_intercept(cast(null as int), cast(null as int)), regr_r2(cast(null as int), cast(null as int)),
  regr_sxx(cast(null as int), cast(null as int)), regr_syy(cast(null as int), cast(null as int)), regr_sxy(cast(null as int), cast(null as int)), regr_avgx(cast(null as int), cast(null as int)), regr_avgy(cast(null as int), cast(null as int)), regr_count(cast(null as int), cast(null as int)) from t;
--> NULL	NULL	NULL	NULL	NULL	NULL	NULL	NULL	NULL	NULL	NULL	0
select k, lag(n) over w, lead(n, 2) over w, first_value(n) over w, last_value(n, true) over w from t window w as (order by k);
--~ 1	NULL	3	1	1
--~ 2	1	3	1	1
--~ 3	NULL	5	1	3
--~ 4	3	NULL	1	3
--~ 5	3	NULL	1	5
select k, lag(2) over w, lead(2, 2) over w, first_value(2) over w, last_value(2, true) over w from t window w as (order by k);
--~ 1	NULL	2	2	2
--~ 2	2	2	2	2
--~ 3	2	2	2	2
--~ 4	2	NULL	2	2
--~ 5	2	NULL	2	2
select k, lag(cast(null as int)) over w, lead(cast(null as int), 2) over w, first_value(cast(null as int)) over w, last_value(cast(null as int), true) over w from t window w as (order by k);
--~ 1	NULL	NULL	NULL	NULL
--~ 2	NULL	NULL	NULL	NULL
--~ 3	NULL	NULL	NULL	NULL
--~ 4	NULL	NULL	NULL	NULL
--~ 5	NULL	NULL	NULL	NULL
select k, row_number() over w, rank() over w, dense_rank() over w, percent_rank() over w, cume_dist() over w, ntile(2) over w from t window w as (order by k);
--~ 1	1	1	1	0.0	0.2	1
--~ 2	2	2	2	0.25	0.4	1
--~ 3	3	3	3	0.5	0.6	1
--~ 4	4	4	4	0.75	0.8	2
--~ 5	5	5	5	1.0	1.0	2
select explode(array(n, 5)) from t where k < 3;
--> 1
--> 5
--> NULL
--> 5
select explode(array(2, 5)) from t where k < 3;
--> 2
--> 5
--> 2
--> 5
select explode(array(cast(null as int), 5)) from t where k < 3;
--> NULL
--> 5
--> NULL
--> 5
select posexplode(array(n, 5)) from t where k < 3;
--> 0	1
--> 1	5
--> 0	NULL
--> 1	5
select posexplode(array(2, 5)) from t where k < 3;
--> 0	2
--> 1	5
--> 0	2
--> 1	5
select posexplode(array(cast(null as int), 5)) from t where k < 3;
--> 0	NULL
--> 1	5
--> 0	NULL
--> 1	5
select inline(array(struct(n, 'a'))) from t where k < 3;
--> 1	a
--> NULL	a
select inline(array(struct(2, 'a'))) from t where k < 3;
--> 2	a
--> 2	a
select inline(array(struct(cast(null as int), 'a'))) from t where k < 3;
--> NULL	a
--> NULL	a
select stack(2, n + 0, 5, 6) from t where k < 3;
--> 1	5
--> 6	NULL
--> NULL	5
--> 6	NULL
select stack(2, 2, 5, 6) from t where k < 3;
--> 2	5
--> 6	NULL
--> 2	5
--> 6	NULL
select stack(2, cast(null as int), 5, 6) from t where k < 3;
--> NULL	5
--> 6	NULL
--> NULL	5
--> 6	NULL
select replicate_rows(2L, n) from t where k < 3;
--> 2	1
--> 2	1
--> 2	NULL
--> 2	NULL
select replicate_rows(2L, 2) from t where k < 3;
--> 2	2
--> 2	2
--> 2	2
--> 2	2
select replicate_rows(2L, cast(null as int)) from t where k < 3;
--> 2	NULL
--> 2	NULL
--> 2	NULL
--> 2	NULL
select explode(if(false, array(1), null));
--0
select posexplode(if(false, array(1), null));
--0
select inline(if(false, array(struct(1)), null));
--0
select json_tuple(s, 'a', 'b') from t;
--> x	[1]
--> NULL	NULL
--> NULL	NULL
--> NULL	NULL
--> NULL	NULL
select json_tuple('{"a":1}', 'a', 'b') from t;
--> 1	NULL
--> 1	NULL
--> 1	NULL
--> 1	NULL
--> 1	NULL
select json_tuple(cast(null as string), 'a', 'b') from t;
--> NULL	NULL
--> NULL	NULL
--> NULL	NULL
--> NULL	NULL
--> NULL	NULL
select parse_url_tuple(s, 'HOST', 'QUERY:a') from t;
--> NULL	NULL
--> example.org	b
--> NULL	NULL
--> NULL	NULL
--> NULL	NULL
select parse_url_tuple('http://example.org/?a=1', 'HOST', 'QUERY:a') from t;
--> example.org	1
--> example.org	1
--> example.org	1
--> example.org	1
--> example.org	1
select parse_url_tuple(cast(null as string), 'HOST', 'QUERY:a') from t;
--> NULL	NULL
--> NULL	NULL
--> NULL	NULL
--> NULL	NULL
--> NULL	NULL
select assert_true(k > 0), assert_true(true) from t;
--> NULL	NULL
--> NULL	NULL
--> NULL	NULL
--> NULL	NULL
--> NULL	NULL
select assert_true(cast(null as boolean));
--! the assertion failed
-- t.txt --
1|1|2.0|{"a":"x","b":[1]}
2|\N|1.0|http://example.org/p?a=b
3|3|4.0|\N
4|3|8.0|{}
5|5|10.0|
