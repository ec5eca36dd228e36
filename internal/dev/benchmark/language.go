package main

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"

	"github.com/gulisql/gulisql/internal/dev/javatest"
)

// languageContests measure UPDATE, TRANSFORM and Java functions, each against a plainer statement of our own.
func languageContests(dir string) ([]contest, error) {
	const (
		spread = `set hive.exec.dynamic.partition.mode=nonstrict;
			create table spread (videoid string, views bigint) partitioned by (p int) stored as orc tblproperties ('transactional'='true');
			insert into spread partition (p) select videoid, views, pmod(hash(videoid), 100) from gulivideo;
			insert into spread partition (p=7) values ('changed', 0); insert overwrite table spread partition (p=7) select videoid, views from spread where p = 7`
		related = " from (select videoid, r from gulivideo lateral view explode(relatedid) t as r limit %d) a"
	)
	many, million := fmt.Sprintf(related, 10_000_000), fmt.Sprintf(related, 1_000_000)
	all := []contest{
		{
			name: "`UPDATE` of one row in 100 partitions, over an overwrite of its partition", setup: spread, repeat: 3,
			ours: hive("update spread set views = views + 1 where p = 7 and videoid = 'changed'"),
			peer: "insert overwrite table spread partition (p=7) select videoid, views from spread where p = 7",
		},
		{name: "10,000,000 rows through `cat`, over printing them", ours: hive("select transform(videoid, r) using 'cat'" + many), peer: "select videoid, r" + many},
	}
	if err := javatest.WriteFunctions(filepath.Join(dir, "functions.jar")); errors.Is(err, javatest.ErrNoJava) {
		fmt.Fprintln(os.Stderr, "Java functions are left out:", err)
		return all, nil
	} else if err != nil {
		return nil, err
	}
	return append(all, contest{
		name: "1,000,000 calls of a Java function, over `concat`",
		ours: hive("add jar functions.jar; create temporary function twice as 'example.Plain$Twice'; select max(twice(r))" + million),
		peer: "select max(concat(r, r))" + million,
	}), nil
}
