-- Functions of collections, JSON and XML: on columns, on constants and on NULLs.
create table t(a array<int>, m map<string,int>, i int, s string, j string, x string) row format delimited fields terminated by '|' collection items terminated by ',' map keys terminated by ':';
load data local inpath '${dir}/t.txt' into table t;
select array(i, 2), map('k', i, 'j', 2), struct(i, s), named_struct('n', i), create_union(0, i, s) from t;
--> [1,2]	{"k":1,"j":2}	{"col1":1,"col2":"k"}	{"n":1}	{0:1}
--> [0,2]	{"k":0,"j":2}	{"col1":0,"col2":"j"}	{"n":0}	{0:0}
--> [null,2]	{"k":null,"j":2}	{"col1":null,"col2":null}	{"n":null}	{0:null}
--> [null,2]	{"k":null,"j":2}	{"col1":null,"col2":null}	{"n":null}	{0:null}
select array(1, 2), map('k', 1, 'j', 2), map('k', 1), struct(1, 'k'), named_struct('n', 1), create_union(0, 1, 'k');
--> [1,2]	{"k":1,"j":2}	{"k":1}	{"col1":1,"col2":"k"}	{"n":1}	{0:1}
select array(cast(null as int), 2), map('k', cast(null as int), 'j', 2), struct(cast(null as int), 'k'),
  struct(1, cast(null as string)), named_struct('n', cast(null as int)), create_union(0, cast(null as int), 'k'),
  create_union(0, 1, cast(null as string));
--> [null,2]	{"k":null,"j":2}	{"col1":null,"col2":"k"}	{"col1":1,"col2":null}	{"n":null}	{0:null}	{0:1}
select a[i], m[concat(s, '')], size(a), size(m), array_contains(a, i), map_keys(m), map_values(m), sort_array(a) from t;
--> 1	1	3	2	true	["k","j"]	[1,null]	[null,1,3]
--> NULL	NULL	0	0	false	[]	[]	[]
--> NULL	NULL	-1	-1	false	[]	[]	NULL
--> NULL	NULL	1	1	false	["z"]	[9]	[5]
select array(3, 1, 2)[1], map('k', 1, 'j', 2)['k'], size(array(3, 1, 2)), size(map('k', 1, 'j', 2)), array_contains(array(3, 1, 2), 1),
  map_keys(map('k', 1, 'j', 2)), map_values(map('k', 1, 'j', 2)), sort_array(array(3, 1, 2));
--> 1	1	3	2	true	["k","j"]	[1,2]	[1,2,3]
select if(false, array(3, 1, 2), null)[1], array(3, 1, 2)[cast(null as int)], if(false, map('k', 1, 'j', 2), null)['k'],
  map('k', 1, 'j', 2)[cast(null as string)], size(if(false, array(3, 1, 2), null)), size(if(false, map('k', 1, 'j', 2), null)),
  array_contains(if(false, array(3, 1, 2), null), 1), array_contains(array(3, 1, 2), cast(null as int)),
  map_keys(if(false, map('k', 1, 'j', 2), null)), map_values(if(false, map('k', 1, 'j', 2), null)), sort_array(if(false, array(3, 1, 2), null));
--> NULL	NULL	NULL	NULL	-1	-1	false	false	[]	[]	NULL
select sort_array_by(array(named_struct('n', i), named_struct('n', 0)), 'n') from t;
--> [{"n":0},{"n":1}]
--> [{"n":0},{"n":0}]
--> [{"n":null},{"n":0}]
--> [{"n":null},{"n":0}]
select sort_array_by(array(named_struct('n', 1), named_struct('n', 0)), 'n');
--> [{"n":0},{"n":1}]
select sort_array_by(array(named_struct('n', cast(null as int)), named_struct('n', 0)), 'n');
--> [{"n":null},{"n":0}]
select get_json_object(j, '$.k'), get_json_object(j, concat('$.', s)) from t;
--> v	v
--> NULL	{"k":null}
--> NULL	NULL
--> NULL	NULL
select get_json_object('{"k":[1,{"b":2}]}', '$.k'), get_json_object('{"k":[1,{"b":2}]}', concat('$.', 'k'));
--> [1,{"b":2}]	[1,{"b":2}]
select get_json_object(cast(null as string), '$.k'), get_json_object(cast(null as string), concat('$.', 'k')),
  get_json_object('{"k":[1,{"b":2}]}', concat('$.', cast(null as string)));
--> NULL	NULL	NULL
select xpath(x, 'a/b/text()'), xpath_string(x, 'a/b'), xpath_boolean(x, 'a/b'), xpath_short(x, 'a/b'), xpath_int(x, 'sum(a/b)'),
  xpath_long(x, 'a/b'), xpath_float(x, 'a/b[2]'), xpath_double(x, 'sum(a/b)'), xpath_number(x, 'a/b') from t where x is not null;
--> ["7","1.5"]	7	true	7	8	7	1.5	8.5	7.0
--> []		false	0	0	0	NaN	0.0	NaN
--> ["-3.9"]	-3.9	true	-3	-3	-3	NaN	-3.9	-3.9
select xpath('<a><b>4</b><b>2.5</b></a>', 'a/b/text()'), xpath_string('<a><b>4</b><b>2.5</b></a>', 'a/b'),
  xpath_boolean('<a><b>4</b><b>2.5</b></a>', 'a/b'), xpath_short('<a><b>4</b><b>2.5</b></a>', 'a/b'),
  xpath_int('<a><b>4</b><b>2.5</b></a>', 'sum(a/b)'), xpath_long('<a><b>4</b><b>2.5</b></a>', 'a/b'),
  xpath_float('<a><b>4</b><b>2.5</b></a>', 'a/b[2]'), xpath_double('<a><b>4</b><b>2.5</b></a>', 'sum(a/b)'),
  xpath_number('<a><b>4</b><b>2.5</b></a>', 'a/b');
--> ["4","2.5"]	4	true	4	6	4	2.5	6.5	4.0
select xpath_string(cast(null as string), 'a/b');
--> NULL
select extract_union(create_union(0, 1, 'k'), 0), extract_union(create_union(0, cast(null as int), 'k'), 0), extract_union(create_union(0, i, s), 1) from t limit 1;
--3 the value under the tag, and NULL under another
--> 1	NULL	NULL
-- t.txt --
3,1,\N|k:1,j:\N|1|k|{"k":"v","n":[1,2]}|<a><b>7</b><b>1.5</b></a>
||0|j|{"j":{"k":null}}|<a><c>x</c></a>
\N|\N|\N|\N|\N|\N
5|z:9|\N|\N|[|<a><b>-3.9</b></a>
