-- The most viewed dramas of every site.

-- How many dramas to show for each site.
set hivevar:n=10;
-- The table of daily drama records.
set hivevar:table=tvplay;

-- Add up the days first, then number the dramas within each site.
WITH totals AS (
  SELECT site, name, sum(views) AS views
  FROM ${hivevar:table}
  GROUP BY site, name
),
ranked AS (
  SELECT site, name, views,
         row_number() OVER (PARTITION BY site ORDER BY views DESC, name) AS place
  FROM totals
)
SELECT site, name, views
FROM ranked
WHERE place <= ${hivevar:n}
ORDER BY site, views DESC, name;
