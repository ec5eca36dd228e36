-- Sentences, ngrams, in_file, and the calls of reflect that need no Java.
create table t(id int, s string, url string, x double) row format delimited fields terminated by '|';
load data local inpath '${dir}/t.txt' into table t;
select sentences(s) from t;
--> [["The","cat","sat"],["The","dog","ran"],["did","the","cat","see","it"]]
--> [["Mr"],["Li","paid","or","1,000.5","yen","for","e-mail","it's","fine"],["Next","one"]]
--> [["你好","世界"],["今天天气很好"],["カタカナ","とひらがな"]]
--> [["a.b","a_b","3rd","x2","50%","www.example.com"],["Then"],["no"]]
--> NULL
--> [["é","ü","1","1"]]
--> [["the","end"]]
select sentences('Hi there! How are you?'), sentences(''), sentences(cast(null as string)), sentences('Das ist z.B. gut. Ja', 'de', 'DE');
--> [["Hi","there"],["How","are","you"]]	[]	NULL	[["Das","ist","z.B","gut"],["Ja"]]
select ngrams(sentences(lower(s)), 1, 2), ngrams(split(s, ' '), 2, 3, 500), context_ngrams(sentences(lower(s)), array('the', null), 3) from t;
--> [{"ngram":["the"],"estfrequency":4.0},{"ngram":["cat"],"estfrequency":2.0}]	[{"ngram":["=","1+1"],"estfrequency":1.0},{"ngram":["a.b","a_b"],"estfrequency":1.0},{"ngram":["the","end"],"estfrequency":1.0}]	[{"ngram":["cat"],"estfrequency":2.0},{"ngram":["dog"],"estfrequency":1.0},{"ngram":["end"],"estfrequency":1.0}]
select ngrams(array('a', 'b', 'a'), 1, 1), context_ngrams(array('a', 'b', 'a'), array(null, 'a'), 1);
--> [{"ngram":["a"],"estfrequency":2.0}]	[{"ngram":["b"],"estfrequency":1.0}]
select context_ngrams(array('a', 'b', 'a', 'c'), array('a', ''), 1);
--! words to find
select reflect('java.lang.String', 'valueOf', cast(null as int)), reflect('java.net.URLDecoder', 'decode', cast(null as string));
--> null	NULL
select ngrams(cast(null as string), 1, 1);
--! array of strings
select ngrams(split(s, ' '), 2, 1), context_ngrams(split(s, ' '), array('a', null), 1) from t where s is null;
--> NULL	NULL
select in_file(url, '${dir}/known.txt'), in_file('a+b', '${dir}/known.txt'), in_file(cast(null as string), '${dir}/known.txt') from t;
--> true	true	NULL
--> false	true	NULL
--> false	true	NULL
--> false	true	NULL
--> NULL	true	NULL
--> false	true	NULL
--> true	true	NULL
select reflect('java.net.URLDecoder', 'decode', url, 'UTF-8'), java_method('java.net.URLDecoder', 'decode', if(id = 2, '', url), 'GBK'), reflect('java.net.URLDecoder', 'decode', url) from t;
--> a b	a b	a b
--> 中文		中文
--> ��	中	��
--> NULL	NULL	NULL
--> NULL	NULL	NULL
--> NULL	NULL	NULL
--> plain	plain	plain
select reflect('java.net.URLEncoder', 'encode', s, 'UTF-8'), reflect('java.net.URLEncoder', 'encode', '中 a~*', 'GBK') from t where id > 4;
--> NULL	%D6%D0+a%7E*
--> %C3%A9+%26+%C3%BC+%3D+1%2B1	%D6%D0+a%7E*
--> the+end	%D6%D0+a%7E*
select reflect('java.lang.Math', 'max', id, 3), reflect('java.lang.Math', 'round', x), reflect('java.lang.Math', 'floor', x), reflect('java.lang.Math', 'abs', -id),
  reflect('java.lang.Math', 'sqrt', x), reflect('java.lang.Math', 'pow', x, 2D), reflect('java.lang.Math', 'rint', x), reflect('java.lang.Math', 'min', x, 0D) from t;
--> 3	3	2.0	1	1.5811388300841898	6.25	2.0	0.0
--> 3	-2	-3.0	2	NaN	6.25	-2.0	-2.5
--> 3	0	0.0	3	0.0	0.0	0.0	0.0
--> 4	10000000000	1.0E10	4	100000.0	1.0E20	1.0E10	0.0
--> 5	NULL	NULL	5	NULL	NULL	NULL	NULL
--> 6	0	0.0	6	0.7	0.24009999999999998	0.0	0.0
--> 7	0	-1.0	7	NaN	0.25	-0.0	-0.5
select reflect('java.lang.String', 'valueOf', id), reflect('java.lang.String', 'valueOf', x), reflect('java.lang.String', 'valueOf', url), java_method('java.lang.String', 'valueOf', true) from t;
--> 1	2.5	a+b	true
--> 2	-2.5	%E4%B8%AD%E6%96%87	true
--> 3	0.0	%D6%D0	true
--> 4	1.0E10	100%	true
--> 5	null	null	true
--> 6	0.49	%zz	true
--> 7	-0.5	plain	true
select reflect('org.apache.commons.codec.digest.DigestUtils', 'md5Hex', url), reflect('org.apache.commons.codec.digest.DigestUtils', 'sha256Hex', 'é') from t where id > 5;
--> 71cbdf885f13271b9af3a5840af86d62	4a99557e4033c3539de2eb65472017cad5f9557f7a0625a09f1c3f6e2ba69c4c
--> ac7938d40cfc2307e2bf325d28e7884e	4a99557e4033c3539de2eb65472017cad5f9557f7a0625a09f1c3f6e2ba69c4c
select reflect('java.lang.Integer', 'valueOf', 'ff', 16), reflect('java.lang.String', 'isEmpty'), length(reflect('java.util.UUID', 'randomUUID'));
--> 255	true	36
select count(distinct reflect('java.util.UUID', 'randomUUID')) from t;
--> 7
-- t.txt --
1|The cat sat. The dog ran! did the cat see it?|a+b|2.5
2|Mr. Li paid $3.50 (or 1,000.5 yen) for e-mail. it's "fine." Next one|%E4%B8%AD%E6%96%87|-2.5
3|你好，世界。今天天气很好！カタカナとひらがな|%D6%D0|0
4|a.b a_b 3rd x2 50% #1 www.example.com...  Then?! no|100%|1e10
5|\N|\N|\N
6|é & ü = 1+1|%zz|0.49
7|the end|plain|-0.5
-- known.txt --
plain
a+b
