package catalog

import (
	"cmp"
	"slices"
	"strings"
	"time"

	"github.com/gulisql/gulisql/internal/hive/hivepath"
	"github.com/gulisql/gulisql/internal/store/lock"
)

// TableLock is a lock that a running statement has on a table, or waits for.
type TableLock struct {
	// Table is "" for a whole database, and Database too for the whole warehouse.
	Database, Table string
	// Job names the statement, which began at Started in the process with the number Process.
	Job, Process string
	Started      time.Time
	// Writes says that it may change the table, and InWriter that its statement may change some table.
	Writes, InWriter, Waits bool
}

// Locks lists the locks of the running statements, the oldest first. It takes none itself.
func (s *Snapshot) Locks() (locks []TableLock, err error) {
	store := s.warehouse.store
	all, err := store.Locks().Activities()
	for _, a := range all {
		name, onTable := strings.CutPrefix(a.Key, store.Keys().OfMeta("tables"))
		if !onTable && a.Key != "" || a.Mode == lock.Glance {
			continue
		}
		database, table, _ := strings.Cut(strings.TrimSuffix(strings.TrimSuffix(name, "/"), extension), "/")
		process, _, _ := strings.Cut(a.Holder, "-")
		found := TableLock{
			Database: hivepath.Unescape(database), Table: hivepath.Unescape(table), Job: a.Holder, Process: process, Started: a.Started,
			Writes: a.Mode == lock.Write || a.Mode == lock.Commit, InWriter: a.Mode != lock.Read, Waits: a.Waits,
		}
		if !slices.Contains(locks, found) {
			locks = append(locks, found)
		}
	}
	slices.SortFunc(locks, func(a, b TableLock) int {
		return cmp.Or(a.Started.Compare(b.Started), cmp.Compare(a.Job, b.Job), cmp.Compare(a.Database, b.Database), cmp.Compare(a.Table, b.Table))
	})
	return locks, err
}
