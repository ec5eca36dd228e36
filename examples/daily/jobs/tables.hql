-- The tables of the daily job.
CREATE TABLE IF NOT EXISTS plays (drama_id int, site_id int, user_id int, seconds int)
PARTITIONED BY (day string) ROW FORMAT DELIMITED FIELDS TERMINATED BY ',';
CREATE TABLE IF NOT EXISTS dramas (id int, name string);
CREATE TABLE IF NOT EXISTS sites (id int, name string);
CREATE TABLE IF NOT EXISTS robots (user_id int);
CREATE TABLE IF NOT EXISTS top_dramas (site string, drama string, plays bigint, share double) PARTITIONED BY (day string);
