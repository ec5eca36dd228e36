create table c(id int, a array<int>, m map<string,double>, s struct<name:string,tags:array<string>>, j string) row format delimited fields terminated by '|' collection items terminated by ',' map keys terminated by ':';
load data local inpath '${dir}/c.txt' into table c;
select id, a, m, s from c;
--> 1	[3,1,2]	{"x":1.5,"y":2.0}	{"name":"ann","tags":["p","q"]}
--> 2	[7,null]	{"z":null}	{"name":null,"tags":[]}
--> 3	[]	{}	{"name":"","tags":null}
--> 4	NULL	NULL	NULL
select a[0], a[id], a[-1], a[9], m['x'], m[null], s.name, s.tags[1], size(a), size(m), size(s.tags), array_contains(a, 2), array_contains(a, id), sort_array(a), map_keys(m), map_values(m) from c;
--> 3	1	NULL	NULL	1.5	NULL	ann	q	3	2	2	true	true	[1,2,3]	["x","y"]	[1.5,2.0]
--> 7	NULL	NULL	NULL	NULL	NULL	NULL	NULL	2	1	0	false	false	[null,7]	["z"]	[null]
--> NULL	NULL	NULL	NULL	NULL	NULL		NULL	0	0	-1	false	false	[]	[]	[]
--> NULL	NULL	NULL	NULL	NULL	NULL	NULL	NULL	-1	-1	-1	false	false	NULL	[]	[]
select array(id, 1.5), array(id, null), array(), array('a\\b', '\t'), map(id, s.name, id, 'again'), map(), struct(id, a), named_struct('Id', id, 'deep', array(map('k', s))), array(s, s).name, map(1L, 'a')[1] from c;
--> [1,1.5]	[1,null]	[]	["a\\b","\t"]	{1:"again"}	{}	{"col1":1,"col2":[3,1,2]}	{"id":1,"deep":[{"k":{"name":"ann","tags":["p","q"]}}]}	["ann","ann"]	a
--> [2,1.5]	[2,null]	[]	["a\\b","\t"]	{2:"again"}	{}	{"col1":2,"col2":[7,null]}	{"id":2,"deep":[{"k":{"name":null,"tags":[]}}]}	[null,null]	a
--> [3,1.5]	[3,null]	[]	["a\\b","\t"]	{3:"again"}	{}	{"col1":3,"col2":[]}	{"id":3,"deep":[{"k":{"name":"","tags":null}}]}	["",""]	a
--> [4,1.5]	[4,null]	[]	["a\\b","\t"]	{4:"again"}	{}	{"col1":4,"col2":null}	{"id":4,"deep":[{"k":null}]}	[null,null]	a
select sort_array_by(array(named_struct('k', 2, 'v', 'b'), named_struct('k', id, 'v', 'a')), 'k', 'desc'), create_union(id % 2, 'text', id), if(id = 1, a, array(0)), coalesce(m, map('none', 0d)), hash(a), hash(m), hash(s) from c;
--> [{"k":2,"v":"b"},{"k":1,"v":"a"}]	{1:1}	[3,1,2]	{"x":1.5,"y":2.0}	2916	2146959601	3002432
--> [{"k":2,"v":"b"},{"k":2,"v":"a"}]	{0:"text"}	[0]	{"z":null}	217	122	0
--> [{"k":3,"v":"a"},{"k":2,"v":"b"}]	{1:3}	[0]	{}	0	0	0
--> [{"k":4,"v":"a"},{"k":2,"v":"b"}]	{0:"text"}	[0]	{"none":0.0}	0	0	0
select id, x from c lateral view explode(a) t as x;
--> 1	3
--> 1	1
--> 1	2
--> 2	7
--> 2	NULL
select id, x, k, v from c lateral view outer explode(a) t as x lateral view outer explode(m) u as k, v;
--> 1	3	x	1.5
--> 1	3	y	2.0
--> 1	1	x	1.5
--> 1	1	y	2.0
--> 1	2	x	1.5
--> 1	2	y	2.0
--> 2	7	z	NULL
--> 2	NULL	z	NULL
--> 3	NULL	NULL	NULL
--> 4	NULL	NULL	NULL
select id, t.* from c lateral view posexplode(s.tags) t;
--> 1	0	p
--> 1	1	q
select explode(m) from c;
--> x	1.5
--> y	2.0
--> z	NULL
select inline(array(struct(id, 'p'), struct(id * 2, 'q'))) as (n, w) from c where id < 3;
--> 1	p
--> 2	q
--> 2	p
--> 4	q
select stack(2, id, 'a', id + 1) from c where id = 1;
--> 1	a
--> 2	NULL
select get_json_object(j, '$.a'), get_json_object(j, '$.b[1]'), get_json_object(j, '$.b[*].c'), get_json_object(j, '$.b.c'), get_json_object(j, '$'), get_json_object(j, '$.名'), get_json_object(j, '$.n'), get_json_object(j, '$[0]'), get_json_object(j, 'a') from c;
--> x"y	{"c":[2,3]}	[1,2,3]	[1,2,3]	{"a":"x\"y","b":[{"c":1},{"c":[2,3]},4],"名":true,"n":1.5}	NULL	1.5	NULL	NULL
--> NULL	NULL	NULL	NULL	[10,{"a":1}]	NULL	NULL	10	NULL
--> NULL	NULL	NULL	NULL	{"a":null,"n":1000.0,"b":[]}	NULL	1000.0	NULL	NULL
--> NULL	NULL	NULL	NULL	NULL	NULL	NULL	NULL	NULL
select id, t.* from c lateral view json_tuple(j, 'a', 'b', '名', 'n', 'a') t;
--> 1	x"y	[{"c":1},{"c":[2,3]},4]	true	1.5	x"y
--> 2	NULL	NULL	NULL	NULL	NULL
--> 3	NULL	[]	NULL	1000.0	NULL
--> 4	NULL	NULL	NULL	NULL	NULL
select parse_url(u, 'HOST'), parse_url(u, 'PATH'), parse_url(u, 'QUERY'), parse_url(u, 'QUERY', 'b'), parse_url(u, 'REF'), parse_url(u, 'PROTOCOL'), parse_url(u, 'AUTHORITY'), parse_url(u, 'FILE'), parse_url(u, 'USERINFO'), parse_url(u, 'host') from (select explode(array('HTTP://me:pw@Example.org:81/a b/%41?ab=1&b=2=3#x', 'https://example.org', 'ftp://h?b', 'example.org/x', 'app://x/y', 'http://h:port/')) u) t;
--> Example.org	/a b/%41	ab=1&b=2=3	2=3	x	http	me:pw@Example.org:81	/a b/%41?ab=1&b=2=3	me:pw	NULL
--> example.org		NULL	NULL	NULL	https	example.org		NULL	NULL
--> h		b	NULL	NULL	ftp	h	?b	NULL	NULL
--> NULL	NULL	NULL	NULL	NULL	NULL	NULL	NULL	NULL	NULL
--> NULL	NULL	NULL	NULL	NULL	NULL	NULL	NULL	NULL	NULL
--> NULL	NULL	NULL	NULL	NULL	NULL	NULL	NULL	NULL	NULL
select xpath(x, '//b/text()'), xpath(x, '//@id'), xpath_string(x, 'a/b[2]'), xpath_string(x, 'a/none'), xpath_int(x, 'sum(a/b)'), xpath_double(x, 'a/b[1] div 4'), xpath_boolean(x, 'a/b[@id="q"]'), xpath_long(x, 'count(//b)') from (select '<a><b id="p">1</b><b id="q">20</b></a>' x) t;
--> ["1","20"]	["p","q"]	20		21	0.25	true	2
select max(named_struct('first', a[1], 'id', id)), min(a), sort_array(collect_list(struct(a[1], id))) from c;
--> {"first":1,"id":1}	[]	[{"col1":null,"col2":2},{"col1":null,"col2":3},{"col1":null,"col2":4},{"col1":1,"col2":1}]
select id, explode(a) from c;
--! LATERAL VIEW
select x from c lateral view explode(m) t as x;
--! gives 2 column(s)
select s.nome from c;
--! did you mean name?
-- c.txt --
1|3,1,2|x:1.5,y:2|ann,p:q|{"a":"x\"y","b":[{"c":1},{"c":[2,3]},4],"名":true,"n":1.50}
2|7,\N|z|\N,|[10,{"a":1}]
3||||{"a":null,"n":1e3,"b":[]} trailing
4|\N|\N|\N|{broken
