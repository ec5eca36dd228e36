-- Finds each site's most played drama of yesterday. Robots and plays of under 10 seconds do not count.
DROP TABLE IF EXISTS real_plays;
CREATE TABLE real_plays AS
SELECT p.site_id, p.drama_id
FROM plays p LEFT JOIN robots r ON p.user_id = r.user_id
WHERE p.day = date_sub(current_date, 1) AND p.seconds >= 10 AND r.user_id IS NULL;

DROP TABLE IF EXISTS counts;
CREATE TABLE counts AS
SELECT s.name AS site, d.name AS drama, count(*) AS plays
FROM real_plays p JOIN sites s ON p.site_id = s.id JOIN dramas d ON p.drama_id = d.id
GROUP BY s.name, d.name;

SET hive.exec.dynamic.partition.mode=nonstrict;
INSERT OVERWRITE TABLE top_dramas PARTITION (day)
SELECT site, drama, plays, share, date_sub(current_date, 1)
FROM (
  SELECT site, drama, plays, plays / sum(plays) OVER (PARTITION BY site) AS share,
         row_number() OVER (PARTITION BY site ORDER BY plays DESC, drama) AS place
  FROM counts
) ranked
WHERE place = 1;
