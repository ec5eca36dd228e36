-- Bytes that are not UTF-8: two cities in GBK, stray bytes, a character that is cut short, and an encoded surrogate.
create table spelled (i int, digits string);
insert into spelled values (1, 'B1B1BEA9'), (2, 'C9CFBAA3'), (3, '61FF62'), (4, '41E4B8207A'), (5, 'E4B8AD'), (6, '61FE62'),
  (7, 'F09F9880'), (8, 'EDA08078'), (9, '80'), (10, 'F48FBFBF'), (11, 'EE8280'), (12, 'B9E3D6DD'), (13, '61'), (14, 'E4B8'), (15, '61FF62');
create table g as select i, cast(unhex(digits) as string) s from spelled;
insert overwrite table g select * from g;
select i, s, hex(s), length(s), octet_length(s), hash(s), ascii(s), crc32(s), base64(cast(s as binary)) from g order by s, i;
--> 4	A� z	41E4B8207A	4	6	59126639	65	347423651	QeS4IHo=
--> 13	a	61	1	1	97	97	3904355907	YQ==
--> 6	a�b	61FE62	3	5	93253	97	2681713730	Yf5i
--> 3	a�b	61FF62	3	5	93284	97	2261550339	Yf9i
--> 15	a�b	61FF62	3	5	93284	97	2261550339	Yf9i
--> 9	�	80	1	3	-128	-128	1069182125	gA==
--> 1	����	B1B1BEA9	4	12	-2431541	-79	2505767614	sbG+qQ==
--> 12	����	B9E3D6DD	4	12	-2144367	-71	3315235845	uePW3Q==
--> 2	�Ϻ�	C9CFBAA3	3	8	-1687857	-55	3775339405	yc+6ow==
--> 14	�	E4B8	1	3	-940	-28	3195084713	5Lg=
--> 5	中	E4B8AD	1	3	-29223	-28	3587267211	5Lit
--> 8	�x	EDA08078	2	4	-662133	-19	3111418588	7aCAeA==
--> 11		EE8280	1	3	-21332	-18	3090177361	7oKA
--> 7	😀	F09F9880	1	4	-573225	-16	88978756	8J+YgA==
--> 10	􏿿	F48FBFBF	1	4	-468165	-12	4205452859	9I+/vw==
select hex(s), count(*) from g group by s;
--~ 41E4B8207A	1
--~ 61	1
--~ 61FE62	1
--~ 61FF62	2
--~ 80	1
--~ B1B1BEA9	1
--~ B9E3D6DD	1
--~ C9CFBAA3	1
--~ E4B8	1
--~ E4B8AD	1
--~ EDA08078	1
--~ EE8280	1
--~ F09F9880	1
--~ F48FBFBF	1
select a.i, b.i from g a join g b on a.s = b.s where a.i < b.i;
--> 3	15
select count(distinct s), size(collect_set(s)), hex(max(s)) from g;
--> 14	14	F48FBFBF
select i from g where s > '中' order by i;
--> 7
--> 8
--> 10
--> 11
select i, rank() over (order by s desc) from g where i < 7;
--~ 5	1
--~ 2	2
--~ 1	3
--~ 3	4
--~ 6	5
--~ 4	6
select i, md5(s), hex(encode(s, 'UTF-8')), hex(concat(s, 'x')), hex(concat_ws('-', array(s, 'x'))), hex(upper(s)), hex(trim(s)), hex(substr(s, 2, 2))
from g where i in (2, 3, 4, 8) order by i;
--> 2	23108ffcd063bc61c7e1140e521da705	EFBFBDCFBAEFBFBD	EFBFBDCFBAEFBFBD78	EFBFBDCFBAEFBFBD2D78	EFBFBDCFBAEFBFBD	EFBFBDCFBAEFBFBD	CFBAEFBFBD
--> 3	45b560b6678f428bcc2226dbdf5f23dd	61EFBFBD62	61EFBFBD6278	61EFBFBD622D78	41EFBFBD42	61EFBFBD62	EFBFBD62
--> 4	3673c05612e1d87cac32c86bf20279e8	41EFBFBD207A	41EFBFBD207A78	41EFBFBD207A2D78	41EFBFBD205A	41EFBFBD207A	EFBFBD20
--> 8	8a1ef1dd808e58e18b9e2d89542100c2	EFBFBD78	EFBFBD7878	EFBFBD782D78	EFBFBD58	EFBFBD78	78
select i, hex(repeat(s, 2)), hex(lpad(s, 6, 'x')), hex(replace(s, 'a', 'c')), regexp_replace(s, '\\uFFFD', '?'), split(s, 'b'), instr(s, 'b'), s like 'a_b', s rlike '\\uFFFD'
from g where i in (2, 3, 4, 5) order by i;
--> 2	C9CFBAA3C9CFBAA3	787878EFBFBDCFBAEFBFBD	EFBFBDCFBAEFBFBD	?Ϻ?	["�Ϻ�"]	0	false	true
--> 3	61FF6261FF62	78787861EFBFBD62	63EFBFBD62	a?b	["a�",""]	3	true	true
--> 4	41E4B8207A41E4B8207A	787841EFBFBD207A	41EFBFBD207A	A? z	["A� z"]	0	false	true
--> 5	E4B8ADE4B8AD	7878787878E4B8AD	E4B8AD	中	["中"]	0	false	false
select i, hex(coalesce(s, 'x')), hex(if(i > 0, s, 'x')), hex(cast(s as varchar(9))), hex(map(s, s)[s]), hex(named_struct('a', s).a), array(s)
from g where i in (2, 3) order by i;
--> 2	C9CFBAA3	C9CFBAA3	EFBFBDCFBAEFBFBD	C9CFBAA3	C9CFBAA3	["�Ϻ�"]
--> 3	61FF62	61FF62	61EFBFBD62	61FF62	61FF62	["a�b"]
select decode(cast(s as binary), 'GBK') from g where i in (1, 2, 12);
--~ 北京
--~ 上海
--~ 广州
create table nested as select array(s, 'x') a from g where i = 1;
select hex(x) from nested lateral view explode(a) e as x;
--> B1B1BEA9
--> 78
select hex(cast(unhex('61FF') as string));
--> 61EFBFBD
create table mended stored as parquet as select decode(encode(s, 'UTF-8'), 'UTF-8') s from g where i in (3, 10, 11);
select hex(s) from mended;
--~ 61EFBFBD62
--~ F48FBFBF
--~ EE8280
-- Hive writes U+FFFD in these places, and so loses the names.
create table lost stored as parquet as select s from g;
--! ALTER TABLE `default`.`g` SET TBLPROPERTIES ('serialization.encoding'='GBK');
--3 gulisql stops rather than lose bytes
create table lost stored as parquet as select named_struct('a', map(1, array(s))) from g where i = 3;
--! bytes that are not UTF-8
--3 gulisql stops rather than lose bytes
create table lost row format serde 'org.apache.hadoop.hive.serde2.OpenCSVSerde' as select s from g;
--! The table `default`.`g` has such bytes
--3 gulisql stops rather than lose bytes
create table parts (i int) partitioned by (s string);
set hive.exec.dynamic.partition.mode=nonstrict;
insert into parts partition (s) select i, s from g;
--! cannot name a folder. The table `default`.`g`
--3 gulisql stops rather than lose bytes
