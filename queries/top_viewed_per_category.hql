-- The most viewed videos of every category.

-- How many videos to show for each category.
set hivevar:n=10;
-- The table of videos.
set hivevar:table=gulivideo;

-- LIMIT cuts the whole result. To cut each group, number its rows with a window
-- function and filter outside: WHERE runs before the numbers exist.
WITH ranked AS (
  SELECT c.name AS category, v.videoid, v.views,
         row_number() OVER (PARTITION BY c.name ORDER BY v.views DESC, v.videoid) AS place
  FROM ${hivevar:table} v
  LATERAL VIEW explode(v.category) c AS name
)
SELECT category, videoid, views
FROM ranked
WHERE place <= ${hivevar:n}
ORDER BY category, views DESC, videoid;
