package processtest

import (
	"fmt"
	"math/rand/v2"
	"os"
	"strings"
	"sync"
	"testing"
)

func TestRacingInsertsAllCount(t *testing.T) {
	t.Parallel()
	const processes, inserts = 4, 6
	w := newWarehouse(t)
	var racers sync.WaitGroup
	for process := range processes {
		// They also race to create the warehouse, the table and each partition.
		script := "CREATE TABLE IF NOT EXISTS t (n int) PARTITIONED BY (p int);"
		for i := range inserts {
			script += fmt.Sprintf("INSERT INTO t PARTITION (p=%d) VALUES (%d);", i, process*inserts+i+1)
		}
		racers.Go(func() {
			if _, err := w.try(script); err != nil {
				t.Error(err)
			}
		})
	}
	racers.Wait()
	const rows = processes * inserts
	want := fmt.Sprintf("%d\t%d\t%d\n", rows, rows*(rows+1)/2, inserts)
	if got := w.run("SELECT count(*), sum(n), count(DISTINCT p) FROM t"); got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestAReaderNeverSeesHalfAWrite(t *testing.T) {
	const writes, readsInARun = 20, 10
	for name, writer := range writers {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			w := newWarehouse(t)
			writer.setUp(w)
			var script strings.Builder
			for generation := 1; generation <= writes; generation++ {
				script.WriteString(writer.write(generation))
			}
			ended := make(chan error, 1)
			go func() {
				_, err := w.try(script.String())
				ended <- err
			}()
			latest := 0
			for writing := true; writing; {
				writing = len(ended) == 0
				results := w.run(strings.Repeat(readGenerations, readsInARun))
				if strings.Count(results, "\n") != readsInARun {
					t.Fatalf("%d reads gave:\n%s", readsInARun, results)
				}
				for result := range strings.Lines(results) {
					generation := w.generationOf(result)
					if generation < latest {
						t.Fatalf("read generation %d after %d", generation, latest)
					}
					latest = generation
				}
			}
			if err := <-ended; err != nil || latest != writes {
				t.Errorf("read generation %d last, want %d: %v", latest, writes, err)
			}
		})
	}
}

// The tables t0 to t3 sum to 0 between writes. Statements name them in any order, so they would deadlock if they could.
func TestFiftyProcessesLoseNothing(t *testing.T) {
	t.Parallel()
	each := 10
	if os.Getenv("WINEPREFIX") != "" { // Wine closes no file that anybody has locked, and runs out of them.
		each = 3
	}
	w, random := newWarehouse(t), rand.New(rand.NewPCG(1, 2))
	w.run(`CREATE TABLE t0 (n int); CREATE TABLE t1 (n int) STORED AS PARQUET; CREATE DATABASE d; CREATE TABLE d.t2 (n int); CREATE TABLE t3 (n int);
		CREATE TABLE counter AS SELECT 0 n; CREATE EXTERNAL TABLE twin (n int) LOCATION '/user/hive/warehouse/counter'`)
	shuffled := func() []any {
		tables := []any{"t0", "t1", "d.t2", "t3"}
		random.Shuffle(len(tables), func(i, j int) { tables[i], tables[j] = tables[j], tables[i] })
		return tables
	}
	all := func() string {
		return fmt.Sprintf("(SELECT n FROM %s UNION ALL SELECT n FROM %s UNION ALL SELECT n FROM %s UNION ALL SELECT n FROM %s) s", shuffled()...)
	}
	transfer := func(n int) string {
		tables := shuffled()
		return fmt.Sprintf("FROM (SELECT %d n) s INSERT INTO %s SELECT n INSERT INTO %s SELECT -n;", n, tables[0], tables[1])
	}
	sum := func() string { return "SELECT nvl(sum(n), 0) FROM " + all() + ";" }
	var racers sync.WaitGroup
	race := func(script, want string) {
		racers.Go(func() {
			if got, err := w.try(script); err != nil || got != want {
				t.Errorf("%s: got %q, want %q: %v", script, got, want, err)
			}
		})
	}
	for i := range each {
		race(transfer(2*i+1)+transfer(2*i+2), "")
		race(sum()+sum(), "0\n0\n")
		race(fmt.Sprintf("INSERT OVERWRITE TABLE %[1]s SELECT n + 1 FROM %[1]s; SELECT count(*) FROM %[1]s", []string{"counter", "twin"}[i%2]), "1\n")
		race(fmt.Sprintf("FROM (SELECT 1 k, n FROM %[1]s UNION ALL SELECT 2 k, n FROM %[2]s) s INSERT OVERWRITE TABLE %[2]s SELECT n WHERE k = 1 "+
			"INSERT OVERWRITE TABLE %[1]s SELECT n WHERE k = 2", shuffled()...), "")
		race(fmt.Sprintf("CREATE DATABASE own%[1]d; CREATE TABLE copy%[1]d AS SELECT n FROM %[2]s; ALTER TABLE copy%[1]d RENAME TO own%[1]d.copy;"+
			"SELECT nvl(sum(n), 0) FROM own%[1]d.copy; DROP DATABASE own%[1]d CASCADE", i, all()), "0\n")
	}
	racers.Wait()
	transfers := 2 * each
	w.want("SELECT count(*), count(DISTINCT n), sum(abs(n)) FROM "+all()+"; SELECT n FROM counter; SHOW DATABASES",
		fmt.Sprintf("%d\t%[1]d\t%d\n%d\nd\ndefault\n", 2*transfers, transfers*(transfers+1), each))
	w.wantNoLeftovers()
}
