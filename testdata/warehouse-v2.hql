-- Made warehouse-v2/, which every later release must open as it lies. A new format gets a new folder.
CREATE TABLE notes (id int);
INSERT INTO notes VALUES (1), (2);

CREATE DATABASE shop;
CREATE TABLE shop.plays (views bigint) PARTITIONED BY (site string) STORED AS PARQUET;
INSERT INTO shop.plays VALUES (5, 'youku'), (6, 'a/b');
