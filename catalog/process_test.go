package catalog_test

import (
	"bufio"
	"context"
	"fmt"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"testing"
	"time"

	"github.com/gulisql/gulisql/catalog"
)

const (
	warehouseVariable = "CATALOG_TEST_WAREHOUSE"
	roundsVariable    = "CATALOG_TEST_ROUNDS"
)

// TestMain lets the test binary be started again as a writer.
func TestMain(m *testing.M) {
	dir := os.Getenv(warehouseVariable)
	if dir == "" {
		os.Exit(m.Run())
	}
	rounds, _ := strconv.Atoi(os.Getenv(roundsVariable))
	for range rounds {
		if err := increment(dir); err != nil {
			fmt.Fprintln(os.Stderr, err)
			os.Exit(1)
		}
		fmt.Println("committed")
	}
}

// increment raises a counter that stands in the metadata and in every partition.
func increment(dir string) error {
	w, err := catalog.Open(dir)
	if err != nil {
		return err
	}
	tx, err := w.Write(context.Background())
	if err != nil {
		return err
	}
	defer func() { _ = tx.Close() }()
	table, err := tx.Table("default", "t")
	if err != nil {
		return err
	}
	n, _ := strconv.Atoi(table.Comment)
	table.Comment = strconv.Itoa(n + 1)
	for _, p := range table.Partitions {
		if err := overwrite(tx, table, &p, table.Comment); err != nil {
			return err
		}
	}
	if err := tx.PutTable(table); err != nil {
		return err
	}
	return tx.Commit(context.Background())
}

func overwrite(tx *catalog.Tx, table *catalog.Table, p *catalog.Partition, text string) error {
	folder, err := tx.Folder(table, p)
	if err != nil {
		return err
	}
	stage, err := tx.Stage(folder)
	if err != nil {
		return err
	}
	if err := os.WriteFile(filepath.Join(stage, "data"), []byte(text), 0o666); err != nil {
		return err
	}
	if err := tx.Remove(folder); err != nil {
		return err
	}
	return tx.Move(stage, folder)
}

func counterWarehouse(t *testing.T) *catalog.Warehouse {
	w := open(t, t.TempDir())
	put(t, w, partitioned(8))
	must(t, increment(w.Dir()))
	return w
}

// counter fails unless every copy of the counter agrees.
func counter(t *testing.T, w *catalog.Warehouse) int {
	t.Helper()
	s := get(w.Read(t.Context()))(t)
	defer func() { must(t, s.Close()) }()
	table := get(s.Table("default", "t"))(t)
	for _, p := range table.Partitions {
		files := get(s.Files(table, &p))(t)
		if len(files) != 1 || string(get(os.ReadFile(files[0]))(t)) != table.Comment {
			t.Fatalf("partition %v, with files %v, is not at %s", p.Values, files, table.Comment)
		}
	}
	return get(strconv.Atoi(table.Comment))(t)
}

func writer(t *testing.T, w *catalog.Warehouse, rounds int) *exec.Cmd {
	cmd := exec.CommandContext(t.Context(), get(os.Executable())(t))
	cmd.Env = append(os.Environ(), warehouseVariable+"="+w.Dir(), roundsVariable+"="+strconv.Itoa(rounds))
	cmd.Stderr = os.Stderr
	return cmd
}

func TestRacingWritersAllCount(t *testing.T) {
	const writers, rounds = 4, 10
	w := counterWarehouse(t)
	done := make(chan error, writers)
	for range writers {
		cmd := writer(t, w, rounds)
		go func() { done <- cmd.Run() }()
	}
	for running := writers; running > 0; {
		select {
		case err := <-done:
			must(t, err)
			running--
		default:
			counter(t, w)
		}
	}
	equal(t, counter(t, w), 1+writers*rounds)
}

func TestKilledWriterLeavesBeforeOrAfter(t *testing.T) {
	w := counterWarehouse(t)
	random := rand.New(rand.NewPCG(1, 2))
	for range 30 {
		acknowledged := counter(t, w)
		cmd := writer(t, w, 1_000_000)
		lines := bufio.NewScanner(get(cmd.StdoutPipe())(t))
		must(t, cmd.Start())
		if !lines.Scan() {
			t.Fatal("the writer made no commit")
		}
		time.Sleep(time.Duration(random.IntN(20_000)) * time.Microsecond)
		must(t, cmd.Process.Kill())
		for acknowledged++; lines.Scan(); acknowledged++ {
		}
		_ = cmd.Wait()
		if n := counter(t, w); n != acknowledged && n != acknowledged+1 {
			t.Fatalf("the counter is %d after %d commits", n, acknowledged)
		}
		equal(t, names(t, w.Dir(), ".gulisql"), []string{"gate.lock", "read.lock", "reserve", "tables", "warehouse.json", "write.lock"})
	}
}
