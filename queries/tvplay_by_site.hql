-- The sums for each site and drama.

-- The table of daily drama records.
set hivevar:table=tvplay;

-- A row of the table is one day of one drama on one site. The sums are bigint,
-- because views soon pass what an int holds.
SELECT site, name,
       sum(views) AS views,
       sum(favorites) AS favorites,
       sum(comments) AS comments,
       sum(dislikes) AS dislikes,
       sum(likes) AS likes
FROM ${hivevar:table}
GROUP BY site, name
ORDER BY site, name;
