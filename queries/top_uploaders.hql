-- The users with the most uploads.

-- How many users to show.
set hivevar:n=10;
-- The table of users.
set hivevar:user_table=gulivideo_user;

-- The user table counts all uploads, also those that the crawl never reached.
SELECT uploader, videos
FROM ${hivevar:user_table}
ORDER BY videos DESC, uploader
LIMIT ${hivevar:n};
