package catalog_test

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strconv"
	"sync"
	"testing"
	"time"

	"github.com/gulisql/gulisql/catalog"
	"github.com/gulisql/gulisql/internal/dev/linktest"
)

// counters makes tables that each hold one number, in their comment and in a file.
func counters(t *testing.T, names ...string) *catalog.Warehouse {
	w := open(t, t.TempDir())
	for _, name := range names {
		must(t, w.Change(t.Context(), func(tx *catalog.Tx) error { return setNumber(tx, &catalog.Table{Name: name}, 0) }))
	}
	return w
}

func setNumber(tx *catalog.Tx, table *catalog.Table, n int) error {
	table.Comment = strconv.Itoa(n)
	if err := overwrite(tx, table, nil, table.Comment); err != nil {
		return err
	}
	return tx.PutTable(table)
}

func number(s *catalog.Snapshot, name string) (*catalog.Table, int, error) {
	table, err := s.Table("default", name)
	if err != nil {
		return nil, 0, err
	}
	files, err := s.Files(table, nil)
	if err != nil {
		return nil, 0, err
	} else if len(files) != 1 {
		return nil, 0, fmt.Errorf("%s has the files %q", name, files)
	}
	if text, err := os.ReadFile(files[0]); err != nil || string(text) != table.Comment {
		return nil, 0, errors.Join(err, fmt.Errorf("%s holds %q, and is described as %q", name, text, table.Comment))
	}
	n, err := strconv.Atoi(table.Comment)
	return table, n, err
}

func add(name string, amount int) func(*catalog.Tx) error {
	return func(tx *catalog.Tx) error {
		table, n, err := number(tx.Snapshot, name)
		if err != nil {
			return err
		}
		return setNumber(tx, table, n+amount)
	}
}

func reading(t *testing.T, w *catalog.Warehouse, name string) *catalog.Snapshot {
	s := get(w.Job().Read(t.Context()))(t)
	t.Cleanup(func() { must(t, s.Close()) })
	_, _, err := number(s, name)
	must(t, err)
	return s
}

func writing(t *testing.T, w *catalog.Warehouse, work func(*catalog.Tx) error) *catalog.Tx {
	tx := get(w.Job().Write(t.Context()))(t)
	t.Cleanup(func() { must(t, tx.Close()) })
	must(t, work(tx))
	return tx
}

// waitOf runs work until it says that it waits, and gives those words, or "" if it ends first.
func waitOf(t *testing.T, w *catalog.Warehouse, work func(context.Context, *catalog.Warehouse) error) (said string) {
	t.Helper()
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	impatient := get(catalog.Open(w.Dir(), catalog.OnWait(func(message string) { said = message; cancel() })))(t)
	if err := work(ctx, impatient); said == "" {
		must(t, err)
	} else if !errors.Is(err, context.Canceled) {
		t.Fatalf("it said %q, and ended with %v", said, err)
	}
	return said
}

func change(work func(*catalog.Tx) error) func(context.Context, *catalog.Warehouse) error {
	return func(ctx context.Context, w *catalog.Warehouse) error { return w.Change(ctx, work) }
}

func view(work func(*catalog.Snapshot) error) func(context.Context, *catalog.Warehouse) error {
	return func(ctx context.Context, w *catalog.Warehouse) error {
		for job := w.Job(); ; {
			s, err := job.Read(ctx)
			if err != nil {
				return err
			}
			if err := errors.Join(work(s), s.Close()); !job.Again() {
				return err
			}
		}
	}
}

func readTable(name string) func(context.Context, *catalog.Warehouse) error {
	return view(func(s *catalog.Snapshot) error { _, _, err := number(s, name); return err })
}

func describeAll(s *catalog.Snapshot) error {
	names, err := s.Tables("default")
	for i := 0; i < len(names) && err == nil; i++ {
		_, err = s.Table("default", names[i])
	}
	return err
}

func waitingFor(what, doing string) string {
	return fmt.Sprintf("waiting for %s, which process %d %s", what, os.Getpid(), doing)
}

// queue starts a change, and returns once it waits.
func queue(t *testing.T, w *catalog.Warehouse, work func(context.Context, *catalog.Warehouse) error) <-chan error {
	waits, done := make(chan string, 10), make(chan error, 1)
	patient := get(catalog.Open(w.Dir(), catalog.OnWait(func(message string) { waits <- message })))(t)
	go func() { done <- work(t.Context(), patient) }()
	select {
	case <-waits:
	case err := <-done:
		t.Fatalf("it did not wait: %v", err)
	}
	return done
}

func TestAWriterStopsOnlyWritersOfItsTable(t *testing.T) {
	t.Parallel()
	w := counters(t, "a", "ab")
	writing(t, w, add("a", 1))
	equal(t, waitOf(t, w, change(add("ab", 1))), "")
	equal(t, waitOf(t, w, readTable("a")), "")
	equal(t, waitOf(t, w, change(add("a", 1))), waitingFor("the table default.a", "is writing"))
}

func TestAWaitingCommitStopsOnlyNewReadersOfItsTable(t *testing.T) {
	t.Parallel()
	w := counters(t, "a", "b")
	slow, other := reading(t, w, "a"), reading(t, w, "b")
	unwanted := other.Wanted()
	done := queue(t, w, change(add("a", 1)))
	<-slow.Wanted()
	equal(t, waitOf(t, w, readTable("a")), waitingFor("the table default.a", "asked for first"))
	equal(t, waitOf(t, w, readTable("b")), "")
	equal(t, waitOf(t, w, view(describeAll)), "")
	select {
	case <-unwanted:
		t.Error("the reader of another table was asked to leave")
	default:
	}
	must(t, slow.Close())
	must(t, <-done)
}

func TestWaitingForOneTableKeepsNobodyFromAnother(t *testing.T) {
	t.Parallel()
	w := counters(t, "a", "b")
	slow := writing(t, w, add("a", 1))
	done := queue(t, w, change(func(tx *catalog.Tx) error { return errors.Join(add("b", 1)(tx), add("a", 1)(tx)) }))
	equal(t, waitOf(t, w, change(add("b", 1))), "")
	must(t, slow.Commit(t.Context()))
	must(t, <-done)
	_, n, err := number(reading(t, w, "b"), "b")
	must(t, err)
	equal(t, n, 2)
}

func TestAWriterThatWaitsToCommitHasLetGoOfWhatItRead(t *testing.T) {
	t.Parallel()
	w := counters(t, "source", "target")
	slow := reading(t, w, "target")
	done := queue(t, w, change(func(tx *catalog.Tx) error {
		_, n, err := number(tx.Snapshot, "source")
		return errors.Join(err, add("target", n)(tx))
	}))
	equal(t, waitOf(t, w, change(add("source", 1))), "")
	must(t, slow.Close())
	must(t, <-done)
}

func TestFoldersAreLockedByWhereTheyLie(t *testing.T) {
	t.Parallel()
	w := counters(t, "a")
	folder := filepath.Join(w.Dir(), "a")
	places := []string{folder, filepath.Join(folder, "inner"), w.Dir()}
	if link := filepath.Join(t.TempDir(), "link"); linktest.Make(folder, link) == nil {
		places = append(places, link, filepath.Join(link, "inner"))
	}
	writing(t, w, func(tx *catalog.Tx) error { return tx.Remove(folder) })
	for _, place := range append(places, filepath.Dir(w.Dir())) {
		if waitOf(t, w, change(func(tx *catalog.Tx) error { return tx.LockToWrite(place) })) == "" {
			t.Errorf("%s was free", place)
		}
	}
	create := func(tx *catalog.Tx) error {
		return tx.PutTable(&catalog.Table{Name: "b", Location: "/user/hive/warehouse/a/inner"})
	}
	equal(t, waitOf(t, w, change(create)), waitingFor("the path /user/hive/warehouse/a/inner", "is writing"))
}

func TestWorkStartsOverIfWhatItReadHasChanged(t *testing.T) {
	t.Parallel()
	w := counters(t, "a", "b")
	var seen [][]string
	must(t, w.Change(t.Context(), func(tx *catalog.Tx) error {
		if seen = append(seen, get(tx.Tables("default"))(t)); len(seen) == 1 {
			must(t, w.Change(t.Context(), func(tx *catalog.Tx) error {
				return tx.PutTable(&catalog.Table{Name: "inner", Location: "/user/hive/warehouse/a/inner"})
			}))
		}
		return tx.Remove(filepath.Join(w.Dir(), "a", "data"))
	}))
	equal(t, seen, [][]string{{"a", "b"}, {"a", "b", "inner"}})
}

func TestAListedTableCanBeDescribed(t *testing.T) {
	t.Parallel()
	w, doomed := counters(t, "a", "b", "c"), []string{"a", "b", "c"}
	must(t, view(func(s *catalog.Snapshot) error {
		get(s.Tables("default"))(t)
		must(t, w.Change(t.Context(), func(tx *catalog.Tx) error { return tx.DropTable("default", doomed[0]) }))
		doomed = doomed[1:]
		return describeAll(s)
	})(t.Context(), w))
	equal(t, doomed, []string{"c"})
}

func changeWhole(work func(*catalog.Tx) error) func(context.Context, *catalog.Warehouse) error {
	return func(ctx context.Context, w *catalog.Warehouse) error {
		tx, err := w.Write(ctx)
		if err != nil {
			return err
		}
		defer func() { _ = tx.Close() }()
		if err := work(tx); err != nil {
			return err
		}
		return tx.Commit(ctx)
	}
}

func viewWhole(work func(*catalog.Snapshot) error) func(context.Context, *catalog.Warehouse) error {
	return func(ctx context.Context, w *catalog.Warehouse) error {
		s, err := w.Read(ctx)
		if err != nil {
			return err
		}
		return errors.Join(work(s), s.Close())
	}
}

func TestReadAndWriteHoldTheWholeWarehouse(t *testing.T) {
	t.Parallel()
	w := counters(t, "a", "b")
	whole := get(w.Read(t.Context()))(t)
	done := queue(t, w, change(add("a", 1)))
	<-whole.Wanted()
	must(t, whole.Close())
	must(t, <-done)

	tx := get(w.Write(t.Context()))(t)
	equal(t, waitOf(t, w, change(add("a", 1))), "waiting for the table default.a, which another process is writing")
	equal(t, waitOf(t, w, changeWhole(add("a", 1))), "waiting for the warehouse, which another process is writing")
	equal(t, waitOf(t, w, readTable("a")), "")
	must(t, tx.Close())

	part := reading(t, w, "b")
	done = queue(t, w, changeWhole(add("a", 1)))
	<-part.Wanted()
	equal(t, waitOf(t, w, view(describeAll)), "")
	if waitOf(t, w, readTable("a")) == "" || waitOf(t, w, viewWhole(describeAll)) == "" {
		t.Error("a new reader passed the waiting commit")
	}
	must(t, part.Close())
	must(t, <-done)

	writing(t, w, add("b", 1))
	equal(t, waitOf(t, w, changeWhole(add("a", 1))), waitingFor("the warehouse", "is writing"))
}

// Transfers take their tables in any order, so they would deadlock if they could.
func TestTransfersKeepTheSum(t *testing.T) {
	t.Parallel()
	const workers, rounds = 10, 6
	names := []string{"a", "b", "c", "d", "count"}
	w := counters(t, names...)
	ctx, cancel := context.WithTimeout(t.Context(), 2*time.Minute)
	defer cancel()
	var group sync.WaitGroup
	for worker := range workers {
		group.Go(func() {
			random := rand.New(rand.NewPCG(1, uint64(worker)))
			write, look := change, view
			if worker < 2 {
				write, look = changeWhole, viewWhole
			}
			for round := range rounds {
				order := random.Perm(4)
				err := write(func(tx *catalog.Tx) error {
					if round%3 == 0 {
						return add("count", 1)(tx)
					}
					return errors.Join(add(names[order[0]], worker)(tx), add(names[order[1]], -worker)(tx))
				})(ctx, w)
				err = errors.Join(err, look(func(s *catalog.Snapshot) error {
					sum := 0
					for _, i := range order {
						_, n, err := number(s, names[i])
						if sum += n; err != nil {
							return err
						}
					}
					if sum != 0 {
						return fmt.Errorf("the sum is %d", sum)
					}
					return describeAll(s)
				})(ctx, w))
				if err != nil {
					t.Error(err)
					return
				}
			}
		})
	}
	group.Wait()
	_, n, err := number(reading(t, w, "count"), "count")
	must(t, err)
	equal(t, n, workers*rounds/3)
}

func setVersion(t *testing.T, w *catalog.Warehouse, version int) {
	must(t, os.WriteFile(filepath.Join(w.Dir(), ".gulisql", "warehouse.json"), fmt.Appendf(nil, `{"version": %d}`, version), 0o666))
}

func TestVersion1IsLockedWholeUntilItsFirstWrite(t *testing.T) {
	t.Parallel()
	w := counters(t, "a", "b")
	setVersion(t, w, 1)
	reader := reading(t, w, "b")
	equal(t, waitOf(t, w, change(add("a", 1))), "waiting for the warehouse, which another process is reading")
	must(t, reader.Close())
	first := writing(t, w, add("a", 1))
	equal(t, waitOf(t, w, change(add("b", 1))), "waiting for the warehouse, which another process is writing")
	must(t, first.Commit(t.Context()))

	writing(t, w, add("a", 1))
	equal(t, waitOf(t, w, change(add("b", 1))), "")
}

func TestWorkThatCannotStartOverEnds(t *testing.T) {
	t.Parallel()
	w := counters(t, "a", "b")
	writing(t, w, add("a", 1))
	refused(t, w.Change(t.Context(), func(tx *catalog.Tx) error {
		setVersion(t, w, 999)
		return errors.Join(add("b", 1)(tx), add("a", 1)(tx))
	}), "format version 999")
}
