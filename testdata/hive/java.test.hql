-- Where Hive's answer is Java 8's: characters, digits, number patterns, zone names and the calendar.
create table t(s string, n int, d double) row format delimited fields terminated by ',';
load data local inpath '${dir}/t.txt' into table t;
select substr(s, 2, 1), substr(s, 2, 2), substr(s, -2), substr(s, n), substr(s, 0, n), length(s) from t;
--> ?	😀	?b	b	a😀b	3
--> 文	文字	文字	字	中文字	3
--> b	bc	bc	bc	ab	3
select lpad(s, 6, 'x'), rpad(s, 2, 'x'), lpad('a', n, '😀'), rpad('a', n, '😀'), levenshtein(s, 'ab'), printf('%5s|%.2s', s, s), mask_first_n(s, 3) from t;
--> xxa😀b	a?	😀?a	a😀?	2	 a😀b|a?	x😀b
--> xxx中文字	中文	😀a	a😀	3	  中文字|中文	中文字
--> xxxabc	ab	?a	a?	1	  abc|ab	xxx
select d, cast(d as float), cast(d as string), d / 3, array(d) from t;
--> 1.9999999999999998E23	2.0E23	1.9999999999999998E23	6.666666666666666E22	[1.9999999999999998E23]
--> -4821.5	-4821.5	-4821.5	-1607.1666666666667	[-4821.5]
--> 1.2345E-4	1.2345E-4	1.2345E-4	4.115E-5	[1.2345E-4]
select 1.0E23D, 8.41E21D, 2.0E-3D, pow(2, -44), 4.9E-324D, cast(1.0E-10D as float), cast(33554432 as float);
--> 9.999999999999999E22	8.409999999999999E21	0.002	5.6843418860808015E-14	4.9E-324	1.0E-10	3.3554432E7
select format_number(d, '0.00E0'), format_number(d, '##0.0#E00'), format_number(d, '#,##0.00\073(#,##0.00)'), format_number(d, 1) from t;
--> 2.00E23	200E21	199,999,999,999,999,980,000,000.00	199,999,999,999,999,980,000,000.0
--> -4.82E3	-4.8215E03	(4,821.50)	-4,821.5
--> 1.23E-4	123.45E-06	0.00	0.0
select format_number(n, 'pts'), format_number(n, "'#'00"), format_number(n, '0‰'), format_number(n, '#.'), format_number(n, '.##') from t;
--> pts4	#04	4000‰	4.	4.0
--> pts3	#03	3000‰	3.	3.0
--> pts2	#02	2000‰	2.	2.0
select format_number(-1250D, '#.#E0'), format_number(1250, '#.#E0'), format_number(-5, '0.00\073(0)'), format_number(0.015D, '0.00'), format_number(0.125BD, '0.0%'), format_number(0, '00.0E0');
--> -1.3E3	1.2E3	(5.00	0.01	12.5%	00.0E0
select format_number(1, '0.0.0');
--! no number pattern
select z, unix_timestamp(concat('2022-08-09 14:05:30 ', z), 'yyyy-MM-dd HH:mm:ss z'), unix_timestamp(concat(z, ' 2012-01-15'), 'Z yyyy-MM-dd')
from (select explode(array('CEST', 'bst', 'IST', 'CST', 'MSK', 'AEDT', 'NZST', 'WET', 'IRDT', 'China Standard Time', 'Pacific Daylight Time', 'GMT+8:00', 'GMT+8', '+2500', 'XYZ')) as z) zones;
--> CEST	1660046730	1326578400
--> bst	1660050330	1326582000
--> IST	1660046730	1326578400
--> CST	1660075530	1326607200
--> MSK	1660043130	1326574800
--> AEDT	1660014330	1326546000
--> NZST	1660010730	1326542400
--> WET	1660053930	1326585600
--> IRDT	1660037730	1326573000
--> China Standard Time	1660025130	1326556800
--> Pacific Daylight Time	1660079130	1326610800
--> GMT+8:00	1660025130	1326556800
--> GMT+8	NULL	NULL
--> +2500	NULL	NULL
--> XYZ	NULL	NULL
select unix_timestamp('1582-10-04', 'yyyy-MM-dd'), unix_timestamp('1582-10-15', 'yyyy-MM-dd'), unix_timestamp('1500-02-29', 'yyyy-MM-dd'), unix_timestamp('0001-01-01 00:00:00');
--> -12219379200	-12219292800	-14825894400	-62135769600
select from_unixtime(-12219292801), from_unixtime(-30000000000, 'yyyy MMM d D EEE'), from_unixtime(-70000000000, 'G y-M-d');
--> 1582-10-04 23:59:59	1019 Apr 28 118 Tue	BC 250-10-19
-- t.txt --
a😀b,4,2e23
中文字,3,-4821.5
abc,2,0.00012345
