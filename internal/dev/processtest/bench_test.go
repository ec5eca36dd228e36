package processtest

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/gulisql/gulisql/catalog"
)

// BenchmarkOnePartitionOf5000 times whole runs of one query, in turn on a table of 5,000 partitions
// and on a table of only the partition that it reads.
func BenchmarkOnePartitionOf5000(b *testing.B) {
	many, one := tableOfPartitions(b, 5000), tableOfPartitions(b, 1)
	timed := func(w warehouse) time.Duration {
		start := time.Now()
		if got := w.run("SELECT sum(n) FROM t WHERE day = 'd0'"); got != "6\n" {
			b.Fatalf("got %q", got)
		}
		return time.Since(start)
	}
	var onMany, onOne time.Duration
	for b.Loop() {
		onMany += timed(many)
		onOne += timed(one)
	}
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(onMany.Seconds()*1000/float64(b.N), "ms/5000")
	b.ReportMetric(onOne.Seconds()*1000/float64(b.N), "ms/1")
	b.ReportMetric(float64(onMany)/float64(onOne), "ratio")
}

func tableOfPartitions(b *testing.B, partitions int) warehouse {
	w := newWarehouse(b)
	w.run("CREATE TABLE t (n int) PARTITIONED BY (day string)")
	opened, err := catalog.Open(w.dir)
	w.check(err)
	tx, err := opened.Write(b.Context())
	w.check(err)
	table, err := tx.Table(catalog.DefaultDatabase, "t")
	w.check(err)
	for i := range partitions {
		table.Partitions = append(table.Partitions, catalog.Partition{Values: []string{fmt.Sprint("d", i)}})
		w.writeFile(fmt.Sprintf("t/day=d%d/rows", i), "1\n2\n3\n")
	}
	w.check(tx.PutTable(table))
	w.check(tx.Commit(b.Context()))
	return w
}

// BenchmarkSingleRowInserts compares the CPU time of a script of 2,000 INSERTs into one table with that of 200.
func BenchmarkSingleRowInserts(b *testing.B) {
	timed := func(inserts int) time.Duration {
		command := newWarehouse(b).command()
		command.Stdin = strings.NewReader("CREATE TABLE t (n int);" + strings.Repeat("INSERT INTO t VALUES (1);\n", inserts) + "SELECT count(*) FROM t")
		if got, err := command.Output(); err != nil || string(got) != fmt.Sprintln(inserts) {
			b.Fatalf("got %q: %v", got, err)
		}
		return command.ProcessState.UserTime() + command.ProcessState.SystemTime()
	}
	var few, many time.Duration
	for b.Loop() {
		few += timed(200)
		many += timed(2000)
	}
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(few.Seconds()/float64(b.N), "s/200")
	b.ReportMetric(many.Seconds()/float64(b.N), "s/2000")
	b.ReportMetric(float64(many)/float64(few), "ratio")
}
