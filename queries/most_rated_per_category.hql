-- The videos with the most ratings in every category.

-- How many videos to show for each category.
set hivevar:n=10;
-- The table of videos.
set hivevar:table=gulivideo;

-- The column ratings is how many people rated a video, and rate is their average.
-- row_number starts again from 1 in each category.
WITH ranked AS (
  SELECT c.name AS category, v.videoid, v.ratings,
         row_number() OVER (PARTITION BY c.name ORDER BY v.ratings DESC, v.videoid) AS place
  FROM ${hivevar:table} v
  LATERAL VIEW explode(v.category) c AS name
)
SELECT category, videoid, ratings
FROM ranked
WHERE place <= ${hivevar:n}
ORDER BY category, ratings DESC, videoid;
