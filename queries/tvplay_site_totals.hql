-- The totals for each site, the most viewed first.

-- The table of daily drama records.
set hivevar:table=tvplay;

-- A drama has a row for every day, so counting dramas needs DISTINCT.
SELECT site,
       count(DISTINCT name) AS dramas,
       sum(views) AS views,
       sum(favorites) AS favorites,
       sum(comments) AS comments,
       sum(dislikes) AS dislikes,
       sum(likes) AS likes
FROM ${hivevar:table}
GROUP BY site
ORDER BY views DESC, site;
