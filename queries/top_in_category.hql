-- The most viewed videos of one category.

-- The category, without spaces. People & Blogs is two: People and Blogs.
set hivevar:category=Music;
-- How many videos to show.
set hivevar:n=10;
-- The table of videos.
set hivevar:table=gulivideo;

-- array_contains tests the array in place, so nothing needs exploding.
SELECT videoid, views
FROM ${hivevar:table}
WHERE array_contains(category, '${hivevar:category}')
ORDER BY views DESC, videoid
LIMIT ${hivevar:n};
