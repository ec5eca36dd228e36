SET hive.test.currenttimestamp=2024-03-01 08:00:00;
source ../jobs/tables.hql;

INSERT INTO dramas VALUES (1, '琅琊榜'), (2, '伪装者');
INSERT INTO sites VALUES (1, 'youku'), (2, 'tudou');
INSERT INTO robots VALUES (9);
LOAD DATA LOCAL INPATH 'plays.csv' INTO TABLE plays PARTITION (day='2024-02-29');

source ../jobs/daily.hql;

SELECT site, drama, plays, share, day FROM top_dramas ORDER BY site;
--> | tudou | 伪装者 | 1 | 1.0    | 2024-02-29 |
--> | youku | 琅琊榜 | 2 | ~0.667 | 2024-02-29 |

-- plays.csv --
1,1,1,600
1,1,2,45
2,1,1,300
2,1,9,300
2,1,3,5
2,2,3,120
