-- Made warehouse-v1/, which every later release must open as it lies. A new format gets a new folder.
CREATE TABLE notes (id int COMMENT 'the key', tags array<string>, counts map<string,int>) COMMENT 'text'
ROW FORMAT DELIMITED FIELDS TERMINATED BY '\t' COLLECTION ITEMS TERMINATED BY '&' MAP KEYS TERMINATED BY ':';
INSERT INTO notes SELECT 1, array('a', 'b'), map('k', 1);
INSERT INTO notes (id) VALUES (2);

CREATE TABLE plays (name string, views bigint) PARTITIONED BY (site string) STORED AS PARQUET;
INSERT INTO plays VALUES ('琅琊榜', 5, 'youku'), ('b', 6, 'a/b'), ('c', 7, NULL);

CREATE EXTERNAL TABLE visits (page string, hits int) ROW FORMAT DELIMITED FIELDS TERMINATED BY ',' LOCATION '/data/visits';
INSERT INTO visits VALUES ('home', 3), ('cart', 4);

CREATE DATABASE shop COMMENT 'a second database';
USE shop;
CREATE TABLE sales (price decimal(6,2), day date, buyer struct<name:string,vip:boolean>)
CLUSTERED BY (day) INTO 2 BUCKETS STORED AS ORC TBLPROPERTIES ('orc.compress' = 'ZLIB');
INSERT INTO sales SELECT 12.5, DATE '2020-02-29', named_struct('name', 'ann', 'vip', true);
CREATE VIEW buyers AS SELECT buyer.name, price FROM sales;
