-- Functions of strings: on columns, on constants and on NULLs.
create table t(s string, p string, n int, m int, u string, kv string) row format delimited fields terminated by '|' collection items terminated by ',' map keys terminated by ':';
load data local inpath '${dir}/t.txt' into table t;
select concat(s, p), concat_ws(p, s, kv), length(s), octet_length(s), upper(s), lower(s), initcap(s), reverse(s) from t;
--> Hello big Worldo	Hello big Worldoa:1,b:2,a:3	15	15	HELLO BIG WORLD	hello big world	Hello Big World	dlroW gib olleH
-->  数据 仓库 据	 数据 仓库 据x,y:,:z,,	7	15	 数据 仓库 	 数据 仓库 	 数据 仓库 	 库仓 据数 
--> a,b,,c,	a,b,,c,a:b:c	6	6	A,B,,C	a,b,,c	A,b,,c	c,,b,a
--> 		0	0				
--> aaaaaa	aaaaaa,	4	4	AAAA	aaaa	Aaaa	aaaa
--> Tymczak	Tymczak,a:1	7	7	TYMCZAK	tymczak	Tymczak	kazcmyT
--> NULL	NULL	NULL	NULL	NULL	NULL	NULL	NULL
--> NULL	NULL	3	3	ABC	abc	Abc	cba
select concat('Hello big World', 'o'), concat_ws('o', 'Hello big World', 'a:1,b:2'), length('Hello big World'), octet_length('Hello big World'),
  upper('Hello big World'), lower('Hello big World'), initcap('Hello big World'), reverse('Hello big World');
--> Hello big Worldo	Hello big Worldoa:1,b:2	15	15	HELLO BIG WORLD	hello big world	Hello Big World	dlroW gib olleH
select concat(cast(null as string), 'o'), concat('Hello big World', cast(null as string)),
  concat_ws(cast(null as string), 'Hello big World', 'a:1,b:2'), concat_ws('o', cast(null as string), 'a:1,b:2'),
  concat_ws('o', 'Hello big World', cast(null as string)), length(cast(null as string)), octet_length(cast(null as string)),
  upper(cast(null as string)), lower(cast(null as string)), initcap(cast(null as string)), reverse(cast(null as string));
--> NULL	NULL	NULL	a:1,b:2	Hello big World	NULL	NULL	NULL	NULL	NULL	NULL
select trim(s), ltrim(s), rtrim(s), substr(s, n), substr(s, n, m), substring_index(s, p, n), ascii(s), chr(n + 70), chr(n) = '' from t;
--> Hello big World	Hello big World	Hello big World	ello big World	ell	Hello big W	72	H	false
--> 数据 仓库	数据 仓库 	 数据 仓库	库 	库	 数据 仓库 	32	D	true
--> a,b,,c	a,b,,c	a,b,,c			a,b,,c	97	O	false
--> 						0	F	false
--> aaaa	aaaa	aaaa	a	a	a	97	E	true
--> Tymczak	Tymczak	Tymczak	ak	ak		84	L	false
--> NULL	NULL	NULL	NULL	NULL	NULL	NULL	NULL	NULL
--> abc	abc	abc	NULL	NULL	NULL	97	NULL	NULL
select trim('Hello big World'), ltrim('Hello big World'), rtrim('Hello big World'), substr('Hello big World', 3), substr('Hello big World', 3, 2),
  substring_index('Hello big World', 'o', 3), ascii('Hello big World'), chr(3 + 70), chr(3) = '';
--> Hello big World	Hello big World	Hello big World	llo big World	ll	Hello big World	72	I	false
select trim(cast(null as string)), ltrim(cast(null as string)), rtrim(cast(null as string)), substr(cast(null as string), 3),
  substr('Hello big World', cast(null as int)), substr(cast(null as string), 3, 2), substr('Hello big World', cast(null as int), 2),
  substr('Hello big World', 3, cast(null as int)), substring_index(cast(null as string), 'o', 3),
  substring_index('Hello big World', cast(null as string), 3), substring_index('Hello big World', 'o', cast(null as int)),
  ascii(cast(null as string)), chr(cast(null as int) + 70), chr(cast(null as int)) = '';
--> NULL	NULL	NULL	NULL	NULL	NULL	NULL	NULL	NULL	NULL	NULL	NULL	NULL	NULL
select instr(s, p), locate(p, s), locate(p, s, n), find_in_set(p, s), replace(s, p, kv), translate(s, p, kv) from t;
--> 5	5	5	0	Hella:1,b:2,a:3 big Wa:1,b:2,a:3rld	Hella big Warld
--> 3	3	0	0	 数x,y:,:z,, 仓库 	 数x 仓库 
--> 2	2	0	0	aa:b:cba:b:ca:b:cc	aabaac
--> 1	1	0	1		
--> 1	1	0	0	,,	,,,,
--> 1	1	1	0	,a:1T,a:1y,a:1m,a:1c,a:1z,a:1a,a:1k,a:1	Tymczak
--> NULL	NULL	NULL	NULL	NULL	NULL
--> NULL	NULL	NULL	NULL	NULL	NULL
select instr('Hello big World', 'o'), locate('o', 'Hello big World'), locate('o', 'Hello big World', 3), find_in_set('o', 'Hello big World'),
  replace('Hello big World', 'o', 'a:1,b:2'), translate('Hello big World', 'o', 'a:1,b:2');
--> 5	5	5	0	Hella:1,b:2 big Wa:1,b:2rld	Hella big Warld
select instr(cast(null as string), 'o'), instr('Hello big World', cast(null as string)), locate(cast(null as string), 'Hello big World'),
  locate('o', cast(null as string)), locate(cast(null as string), 'Hello big World', 3), locate('o', cast(null as string), 3),
  locate('o', 'Hello big World', cast(null as int)), find_in_set(cast(null as string), 'Hello big World'), find_in_set('o', cast(null as string)),
  replace(cast(null as string), 'o', 'a:1,b:2'), replace('Hello big World', cast(null as string), 'a:1,b:2'),
  replace('Hello big World', 'o', cast(null as string)), translate(cast(null as string), 'o', 'a:1,b:2'),
  translate('Hello big World', cast(null as string), 'a:1,b:2'), translate('Hello big World', 'o', cast(null as string));
--> NULL	NULL	NULL	NULL	NULL	NULL	0	NULL	NULL	NULL	NULL	NULL	NULL	NULL	NULL
select repeat(p, n), space(n), lpad(s, abs(n), '<>'), rpad(s, abs(n), '数>'), lpad(p, 4, concat(s, '.')), rpad(p, 4, concat(s, '.')) from t;
--> oo	  	He	He	Helo	oHel
--> 		 数	 数	 数据据	据 数据
--> ,,,,,,,,,	         	<><a,b,,c	a,b,,c数>数	a,b,	,a,b
--> 				....	....
--> 		a	a	aaaa	aaaa
--> 	      	Tymcza	Tymcza	Tymc	Tymc
--> NULL	NULL	NULL	NULL	NULL	NULL
--> NULL	NULL	NULL	NULL	NULL	NULL
select repeat('o', 3), space(3), lpad('Hello big World', abs(3), '<>'), rpad('Hello big World', abs(3), '数>'),
  lpad('o', 4, concat('Hello big World', '.')), rpad('o', 4, concat('Hello big World', '.'));
--> ooo	   	Hel	Hel	Helo	oHel
select repeat(cast(null as string), 3), repeat('o', cast(null as int)), space(cast(null as int)), lpad(cast(null as string), abs(3), '<>'),
  lpad('Hello big World', abs(cast(null as int)), '<>'), rpad(cast(null as string), abs(3), '数>'),
  rpad('Hello big World', abs(cast(null as int)), '数>'), lpad(cast(null as string), 4, concat('Hello big World', '.')),
  lpad('o', 4, concat(cast(null as string), '.')), rpad(cast(null as string), 4, concat('Hello big World', '.')),
  rpad('o', 4, concat(cast(null as string), '.'));
--> NULL	NULL	NULL	NULL	NULL	NULL	NULL	NULL	NULL	NULL	NULL
select elt(m, s, p), field(p, s, 'o', ''), levenshtein(s, p), soundex(s), printf('%s-%3d', s, n), format_number(n * 1234.5D, 1),
  format_number(n, '000.0') from t;
--> NULL	2	14	H412	Hello big World-  2	2,469.0	002.0
-->  数据 仓库 	0	6	NULL	 数据 仓库 - -2	-2,469.0	-002.0
--> NULL	0	5	A120	a,b,,c-  9	11,110.5	009.0
--> NULL	1	0		-  0	0.0	000.0
--> NULL	0	2	A000	aaaa- -1	-1,234.5	-001.0
--> 	3	7	T522	Tymczak-  6	7,407.0	006.0
--> NULL	0	NULL	NULL	null-null	NULL	NULL
--> NULL	0	NULL	A120	abc-null	NULL	NULL
select elt(2, 'Hello big World', 'o'), field('o', 'Hello big World', 'o', ''), levenshtein('Hello big World', 'o'), soundex('Hello big World'),
  printf('%s-%3d', 'Hello big World', 3), format_number(3 * 1234.5D, 1), format_number(3, '000.0');
--> o	2	14	H412	Hello big World-  3	3,703.5	003.0
select elt(cast(null as int), 'Hello big World', 'o'), elt(2, cast(null as string), 'o'), elt(2, 'Hello big World', cast(null as string)),
  field(cast(null as string), 'Hello big World', 'o', ''), field('o', cast(null as string), 'o', ''), levenshtein(cast(null as string), 'o'),
  levenshtein('Hello big World', cast(null as string)), soundex(cast(null as string)), printf('%s-%3d', cast(null as string), 3),
  printf('%s-%3d', 'Hello big World', cast(null as int)), format_number(cast(null as int) * 1234.5D, 1), format_number(cast(null as int), '000.0');
--> NULL	o	NULL	0	2	NULL	NULL	NULL	null-  3	Hello big World-null	NULL	NULL
select s like concat('%', p, '%'), s rlike p, regexp_extract(s, '(\\w)(o|a)', 2), regexp_replace(s, p, '<$0>'), regexp_replace(s, '[a-c]+', p) from t;
--> true	true	o	Hell<o> big W<o>rld	Hello oig World
--> true	true		 数<据> 仓库 	 数据 仓库 
--> true	true		a<,>b<,><,>c	,,,,,,
--> true	false		<>	
--> true	true	a	<aa><aa>	aa
--> true	false	a	<>T<>y<>m<>c<>z<>a<>k<>	Tymzk
--> NULL	NULL	NULL	NULL	NULL
--> NULL	NULL		NULL	NULL
select 'Hello big World' like concat('%', 'o', '%'), 'Hello big World' rlike 'o', regexp_extract('Hello big World', '(\\w)(o|a)', 2),
  regexp_replace('Hello big World', 'o', '<$0>'), regexp_replace('Hello big World', '[a-c]+', 'o');
--> true	true	o	Hell<o> big W<o>rld	Hello oig World
select cast(null as string) like concat('%', 'o', '%'), 'Hello big World' like concat('%', cast(null as string), '%'),
  cast(null as string) rlike 'o', 'Hello big World' rlike cast(null as string), regexp_extract(cast(null as string), '(\\w)(o|a)', 2),
  regexp_replace(cast(null as string), 'o', '<$0>'), regexp_replace('Hello big World', cast(null as string), '<$0>'),
  regexp_replace(cast(null as string), '[a-c]+', 'o'), regexp_replace('Hello big World', '[a-c]+', cast(null as string));
--> NULL	NULL	NULL	NULL	NULL	NULL	NULL	NULL	NULL
select split(s, p), split(s, ' '), split(kv, '[,:]'), str_to_map(kv), str_to_map(kv, ':', ','), str_to_map(kv, '[,]', '\\:') from t;
--> ["Hell"," big W","rld"]	["Hello","big","World"]	["a","1","b","2","a","3"]	{"a":"3","b":"2"}	{"a":null,"1":"b","2":"a","3":null}	{"a":"3","b":"2"}
--> [" 数"," 仓库 "]	["","数据","仓库",""]	["x","y","","","z","",""]	{"x":null,"y":"","":"z"}	{"x":"y","":"","z":","}	{"x":null,"y":"","":"z"}
--> ["a","b","","c"]	["a,b,,c"]	["a","b","c"]	{"a":"b:c"}	{"a":null,"b":null,"c":null}	{"a":"b:c"}
--> [""]	[""]	[""]	{"":null}	{"":null}	{"":null}
--> ["","",""]	["aaaa"]	["",""]	{}	{"":""}	{}
--> ["T","y","m","c","z","a","k",""]	["Tymczak"]	["","a","1"]	{"":null,"a":"1"}	{"":"a","1":null}	{"":null,"a":"1"}
--> NULL	NULL	NULL	{}	{}	{}
--> NULL	["abc"]	["k","v"]	{"k":"v"}	{"k":null,"v":null}	{"k":"v"}
select split('Hello big World', 'o'), split('Hello big World', ' '), split('a:1,b:2', '[,:]'), str_to_map('a:1,b:2'),
  str_to_map('a:1,b:2', ':', ','), str_to_map('a:1,b:2', '[,]', '\\:');
--> ["Hell"," big W","rld"]	["Hello","big","World"]	["a","1","b","2"]	{"a":"1","b":"2"}	{"a":null,"1":"b","2":null}	{"a":"1","b":"2"}
select split(cast(null as string), 'o'), split('Hello big World', cast(null as string));
--3 a NULL argument gives NULL, as on columns; Hive 2 fails to fold the constant
--> NULL	NULL
select str_to_map(cast(null as string));
--> {}
select parse_url(u, 'HOST'), parse_url(u, 'PATH'), parse_url(u, 'QUERY'), parse_url(u, 'REF'), parse_url(u, 'PROTOCOL'), parse_url(u, 'AUTHORITY'),
  parse_url(u, 'FILE'), parse_url(u, 'USERINFO'), parse_url(u, 'QUERY', 'k'), parse_url(u, p) from t;
--> example.org	/a/b.html	k=1&j=&k=2	top	http	u:p@example.org:8080	/a/b.html?k=1&j=&k=2	u:p	1	NULL
--> example.org		NULL	NULL	https	example.org		NULL	NULL	NULL
--> NULL	NULL	NULL	NULL	NULL	NULL	NULL	NULL	NULL	NULL
--> [::1]	/x			ftp	[::1]:21	/x?	NULL	NULL	NULL
--> NULL	NULL	NULL	NULL	NULL	NULL	NULL	NULL	NULL	NULL
--> 	/tmp/a	k	NULL	file	NULL	/tmp/a?k	NULL	NULL	NULL
--> NULL	NULL	NULL	NULL	NULL	NULL	NULL	NULL	NULL	NULL
--> example.org		k=v	NULL	http	example.org	?k=v	NULL	v	NULL
select parse_url('https://me@example.org:80/a/b?k=1&j=2#top', 'HOST'), parse_url('https://me@example.org:80/a/b?k=1&j=2#top', 'PATH'),
  parse_url('https://me@example.org:80/a/b?k=1&j=2#top', 'QUERY'), parse_url('https://me@example.org:80/a/b?k=1&j=2#top', 'REF'),
  parse_url('https://me@example.org:80/a/b?k=1&j=2#top', 'PROTOCOL'), parse_url('https://me@example.org:80/a/b?k=1&j=2#top', 'AUTHORITY'),
  parse_url('https://me@example.org:80/a/b?k=1&j=2#top', 'FILE'), parse_url('https://me@example.org:80/a/b?k=1&j=2#top', 'USERINFO'),
  parse_url('https://me@example.org:80/a/b?k=1&j=2#top', 'QUERY', 'k'), parse_url('https://me@example.org:80/a/b?k=1&j=2#top', 'o');
--> example.org	/a/b	k=1&j=2	top	https	me@example.org:80	/a/b?k=1&j=2	me	1	NULL
select parse_url(cast(null as string), 'HOST'), parse_url(cast(null as string), 'PATH'), parse_url(cast(null as string), 'QUERY'),
  parse_url(cast(null as string), 'REF'), parse_url(cast(null as string), 'PROTOCOL'), parse_url(cast(null as string), 'AUTHORITY'),
  parse_url(cast(null as string), 'FILE'), parse_url(cast(null as string), 'USERINFO'), parse_url(cast(null as string), 'QUERY', 'k'),
  parse_url(cast(null as string), 'o'), parse_url('https://me@example.org:80/a/b?k=1&j=2#top', cast(null as string));
--> NULL	NULL	NULL	NULL	NULL	NULL	NULL	NULL	NULL	NULL	NULL
select md5(s), sha1(s), crc32(s), sha2(p, 224), hash(s), hash(s, n) from t;
--> af8e6247376e52b977e2fff0cde2762b	7bf66d4f23c9e6fda1c2d1c783302da1e24d184c	648534766	cbb625b441474e8dd944e43632d9112c7e4213cce5410b5b3ce59f56	982487652	392346142
--> 42e3428f32b58362b14e904029fb666c	23f3dd28f60ecda1005b55748384fb5a6fc0258f	2241044716	726029f3ad02c2951787530c5de67674980c85266a1559755d61572f	-1884863580	1698771162
--> e25525e3d41f57be29ab0ecf3365ba14	bbe0c2e8d1839efe6e48f831e936872f821292e7	1000956953	73e77d45274fa2d5ede2da6bb586bb92ac040ce685f2ecb392ee7da9	-1474341460	1540055005
--> d41d8cd98f00b204e9800998ecf8427e	da39a3ee5e6b4b0d3255bfef95601890afd80709	0	d14a028c2a3a2bc9476102bb288234c415a2b01f828ea62ac5b3e42f	0	0
--> 74b87337454200d4d33f80c4663dc5e5	70c881d4a26984ddce795f6f71817c9cf4480e79	2912478533	2ef29e646f6de95de993a59eb1a94cbf52986892949a0abc015a01f7	2986048	92567487
--> dc667ae67479009c230622b701d1f5b5	03aa30387e9b7eec242c70dedf3b398897a49aeb	3507137138	d14a028c2a3a2bc9476102bb288234c415a2b01f828ea62ac5b3e42f	808758601	-698287139
--> NULL	NULL	NULL	NULL	0	0
--> 900150983cd24fb0d6963f7d28e17f72	a9993e364706816aba3e25717850c26c9cd0d89d	891568578	NULL	96354	2986974
select md5('Hello big World'), sha1('Hello big World'), crc32('Hello big World'), sha2('o', 224), hash('Hello big World'), hash('Hello big World', 3);
--> af8e6247376e52b977e2fff0cde2762b	7bf66d4f23c9e6fda1c2d1c783302da1e24d184c	648534766	cbb625b441474e8dd944e43632d9112c7e4213cce5410b5b3ce59f56	982487652	392346143
select md5(cast(null as string)), sha1(cast(null as string)), crc32(cast(null as string)), sha2(cast(null as string), 224),
  hash(cast(null as string)), hash(cast(null as string), 3), hash('Hello big World', cast(null as int));
--> NULL	NULL	NULL	NULL	0	3	392346140
select hex(s), hex(n), hex(unhex(n)), bin(n), conv(n, 10, m), conv(s, 36, -10), base64(binary(s)), hex(unbase64(s)) from t;
--> 48656C6C6F2062696720576F726C64	2	02	10	2	29234652	SGVsbG8gYmlnIFdvcmxk	1DE965A1B8A05A8AE5
--> 20E695B0E68DAE20E4BB93E5BA9320	FFFFFFFFFFFFFFFE	FE	1111111111111111111111111111111111111111111111111111111111111110	NULL	0	IOaVsOaNriDku5PlupMg	
--> 612C622C2C63	9	09	1001	NULL	10	YSxiLCxj	69B7
--> 	0	00	0	NULL	0		
--> 61616161	FFFFFFFFFFFFFFFF	FF	1111111111111111111111111111111111111111111111111111111111111111	2214220303114400424121122430	479890	YWFhYQ==	69A69A
--> 54796D637A616B	6	06	110	110	65220094892	VHltY3phaw==	4F299CCDA9
--> NULL	NULL	NULL	NULL	NULL	NULL	NULL	NULL
--> 616263	NULL	NULL	NULL	NULL	13368	YWJj	69B7
select hex('Hello big World'), hex(3), hex(unhex(3)), bin(3), conv(3, 10, 2), conv('Hello big World', 36, -10), base64(binary('Hello big World')),
  hex(unbase64('Hello big World'));
--> 48656C6C6F2062696720576F726C64	3	03	11	11	29234652	SGVsbG8gYmlnIFdvcmxk	1DE965A1B8A05A8AE5
select hex(cast(null as string)), hex(cast(null as int)), hex(unhex(cast(null as int))), bin(cast(null as int)), conv(cast(null as int), 10, 2),
  conv(3, 10, cast(null as int)), conv(cast(null as string), 36, -10), base64(binary(cast(null as string))), hex(unbase64(cast(null as string)));
--> NULL	NULL	NULL	NULL	NULL	NULL	NULL	NULL	NULL
select hex(encode(s, 'UTF-16BE')), decode(binary(s), 'UTF-8'), hex(aes_encrypt(s, '0123456789abcdef')),
  string(aes_decrypt(aes_encrypt(s, '0123456789abcdef'), '0123456789abcdef')) from t;
--> 00480065006C006C006F002000620069006700200057006F0072006C0064	Hello big World	54A280D7E4435CCD541279A03FCDAA39	Hello big World
--> 00206570636E00204ED35E930020	 数据 仓库 	2ADB73C7887C28CEE3F364DB073A4B45	 数据 仓库 
--> 0061002C0062002C002C0063	a,b,,c	BECC87FC0910708BD521C523EF58BE02	a,b,,c
--> 		377222E061A924C591CD9C27EA163ED4	
--> 0061006100610061	aaaa	F069BFE71F09473EC72703647C5CBC72	aaaa
--> 00540079006D0063007A0061006B	Tymczak	15176F03FE40570293EE8B1F089D02A1	Tymczak
--> NULL	NULL	NULL	NULL
--> 006100620063	abc	1D25821C3E311EEA2D4DD8633A25C1B5	abc
select hex(encode('Hello big World', 'UTF-16BE')), decode(binary('Hello big World'), 'UTF-8'),
  hex(aes_encrypt('Hello big World', '0123456789abcdef')), string(aes_decrypt(aes_encrypt('Hello big World', '0123456789abcdef'), '0123456789abcdef'));
--> 00480065006C006C006F002000620069006700200057006F0072006C0064	Hello big World	54A280D7E4435CCD541279A03FCDAA39	Hello big World
select hex(encode(cast(null as string), 'UTF-16BE')), decode(binary(cast(null as string)), 'UTF-8'),
  hex(aes_encrypt(cast(null as string), '0123456789abcdef')),
  string(aes_decrypt(aes_encrypt(cast(null as string), '0123456789abcdef'), '0123456789abcdef'));
--> NULL	NULL	NULL	NULL
select mask(s), mask(n), mask_first_n(s, 3), mask_last_n(s, 3), mask_show_first_n(s, 3), mask_show_last_n(s, 3) from t;
--> Xxxxx xxx Xxxxx	1	Xxxlo big World	Hello big Woxxx	Helxx xxx Xxxxx	Xxxxx xxx Xxrld
-->  数据 仓库 	-1	 数据 仓库 	 数据 仓库 	 数据 仓库 	 数据 仓库 
--> x,x,,x	1	x,x,,c	a,b,,x	a,b,,x	x,x,,c
--> 	0				
--> xxxx	-1	xxxa	axxx	aaax	xaaa
--> Xxxxxxx	1	Xxxczak	Tymcxxx	Tymxxxx	Xxxxzak
--> NULL	NULL	NULL	NULL	NULL	NULL
--> xxx	NULL	xxx	xxx	abc	abc
select mask('Hello big World'), mask(3), mask_first_n('Hello big World', 3), mask_last_n('Hello big World', 3),
  mask_show_first_n('Hello big World', 3), mask_show_last_n('Hello big World', 3);
--> Xxxxx xxx Xxxxx	1	Xxxlo big World	Hello big Woxxx	Helxx xxx Xxxxx	Xxxxx xxx Xxrld
select mask(cast(null as string)), mask(cast(null as int)), mask_first_n(cast(null as string), 3), mask_last_n(cast(null as string), 3),
  mask_show_first_n(cast(null as string), 3), mask_show_last_n(cast(null as string), 3);
--> NULL	NULL	NULL	NULL	NULL	NULL
select substring_index('a::b::c', '::', -1), substring_index('a::b::c', '::', 2), substring_index('aaaa', 'aa', 2), substring_index('a--b', '--', -2);
--> :c	a::b	a	a--b
select locate('', 'abc', 3), locate('', 'abc', 4), locate('', 'abc', 5), replace('', '', 'x'), replace('ab', '', 'x');
--> 1	1	0	x	xaxbx
select likeany(s, 'x%', 'H%'), likeall(s, 'x%', 'H%'), likeany('ab', 'a_', 'x'), likeall('ab', 'a_', '%b'), likeany(cast(null as string), 'a', 'b'),
  likeall(cast(null as string), 'a', 'b') from t limit 1;
--3 OR and AND of the LIKEs
--> true	false	true	true	NULL	NULL
select mask_hash(s) = mask_hash('Hello big World'), length(mask_hash('a')), mask_hash(cast(null as string)) from t limit 1;
--3 a digest in hexadecimal
--> true	64	NULL
select murmur_hash(n) = murmur_hash(2), murmur_hash(cast(null as int)) from t limit 1;
--3 equal values hash alike, and NULL as 0
--> true	0
select current_database(), length(current_user()) > 0, length(uuid()), length(version()) > 0;
--> default	true	36	true
-- t.txt --
Hello big World|o|2|3|http://u:p@example.org:8080/a/b.html?k=1&j=&k=2#top|a:1,b:2,a:3
 数据 仓库 |据|-2|1|HTTPS://example.org|x,y:,:z,,
a,b,,c|,|9|0|example.org/a?k=1|a:b:c
||0|-1|ftp://[::1]:21/x?#|
aaaa|aa|-1|5|http://example.org:x/a|,
Tymczak||6|2|file:/tmp/a?k|,a:1
\N|\N|\N|\N|\N|\N
abc|\N|\N|\N|http://example.org?k=v|k:v
