-- JSON logs, regular expressions and dates, as courses write them.
select next_day('2021-03-07','MO'), next_day('2021-03-07','monday'), next_day('2021-03-07','xx'),
  last_day('2020-02-03 10:00:00'), last_day('2020-02'), trunc('2021-03-07','MM'), trunc('2021-05-07','Q'),
  trunc('2021-03-07','YY'), trunc('2021-03-07','mm'), trunc('2021-03-07','DD');
--> 2021-03-08	2021-03-08	NULL	2020-02-29	NULL	2021-03-01	2021-04-01	2021-01-01	NULL	NULL
select add_months('2021-01-31',1), add_months('2021-02-28',1), add_months('2021-03',1),
  months_between('2021-03-31','2021-02-28'), months_between('2021-03-15 12:00:00','2020-01-01');
--> 2021-02-28	2021-03-31	NULL	1.0	14.46774194
select to_date('20210307','yyyyMMdd');
--! takes 1 argument
select get_json_object('{"姓名":"张三"}','$.姓名'), get_json_object('{"a-b":1}','$.a-b'),
  get_json_object('{"a.b":1}',"$['a.b']"), get_json_object('{"a":null}','$.a'), get_json_object('{"a":1.50}','$.a'),
  get_json_object('{"a":1e3}','$.a'), get_json_object("{'a':1}",'$.a'), get_json_object('{"a":1}','a'),
  get_json_object('{"a":12345678901234567890}','$.a'), get_json_object('{"a":1} x','$.a'),
  get_json_object('{"$a":1}','$.$a'), get_json_object('{"a":1,}','$.a');
--> NULL	1	NULL	NULL	1.5	1000.0	NULL	NULL	12345678901234567890	1	NULL	NULL
select get_json_object('{"a":"{\\"b\\":1}"}','$.a.b'),
  get_json_object(get_json_object('{"a":"{\\"b\\":1}"}','$.a'),'$.b'), get_json_object('{"a":[]}','$.a'),
  get_json_object('{"a":{}}','$.a'), get_json_object('{"a":"x\ty"}','$.a'), get_json_object('{"a":"\\u4e2d/"}','$'),
  get_json_object('{"a":[1]}','$.a[-1]'), get_json_object('{"a":01}','$.a');
--> NULL	1	[]	{}	x	y	{"a":"中/"}	[1]	NULL
select json_tuple('{"a":1,"b":{"c":[1, 2]},"姓":true}','a','b','姓','A');
--> 1	{"c":[1,2]}	true	NULL
select explode(split(regexp_replace(regexp_replace('[{"a":1},{"a":2}]','\\[|\\]',''),'\\}\\,\\{','\\}\\|\\{'),'\\|'));
--> {"a":1}
--> {"a":2}
select split('a|b','|'), split('a.b','.'), split('a,b,,',','), split('',','), split('中国人',''), split('a b  c','\\s+'),
  split('a\\b','\\\\'), split('a^b','^'), split('a$b','$'), split(',a',','), split('a1b','\d');
--> ["a","|","b",""]	["","","",""]	["a","b","",""]	[""]	["中","国","人",""]	["a","b","c"]	["a","b"]	["a^b"]	["a$b",""]	["","a"]	["a1b"]
select split('[{"a":1},{"a":2}]','(?<=\\}),(?=\\{)'), split('a,b',',')[5], size(split(null,',')),
  split('a,b,c',',')[size(split('a,b,c',','))-1];
--> ["[{\"a\":1}","{\"a\":2}]"]	NULL	-1	c
select regexp_extract('abc123','[0-9]+',0), regexp_extract('abc','(\\d+)',1),
  regexp_extract('张三abc','([\\u4e00-\\u9fa5]+)',1), regexp_extract('张三abc','([\u4e00-\u9fa5]+)',1),
  regexp_extract('ab','(a)(x)?',2), regexp_extract('a=1&b=2','(?<=b=)\\d',0), regexp_extract('张a','\\p{IsHan}',0),
  regexp_extract('张a','\\p{InCJKUnifiedIdeographs}',0);
--> 123		张三	张三	NULL	2	张	张
select regexp_replace('{a}','}',''), regexp_replace('[a]',']',''), regexp_replace(20210307,'0','x'),
  regexp_replace('1234567','(\\d)(?=(\\d{3})+$)','$1,'), regexp_replace('a😀b','[\\ud800\\udc00-\\udbff\\udfff]',''),
  regexp_replace('a\001b','\\001','|'), regexp_replace('a-b_c','[\\w-_]','x'), regexp_replace('a1','[a-z&&[^b]]','');
--> {a	[a	2x21x3x7	1,234,567	ab	a|b	xxxxx	1
select parse_url('http://a.com:80/p/q?k=v&x=中#r','HOST'), parse_url('http://a.com/p?k=v&x=中','QUERY','x'),
  parse_url('a.com/p','HOST'), parse_url('https://a.com','PATH'), parse_url('http://a.com/p?k=','QUERY','k'),
  parse_url('http://a.com/p','host'), parse_url('http://a.com/a b?x=%zz','FILE');
--> a.com	中	NULL			NULL	/a b?x=%zz

-- Digests take any primitive value as its text.
select md5(123), sha1(2.5), crc32(2), md5(date '2021-03-07'), md5(cast('a' as binary));
--> 202cb962ac59075b964b07152d234b70	555a5c5c92b230dccab828d90e89ec66847ab9ce	450215437	0fef358c1b840f77b0ea3db62029fad6	0cc175b9c0f1b6a831c399e269772661

-- A date and a number compare as strings.
create table day1 as select date '2021-03-07' d, 2 i;
select d > i, d = i, d > 20210301, d = 2021-03-07, greatest(d, i) from day1;
--> true	false	false	false	2021-03-07

-- Constant decimals keep their declared types in a new table and in a union.
create table price as select cast(2.5 as decimal(5,2)) m, 1.5 * 2 k, 10 / 4.0 q;
insert into price select 123.45, 10.5, 0.125;
select * from price;
--~ 2.50	3.0	2.500000
--~ 123.45	10.5	0.125000
select cast(2.5 as decimal(5,2)) m union all select cast(3 as decimal(5,2));
--~ 2.50
--~ 3.00
with a as (select cast(2.5 as decimal(5,2)) m union all select cast(3 as decimal(5,2))) select sum(m), max(m) from a;
--> 5.50	3.00
create view fee as select cast(2.5 as decimal(5,2)) m;
--3 Hive 2 has no view without FROM
select m from fee;
--3 the view's column is a decimal(5,2)
--> 2.50
