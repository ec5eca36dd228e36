-- The categories of the most viewed videos.

-- How many of the most viewed videos to look at.
set hivevar:n=20;
-- The table of videos.
set hivevar:table=gulivideo;

-- Choose the videos first and explode afterwards. The other way round, a video
-- with two categories would take two of the places.
WITH most_viewed AS (
  SELECT videoid, views, category
  FROM ${hivevar:table}
  ORDER BY views DESC, videoid
  LIMIT ${hivevar:n}
)
SELECT c.name AS category, count(*) AS videos
FROM most_viewed v
LATERAL VIEW explode(v.category) c AS name
GROUP BY c.name
ORDER BY videos DESC, category;
