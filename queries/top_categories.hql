-- The categories with the most videos.

-- How many categories to show.
set hivevar:n=10;
-- The table of videos.
set hivevar:table=gulivideo;

-- A video has an array of categories. LATERAL VIEW explode makes a row for
-- each element, so a video in People & Blogs counts once for each of the two.
SELECT c.name AS category, count(*) AS videos
FROM ${hivevar:table} v
LATERAL VIEW explode(v.category) c AS name
GROUP BY c.name
ORDER BY videos DESC, category
LIMIT ${hivevar:n};
