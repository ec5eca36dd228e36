-- Builds the course's four tables: gulivideo_ori, gulivideo_orc, gulivideo_user_ori and gulivideo_user_orc.

-- The table of videos that fills them.
set hivevar:table=gulivideo;
-- The table of users.
set hivevar:user_table=gulivideo_user;

-- The _ori tables are text, as the cleaning job leaves it: tabs between fields, and & within lists.
CREATE TABLE IF NOT EXISTS gulivideo_ori (
  videoid string, uploader string, age int, category array<string>, length int,
  views int, rate float, ratings int, comments int, relatedid array<string>)
ROW FORMAT DELIMITED FIELDS TERMINATED BY '\t' COLLECTION ITEMS TERMINATED BY '&'
STORED AS TEXTFILE;

CREATE TABLE IF NOT EXISTS gulivideo_user_ori (uploader string, videos int, friends int)
ROW FORMAT DELIMITED FIELDS TERMINATED BY '\t'
STORED AS TEXTFILE;

-- The _orc tables hold the same rows in columns. LOAD cannot convert text, so INSERT fills them.
CREATE TABLE IF NOT EXISTS gulivideo_orc (
  videoid string, uploader string, age int, category array<string>, length int,
  views int, rate float, ratings int, comments int, relatedid array<string>)
STORED AS ORC TBLPROPERTIES ('orc.compress' = 'SNAPPY');

CREATE TABLE IF NOT EXISTS gulivideo_user_orc (uploader string, videos int, friends int)
STORED AS ORC TBLPROPERTIES ('orc.compress' = 'SNAPPY');

-- A count past 32 bits is NULL and a video with no related ones has NULL for the list,
-- which is how Hive reads such a line of the cleaned text.
INSERT OVERWRITE TABLE gulivideo_ori
SELECT videoid, uploader, age, category, length,
  if(views = CAST(views AS int), views, NULL),
  rate,
  if(ratings = CAST(ratings AS int), ratings, NULL),
  if(comments = CAST(comments AS int), comments, NULL),
  CASE WHEN size(relatedid) > 0 THEN relatedid END
FROM ${hivevar:table};

INSERT OVERWRITE TABLE gulivideo_user_ori SELECT uploader, videos, friends FROM ${hivevar:user_table};

INSERT OVERWRITE TABLE gulivideo_orc SELECT * FROM gulivideo_ori;
INSERT OVERWRITE TABLE gulivideo_user_orc SELECT * FROM gulivideo_user_ori;
