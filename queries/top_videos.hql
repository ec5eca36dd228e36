-- The most viewed videos.

-- How many videos to show.
set hivevar:n=10;
-- The table of videos.
set hivevar:table=gulivideo;

-- The id breaks ties, so every run gives the same rows.
SELECT videoid, views
FROM ${hivevar:table}
ORDER BY views DESC, videoid
LIMIT ${hivevar:n};
