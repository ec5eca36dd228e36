-- The categories of the videos related to the most viewed ones.

-- How many of the most viewed videos to start from.
set hivevar:n=50;
-- With true, a related video counts each time it is mentioned, not once.
set hivevar:every_mention=false;
-- The table of videos.
set hivevar:table=gulivideo;

-- Three steps: choose the videos, count the mentions of each related id, and
-- look those ids up. The join drops an id that the crawl never reached.
WITH most_viewed AS (
  SELECT videoid, views, relatedid
  FROM ${hivevar:table}
  ORDER BY views DESC, videoid
  LIMIT ${hivevar:n}
),
mentioned AS (
  SELECT r.id, count(*) AS mentions
  FROM most_viewed v
  LATERAL VIEW explode(v.relatedid) r AS id
  GROUP BY r.id
),
related AS (
  SELECT v.category, if(${hivevar:every_mention}, m.mentions, 1) AS weight
  FROM mentioned m
  JOIN ${hivevar:table} v ON v.videoid = m.id
)
SELECT c.name AS category, sum(r.weight) AS videos
FROM related r
LATERAL VIEW explode(r.category) c AS name
GROUP BY c.name
ORDER BY videos DESC, category;
