-- The most viewed videos of the users with the most uploads.

-- How many videos to show for each user.
set hivevar:n=20;
-- How many users to look at.
set hivevar:uploaders=10;
-- With true, the videos of all those users share one ranking of n places.
set hivevar:together=false;
-- The table of videos.
set hivevar:table=gulivideo;
-- The table of users.
set hivevar:user_table=gulivideo_user;

-- Videos compete within a pool: one for each user, or one for all of them.
WITH busiest AS (
  SELECT uploader, videos
  FROM ${hivevar:user_table}
  ORDER BY videos DESC, uploader
  LIMIT ${hivevar:uploaders}
),
uploads AS (
  SELECT v.uploader, v.videoid, v.views, if(${hivevar:together}, 'all', v.uploader) AS pool
  FROM busiest u
  JOIN ${hivevar:table} v ON v.uploader = u.uploader
),
ranked AS (
  SELECT uploader, videoid, views,
         row_number() OVER (PARTITION BY pool ORDER BY views DESC, videoid) AS place
  FROM uploads
)
SELECT uploader, videoid, views
FROM ranked
WHERE place <= ${hivevar:n}
ORDER BY if(${hivevar:together}, 'all', uploader), views DESC, videoid;
