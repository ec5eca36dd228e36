-- Operators, and functions of numbers: on columns, on constants and on NULLs.
create table t(i int, j int, l bigint, x double, y double, d decimal(6,2), b boolean, c boolean, s string) row format delimited fields terminated by '|' collection items terminated by ',' map keys terminated by ':';
load data local inpath '${dir}/t.txt' into table t;
select i + j, i - l, i * x, i / j, i % j, i div if(j = 0, 1, j), -i, negative(l), positive(l), pmod(i, j) from t;
--> 9	-8999999993	1.75	3.5	1	3	-7	-9000000000	9000000000	1
--> -4	-6	7.0	-2.3333333333333335	-1	-2	7	1	-1	2
--> 0	0	0.0	NULL	NULL	0	0	0	0	NULL
--> 53	15	20.0	0.6060606060606061	20	0	-20	-5	5	20
--> NULL	NULL	NULL	NULL	NULL	NULL	NULL	NULL	NULL	NULL
--> NULL	NULL	12.0	NULL	NULL	NULL	-3	NULL	NULL	NULL
select 7 + 2, 7 - -9000000000L, 7 * 0.5D, 7 / 2, 7 % 2, 7 div 2, -7, +0.5D, negative(-9000000000L), positive(-9000000000L), pmod(7, 2);
--> 9	9000000007	3.5	3.5	1	3	-7	0.5	9000000000	-9000000000	1
select cast(null as int) + 2, 7 + cast(null as int), cast(null as int) - -9000000000L, 7 - cast(null as bigint), cast(null as int) * 0.5D,
  7 * cast(null as double), cast(null as int) / 2, 7 / cast(null as int), cast(null as int) % 2, 7 % cast(null as int), cast(null as int) div 2,
  7 div cast(null as int), -cast(null as int), +cast(null as double), negative(cast(null as bigint)), positive(cast(null as bigint)),
  pmod(cast(null as int), 2), pmod(7, cast(null as int));
--> NULL	NULL	NULL	NULL	NULL	NULL	NULL	NULL	NULL	NULL	NULL	NULL	NULL	NULL	NULL	NULL	NULL	NULL
select i & j, i | l, i ^ j, ~i, shiftleft(i, j), shiftright(l, j), shiftrightunsigned(i, j) from t;
--> 2	9000000007	5	-8	28	2250000000	1
--> 1	-1	-6	6	-56	-1	536870911
--> 0	0	0	-1	0	0	0
--> 0	21	53	-21	40	0	10
--> NULL	NULL	NULL	NULL	NULL	NULL	NULL
--> NULL	NULL	NULL	-4	NULL	NULL	NULL
select 7 & 2, 7 | -9000000000L, 7 ^ 2, ~7, shiftleft(7, 2), shiftright(-9000000000L, 2), shiftrightunsigned(7, 2);
--> 2	-8999999993	5	-8	28	-2250000000	1
select cast(null as int) & 2, 7 & cast(null as int), cast(null as int) | -9000000000L, 7 | cast(null as bigint), cast(null as int) ^ 2,
  7 ^ cast(null as int), ~cast(null as int), shiftleft(cast(null as int), 2), shiftleft(7, cast(null as int)), shiftright(cast(null as bigint), 2),
  shiftright(-9000000000L, cast(null as int)), shiftrightunsigned(cast(null as int), 2), shiftrightunsigned(7, cast(null as int));
--> NULL	NULL	NULL	NULL	NULL	NULL	NULL	NULL	NULL	NULL	NULL	NULL	NULL
select i = j, i <> j, i <=> j, i < x, i <= j, i > s, i >= d, i between j and l, i in (j, 20) from t;
--> false	true	false	false	false	false	false	true	false
--> false	true	false	true	true	false	false	false	false
--> true	false	true	false	true	NULL	false	true	true
--> false	true	false	false	true	false	false	false	true
--> NULL	NULL	true	NULL	NULL	NULL	NULL	NULL	NULL
--> NULL	NULL	false	true	NULL	NULL	NULL	NULL	NULL
select 7 = 2, 7 <> 2, 7 <=> 2, 7 < 0.5D, 7 <= 2, 7 > '12', 7 >= 12.35BD, 7 between 2 and -9000000000L, 7 in (2, 20);
--> false	true	false	false	false	false	false	false	false
select cast(null as int) = 2, 7 = cast(null as int), cast(null as int) <> 2, 7 <> cast(null as int), cast(null as int) <=> 2,
  7 <=> cast(null as int), cast(null as int) < 0.5D, 7 < cast(null as double), cast(null as int) <= 2, 7 <= cast(null as int),
  cast(null as int) > '12', 7 > cast(null as string), cast(null as int) >= 12.35BD, 7 >= cast(null as decimal(6,2)),
  cast(null as int) between 2 and -9000000000L, 7 between cast(null as int) and 9000000000L, 7 between 2 and cast(null as bigint),
  cast(null as int) in (2, 20), 7 in (cast(null as int), 20);
--> NULL	NULL	NULL	NULL	false	false	NULL	NULL	NULL	NULL	NULL	NULL	NULL	NULL	NULL	NULL	NULL	NULL	NULL
select b and c, b or c, not b, i is null, i is not null from t;
--> false	true	false	false	true
--> false	false	true	false	true
--> true	true	false	false	true
--> NULL	true	NULL	false	true
--> NULL	NULL	NULL	true	false
--> false	NULL	true	false	true
select true and false, true or false, not true, 7 is null, 7 is not null;
--> false	true	false	false	true
select cast(null as boolean) and false, true and cast(null as boolean), cast(null as boolean) or false, true or cast(null as boolean),
  not cast(null as boolean), cast(null as int) is null, cast(null as int) is not null;
--> false	NULL	NULL	true	NULL	true	false
select if(b, i, j), case when b then i else j end, case i when 7 then j end, coalesce(j, i), nvl(j, i), greatest(i, j), least(x, y) from t;
--> 7	7	2	2	2	7	0.25
--> 3	3	NULL	3	3	3	-2.5
--> 0	0	NULL	0	0	0	0.0
--> 33	33	NULL	33	33	33	1.0
--> NULL	NULL	NULL	NULL	NULL	NULL	NULL
--> NULL	NULL	NULL	3	3	NULL	NULL
select if(true, 7, 2), case when true then 7 else 2 end, case 7 when 7 then 2 end, coalesce(2, 7), nvl(2, 7), greatest(7, 2), least(0.5D, 2.5D);
--> 7	7	2	2	2	7	0.5
select if(cast(null as boolean), 7, 2), if(true, cast(null as int), 2), if(true, 7, cast(null as int)),
  case when cast(null as boolean) then 7 else 2 end, case when true then cast(null as int) else 2 end,
  case when true then 7 else cast(null as int) end, case cast(null as int) when 7 then 2 end, case 7 when 7 then cast(null as int) end,
  coalesce(cast(null as int), 7), coalesce(2, cast(null as int)), nvl(cast(null as int), 7), nvl(2, cast(null as int)),
  greatest(cast(null as int), 2), greatest(7, cast(null as int)), least(cast(null as double), 2.5D), least(0.5D, cast(null as double));
--> 2	NULL	7	2	NULL	7	NULL	NULL	7	2	7	2	NULL	NULL	NULL	NULL
select nullif(i, 7) from t;
--3 NULL where the two are equal, and else the first
--> NULL
--> -7
--> 0
--> 20
--> NULL
--> 3
select nullif(7, 7);
--> NULL
select nullif(cast(null as int), 7);
--> NULL
select abs(i), abs(x), abs(d), sign(x), sign(d), round(y), round(d, 1), bround(y), bround(x, 1), floor(y), ceil(y), floor(d), factorial(i) from t;
--> 7	0.25	12.35	1.0	1	2.0	12.4	2.0	0.2	2	2	12	5040
--> 7	1.0	0.55	-1.0	-1	-3.0	-0.6	-2.0	-1.0	-3	-2	-1	NULL
--> 0	0.0	0.01	0.0	1	0.0	0.0	0.0	0.0	0	0	0	1
--> 20	1.0	9999.99	1.0	1	8.0	10000.0	8.0	1.0	8	8	9999	2432902008176640000
--> NULL	NULL	NULL	NULL	NULL	NULL	NULL	NULL	NULL	NULL	NULL	NULL	NULL
--> 3	4.0	NULL	1.0	NULL	NULL	NULL	NULL	4.0	NULL	NULL	NULL	6
select abs(7), abs(0.5D), abs(12.35BD), sign(0.5D), sign(12.35BD), round(2.5D), round(12.35BD, 1), bround(2.5D), bround(0.5D, 1), floor(2.5D),
  ceil(2.5D), floor(12.35BD), factorial(7);
--> 7	0.5	12.35	1.0	1	3.0	12.4	2.0	0.5	2	3	12	5040
select abs(cast(null as int)), abs(cast(null as double)), abs(cast(null as decimal(6,2))), sign(cast(null as double)),
  sign(cast(null as decimal(6,2))), round(cast(null as double)), round(cast(null as decimal(6,2)), 1), bround(cast(null as double)),
  bround(cast(null as double), 1), floor(cast(null as double)), ceil(cast(null as double)), floor(cast(null as decimal(6,2))),
  factorial(cast(null as int));
--> NULL	NULL	NULL	NULL	NULL	NULL	NULL	NULL	NULL	NULL	NULL	NULL	NULL
select exp(x), ln(x), log(x), log(y, x), log2(x), log10(x), pow(x, y), sqrt(x), round(cbrt(y), 12) from t;
--> 1.2840254166877414	-1.3862943611198906	-1.3862943611198906	-2.0	-2.0	-0.6020599913279624	0.0625	0.5	1.259921049895
--> 0.36787944117144233	NULL	NULL	NULL	NULL	NULL	NaN	NULL	-1.357208808297
--> 1.0	NULL	NULL	NULL	NULL	NULL	1.0	0.0	0.0
--> 2.718281828459045	0.0	0.0	0.0	0.0	0.0	1.0	1.0	2.0
--> NULL	NULL	NULL	NULL	NULL	NULL	NULL	NULL	NULL
--> 54.598150033144236	1.3862943611198906	1.3862943611198906	NULL	2.0	0.6020599913279624	NULL	2.0	NULL
select exp(0.5D), ln(0.5D), log(0.5D), log(2.5D, 0.5D), log2(0.5D), log10(0.5D), pow(0.5D, 2.5D), sqrt(0.5D), round(cbrt(2.5D), 12);
--> 1.6487212707001282	-0.6931471805599453	-0.6931471805599453	-0.75647079736603	-1.0	-0.3010299956639812	0.1767766952966369	0.7071067811865476	1.357208808297
select exp(cast(null as double)), ln(cast(null as double)), log(cast(null as double)), log(cast(null as double), 0.5D),
  log(2.5D, cast(null as double)), log2(cast(null as double)), log10(cast(null as double)), pow(cast(null as double), 2.5D),
  pow(0.5D, cast(null as double)), sqrt(cast(null as double)), cbrt(cast(null as double));
--> NULL	NULL	NULL	NULL	NULL	NULL	NULL	NULL	NULL	NULL	NULL
select sin(x), cos(x), round(tan(x), 12), asin(x / 4), acos(x / 4), atan(x), degrees(x), radians(x) from t;
--> 0.24740395925452294	0.9689124217106447	0.255341921221	0.06254076179649139	1.5082555649984053	0.24497866312686414	14.32394487827058	0.004363323129985824
--> -0.8414709848078965	0.5403023058681398	-1.557407724655	-0.25268025514207865	1.8234765819369754	-0.7853981633974483	-57.29577951308232	-0.017453292519943295
--> 0.0	1.0	0.0	0.0	1.5707963267948966	0.0	0.0	0.0
--> 0.8414709848078965	0.5403023058681398	1.557407724655	0.25268025514207865	1.318116071652818	0.7853981633974483	57.29577951308232	0.017453292519943295
--> NULL	NULL	NULL	NULL	NULL	NULL	NULL	NULL
--> -0.7568024953079282	-0.6536436208636119	1.15782128235	1.5707963267948966	0.0	1.3258176636680326	229.1831180523293	0.06981317007977318
select sin(0.5D), cos(0.5D), tan(0.5D), asin(0.5D), acos(0.5D), atan(0.5D), degrees(0.5D), radians(0.5D);
--> 0.479425538604203	0.8775825618903728	0.5463024898437905	0.5235987755982989	1.0471975511965979	0.4636476090008061	28.64788975654116	0.008726646259971648
select sin(cast(null as double)), cos(cast(null as double)), tan(cast(null as double)), asin(cast(null as double)), acos(cast(null as double)),
  atan(cast(null as double)), degrees(cast(null as double)), radians(cast(null as double));
--> NULL	NULL	NULL	NULL	NULL	NULL	NULL	NULL
select boolean(i), tinyint(i), smallint(l), int(s), bigint(y), float(s), double(d), string(x), string(l), string(b), binary(s) from t;
--> true	7	6656	12	2	12.0	12.35	0.25	9000000000	TRUE	12
--> true	-7	-1	-3	-2	-3.7	-0.55	-1.0	-1	FALSE	-3.7
--> false	0	0	NULL	0	NULL	0.01	0.0	0	TRUE	x
--> true	20	5	NULL	8	100.0	9999.99	1.0	5	NULL	1e2
--> NULL	NULL	NULL	NULL	NULL	NULL	NULL	NULL	NULL	NULL	NULL
--> true	3	NULL	NULL	NULL	NULL	NULL	4.0	NULL	FALSE	NULL
select boolean(7), tinyint(7), smallint(-9000000000L), int('12'), bigint(2.5D), float('12'), double(12.35BD), string(0.5D), string(-9000000000L),
  string(true), binary('12');
--> true	7	-6656	12	2	12.0	12.35	0.5	-9000000000	TRUE	12
select boolean(cast(null as int)), tinyint(cast(null as int)), smallint(cast(null as bigint)), int(cast(null as string)),
  bigint(cast(null as double)), float(cast(null as string)), double(cast(null as decimal(6,2))), string(cast(null as double)),
  string(cast(null as bigint)), string(cast(null as boolean)), binary(cast(null as string));
--> NULL	NULL	NULL	NULL	NULL	NULL	NULL	NULL	NULL	NULL	NULL
select hash(i), hash(l), hash(x), hash(b), hash(float(y)), hash(array(i, j)), hash(map(s, x)), hash(struct(b, l)) from t;
--> 7	410065410	1070596096	1	1073741824	219	1070597665	410065441
--> -7	0	-1074790400	0	-1071644672	-214	-1075496465	0
--> 0	0	0	1	0	0	120	31
--> 20	5	1072693248	0	1090519040	653	1072743518	5
--> 0	0	0	0	0	0	0	0
--> 3	0	1074790400	0	0	93	1074790400	0
select hash(7), hash(-9000000000L), hash(0.5D), hash(true), hash(float(2.5D)), hash(array(7, 2)), hash(map('12', 0.5D)),
  hash(struct(true, -9000000000L));
--> 7	410065405	1071644672	1	1075838976	219	1071646241	410065436
select hash(cast(null as int)), hash(cast(null as bigint)), hash(cast(null as double)), hash(cast(null as boolean)),
  hash(float(cast(null as double))), hash(array(cast(null as int), 2)), hash(array(7, cast(null as int))), hash(map(cast(null as string), 0.5D)),
  hash(map('12', cast(null as double))), hash(struct(cast(null as boolean), -9000000000L)), hash(struct(true, cast(null as bigint)));
--> 0	0	0	0	0	2	217	1071644672	1569	410065405	31
select e(), pi();
--> 2.718281828459045	3.141592653589793
select rand(i) = rand(i), rand(cast(null as int)) < 1 from t limit 1;
--> true	true
select istrue(b), isfalse(b), isnottrue(b), isnotfalse(b), istrue(true), isfalse(true), isnottrue(true), isnotfalse(true),
  istrue(null), isfalse(null), isnottrue(null), isnotfalse(null) from (select true b) u;
--3 NULL is neither true nor false
--> true	false	false	true	true	false	false	true	false	false	true	true
select width_bucket(i, 0, 10, 5), width_bucket(10, 0, 10, 5), width_bucket(cast(null as int), 0, 10, 5) from t limit 1;
--3 7 lies in the fourth of five ranges of 2, and the upper end outside
--> 4	6	NULL
-- t.txt --
7|2|9000000000|0.25|2.0|12.35|true|false|12
-7|3|-1|-1.0|-2.5|-0.55|false|false|-3.7
0|0|0|0.0|0.0|0.01|true|true|x
20|33|5|1.0|8.0|9999.99|\N|true|1e2
\N|\N|\N|\N|\N|\N|\N|\N|\N
3|\N|\N|4.0|\N|\N|false|\N|\N
