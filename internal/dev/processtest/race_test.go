package processtest

import (
	"fmt"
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
