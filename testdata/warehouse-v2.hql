-- Made warehouse-v2/, which every later release must open as it lies. A new format gets a new folder.
CREATE TABLE notes (id int);
INSERT INTO notes VALUES (1), (2);

CREATE DATABASE shop;
CREATE TABLE shop.plays (views bigint) PARTITIONED BY (site string) STORED AS PARQUET;
INSERT INTO shop.plays VALUES (5, 'youku'), (6, 'a/b');

CREATE FUNCTION shop.twice AS 'example.Twice' USING JAR 'hdfs:///functions.jar';
CREATE TABLE shop.prices (price int CHECK (price > 0), item struct<itemName:string>) STORED AS ORC TBLPROPERTIES ('transactional'='true');
INSERT INTO shop.prices SELECT 5, named_struct('itemName', 'tea');
CREATE MATERIALIZED VIEW shop.total AS SELECT sum(price) AS price FROM shop.prices;
