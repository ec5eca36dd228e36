package dml

import (
	"context"
	"fmt"
	"reflect"
	"slices"

	"github.com/gulisql/gulisql/catalog"
	"github.com/gulisql/gulisql/internal/compile/plan"
	"github.com/gulisql/gulisql/internal/compile/sqlerr"
	"github.com/gulisql/gulisql/internal/engine/ddl"
	"github.com/gulisql/gulisql/internal/engine/query"
	"github.com/gulisql/gulisql/internal/hive/settings"
	"github.com/gulisql/gulisql/internal/store/outdir"
	"github.com/gulisql/gulisql/internal/store/table"
)

const endingSetting = "hive.output.file.extension"

// Writer moves one statement's rows and files into place.
type Writer struct {
	*query.Runner
	folders table.Placer
	outputs []*outdir.Output // real folders, which no transaction holds
}

// work is a part of a statement's run.
type work func(context.Context, *Writer) error

// NewWriter is for one run of a statement.
func NewWriter(r *query.Runner) *Writer { return &Writer{Runner: r, folders: table.Placer{}} }

// later leaves work to the run.
func (b Binder) later(all ...work) {
	b.Then(func(ctx context.Context, r *query.Runner) error {
		w := NewWriter(r)
		defer func() {
			for _, output := range w.outputs {
				_ = output.Close() // The next run clears what is left.
			}
		}()
		for _, part := range all {
			if err := part(ctx, w); err != nil {
				return err
			}
		}
		for _, output := range w.outputs {
			if err := output.Commit(); err != nil {
				return err
			}
		}
		return nil
	})
}

// write puts rows into a table. They have the destination's columns, in its types.
func (w *Writer) write(ctx context.Context, d destination, rel *plan.Project) error {
	writer, err := w.writer(d)
	if err != nil {
		return err
	}
	if rel, err = constrained(w.Binder, d.Table, rel, plan.True); err != nil {
		return err
	}
	if err := w.Prepare(ctx, rel); err != nil {
		return err
	}
	files, rows, err := writer.Write(ctx, rel)
	if err != nil {
		return err
	}
	if name := "hive.error.on.empty.partition"; rows == 0 && writer.Keys > 0 && w.Settings.Bool(name) {
		return fmt.Errorf("the query gives no rows, so it makes no partition, and %s is true", name)
	}
	var partitions [][]string
	arrivals := map[string][]table.Arrival{}
	if writer.Keys == 0 {
		partitions = append(partitions, d.static)
	}
	for _, file := range files {
		values := slices.Concat(d.static, file.Partition)
		id := partitionID(values)
		if arrivals[id] == nil && writer.Keys > 0 {
			partitions = append(partitions, values)
		}
		if rows > 0 || d.overwrite {
			arrivals[id] = append(arrivals[id], file.Arrival)
		}
	}
	if err := d.CheckNewPartitions(partitions...); err != nil {
		return err
	}
	warned := false
	for i, partition := range d.ensurePartitions(partitions) {
		if err := d.adoptStorage(partition); err != nil {
			return err
		}
		if rows > 0 && !warned {
			warned = w.warnOfOlderColumns(d, partition)
		}
		if err := w.place(d, partition, arrivals[partitionID(partitions[i])]); err != nil {
			return err
		}
	}
	return d.Store.Tx.PutTable(d.Table.Table)
}

func (w *Writer) writer(d destination) (table.Writer, error) {
	stage, err := d.stage()
	if err != nil {
		return table.Writer{}, err
	}
	properties, err := w.Meta.FileProperties(d.Table.Table)
	return table.Writer{
		Habits: w.Meta.Habits(),
		Engine: w.Duck, Dir: stage, Storage: d.Storage, Properties: properties, Keys: len(d.dynamicKeys()),
		Admit:    func(partitions int) error { return w.admit(d, partitions) },
		NullName: w.Settings.Get(settings.DefaultPartition), Ending: w.Settings.Get(endingSetting),
		OnLoss: RefuseLoss(w.Runner, d.Name),
	}, err
}

// named names the values after their columns.
func named(columns []catalog.Column, rel plan.Rel, values []plan.Expr) *plan.Project {
	project := &plan.Project{Input: rel}
	for i, column := range columns {
		project.Defs = append(project.Defs, plan.Define(column.Name, values[i]))
	}
	return project
}

func partitionID(values []string) string { return fmt.Sprintf("%q", values) }

func (d destination) stage() (string, error) {
	folder, err := d.Store.Folder(d.Table.Table, nil)
	if err != nil {
		return "", err
	}
	return d.Store.Tx.Stage(folder)
}

// admit applies Hive's limits. One machine is one node, so both count the same partitions.
func (w *Writer) admit(d destination, partitions int) error {
	limits := []string{"hive.exec.max.dynamic.partitions.pernode", "hive.exec.max.dynamic.partitions"}
	if d.imported {
		limits = limits[1:]
	}
	for _, limit := range limits {
		if most := w.Settings.Int(limit); partitions > max(most, 1) {
			return sqlerr.New(sqlerr.Failed, "the rows make more than %d dynamic partitions", most).
				WithHint("to allow that, raise %s", limit)
		}
	}
	return nil
}

// adoptStorage gives a partition the table's present format, in which INSERT writes. As in Hive, it keeps its columns.
func (d destination) adoptStorage(partition *catalog.Partition) error {
	if partition == nil {
		return nil
	}
	old := partition.Storage
	sameSerDe := old.SerDe == d.Storage.SerDe && reflect.DeepEqual(old.SerDeProperties, d.Storage.SerDeProperties)
	if was := table.FormatOf(old); !d.overwrite && (was != table.FormatOf(d.Storage) || was.UsesSerDe && !sameSerDe) {
		if files, err := d.Store.AllFiles(d.Table.Table, partition); err != nil {
			return err
		} else if len(files) > 0 {
			const message = "the partition %s holds files in an earlier format of %s, " +
				"which new files would make unreadable"
			return sqlerr.New(sqlerr.Failed, message, d.PartitionName(partition.Values), d.Name).
				WithHint("INSERT OVERWRITE it from itself first")
		}
	}
	partition.Storage = d.Storage
	return nil
}

// place moves files into the folder of a partition, or of the table if that is nil.
func (w *Writer) place(d destination, partition *catalog.Partition, arrivals []table.Arrival) error {
	folder, err := d.Store.Folder(d.Table.Table, partition)
	if err != nil {
		return err
	}
	var old []string
	switch {
	case w.folders[folder] != nil: // the statement has been here
	case d.overwrite:
		old, err = w.overwritten(d, partition, arrivals)
	case !w.folders.Look(folder):
		err = w.Meta.CheckPlain(d.Table, folder)
	}
	if err != nil {
		return err
	}
	return w.folders.Place(d.Store.Tx, folder, old, arrivals)
}

// overwritten lists what has to go from a partition, or from the table if that is nil.
func (w *Writer) overwritten(d destination, partition *catalog.Partition, arrivals []table.Arrival) ([]string, error) {
	l, err := w.Meta.List(d.Table, partition)
	if err != nil {
		return nil, err
	}
	old := l.Files
	var subfolders []string
	for _, path := range old {
		if entry := table.EntryOf(l.Folder, path); entry != path {
			subfolders = append(subfolders, entry)
		}
	}
	sources := map[string]bool{}
	for _, file := range arrivals {
		sources[table.EntryOf(l.Folder, file.Path)] = true
	}
	for _, written := range l.Acid {
		if sources[written.Path] { // it would stay, and could hide the file
			return nil, w.Meta.OnlyOverwritten(d.Table, written.Path)
		}
		old, subfolders = append(old, written.Path), append(subfolders, written.Path)
	}
	return old, ddl.CheckUnclaimed(w.Meta, slices.Compact(subfolders))
}
