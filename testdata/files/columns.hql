create table typed (b boolean, ti tinyint, si smallint, i int, bi bigint, f float, d double, s string, c char(5), v varchar(5), bin binary,
  small decimal(7,2), large decimal(30,6), day date, ts timestamp, a array<string>, m map<string,int>, st struct<n:int,l:array<string>>, millis timestamp)
  row format delimited fields terminated by '|' collection items terminated by ',' map keys terminated by ':';
load data local inpath '${dir}/rows.txt' into table typed;
