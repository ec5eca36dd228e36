package dml

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"golang.org/x/sync/errgroup"

	"github.com/gulisql/gulisql/catalog"
	"github.com/gulisql/gulisql/internal/compile/function"
	"github.com/gulisql/gulisql/internal/compile/sqlerr"
	"github.com/gulisql/gulisql/internal/compile/syntax"
	"github.com/gulisql/gulisql/internal/engine/dfs"
	"github.com/gulisql/gulisql/internal/engine/metastore"
	"github.com/gulisql/gulisql/internal/engine/query"
	"github.com/gulisql/gulisql/internal/hive/dialect"
	"github.com/gulisql/gulisql/internal/hive/hivepath"
	"github.com/gulisql/gulisql/internal/store/commit"
	"github.com/gulisql/gulisql/internal/store/format"
	"github.com/gulisql/gulisql/internal/store/table"
)

// Load binds LOAD DATA. Only the run looks for the files, which an earlier statement may make.
func (b Binder) Load(s *syntax.Load) error {
	d, err := b.findDestination(s.Table, s.Partition, s.Overwrite)
	if err != nil {
		return err
	}
	if err := b.checkLoadable(d); err != nil {
		return err
	}
	files := query.Object{Path: s.Path, Local: s.Local}
	if err := b.announce(d, nil); err != nil {
		return err
	}
	if b.Reads = append(b.Reads, files); !s.Local {
		b.Writes = append(b.Writes, query.Write{Object: files, Verb: query.Take})
	}
	b.later(func(ctx context.Context, w *Writer) error { return w.load(ctx, s, d) })
	return nil
}

// checkLoadable refuses what Hive 2 does, which only moves files.
func (b Binder) checkLoadable(d destination) error {
	const instead = "LOAD into a plain table, and INSERT from there"
	if d.IsTransactional() {
		b.Dialect.Note(dialect.FreerTransactions, "LOAD into a transactional table")
	}
	guardsBuckets := d.Storage.BucketCount > 0 && b.Settings.StrictUnlessOff("bucketing")
	switch {
	case len(d.dynamicKeys()) > 0 && !b.Dialect.Has(dialect.LoadBecomesInsert):
		return sqlerr.At(d.pos, "in %s, LOAD needs a value for each partition key of %s", b.Dialect.Version(), d.Name).
			WithHint("write PARTITION (...), or " + instead)
	case guardsBuckets && !b.Dialect.Has(dialect.LoadBecomesInsert):
		return sqlerr.At(d.pos, "%s loads no files into the bucketed table %s", b.Dialect.Version(), d.Name).
			WithHint(instead + ", or set hive.strict.checks.bucketing=false")
	}
	return nil
}

// load copies LOCAL files into a table, and moves others.
func (w *Writer) load(ctx context.Context, s *syntax.Load, d destination) error {
	paths, err := filesToLoad(w.Meta, s)
	if err != nil {
		return err
	}
	// The files are read as the partition is laid out, with the values of any dynamic keys at the end of each row.
	layout := &catalog.Table{Kind: catalog.External, Columns: d.columns(), Storage: d.Storage, Properties: d.Properties}
	layout.Database, layout.Name = d.Database, d.Name
	if partition := d.FindPartition(d.static); partition != nil {
		layout.Columns, layout.Storage = partition.Columns, partition.Storage
	}
	arrivals, err := w.admitFiles(d.Name, layout, paths)
	if err != nil {
		return sqlerr.Place(s.PathPos, err)
	}
	rewrites := len(d.dynamicKeys()) > 0 ||
		layout.Storage.BucketCount > 1 && slices.ContainsFunc(arrivals, func(file table.Arrival) bool { return !bucketFile.MatchString(file.Name) })
	if s.Local || rewrites || d.Store.Temporary || d.IsConstrained() {
		if layout.Location, err = copyToStage(ctx, d, arrivals); err != nil {
			return err
		}
		for _, path := range paths {
			if s.Local {
				break
			} else if err := w.Meta.Main.Tx.Remove(path); err != nil {
				return err
			}
		}
	}
	if rewrites {
		// As Hive 3 does, to find each row's partition or bucket.
		return w.copyTable(ctx, d, layout, function.Cast)
	}
	if err := w.verify(ctx, d.Table, layout); err != nil {
		return err
	}
	if err := w.place(d, d.ensurePartitions([][]string{d.static})[0], arrivals); err != nil {
		return err
	}
	return d.Store.Tx.PutTable(d.Table.Table)
}

var bucketFile = regexp.MustCompile(`^\d+_\d+`)

// filesToLoad lists the real paths of the files that a path, folder or glob stands for.
func filesToLoad(meta *metastore.Resolver, s *syntax.Load) ([]string, error) {
	files, matched, err := dfs.DataFiles(meta.HDFS, s.Path, s.Local)
	if len(files) > 0 || err != nil {
		return files, sqlerr.Place(s.PathPos, err)
	}
	missing := sqlerr.At(s.PathPos, "no file matches %s", s.Path)
	if other, _ := dfs.Glob(meta.HDFS, s.Path, !s.Local); matched {
		missing.Hint = "names that start with . or _ are no data"
	} else if len(other) > 0 && s.Local {
		missing.Hint = "the warehouse's HDFS has it; leave out LOCAL"
	} else if len(other) > 0 {
		missing.Hint = "it exists as a real file, and without LOCAL a path lies in the warehouse's HDFS; write LOAD DATA LOCAL INPATH"
	} else if hivepath.InBucket(s.Path) {
		missing.Hint = hivepath.AboutBuckets
	} else if s.Local {
		missing.Hint = "LOCAL names a file on the computer that runs gulisql"
	}
	return nil, missing
}

// admitFiles refuses files that the table cannot read, and warns of those that it would read as NULLs.
func (w *Writer) admitFiles(tableName string, t *catalog.Table, paths []string) (arrivals []table.Arrival, err error) {
	layout, err := table.LayoutOf(t.Storage, t.Properties, t.Columns)
	if err != nil {
		return nil, err
	}
	layout.Habits = w.Meta.Habits()
	advice := ""
	for _, path := range paths {
		info, err := os.Stat(path)
		if err != nil {
			return nil, err
		} else if info.IsDir() {
			return nil, fmt.Errorf("%s is a folder, and LOAD takes only the files directly in one", w.Meta.HDFS.Display(path))
		}
		f, err := table.Identify(&format.File{Path: path}, t.Storage, true)
		if err != nil {
			return nil, sqlerr.New(sqlerr.WrongFormat, "%s %w", w.Meta.HDFS.Display(path), err)
		}
		if f.Advise != nil && advice == "" {
			if advice, err = f.Advise(layout, syntax.QuoteName(tableName), path); err != nil {
				return nil, err
			} else if advice != "" {
				w.Notices.Add("%s", advice)
			}
		}
		arrivals = append(arrivals, table.Arrival{Path: path, Name: strings.TrimSuffix(filepath.Base(path), f.Ending) + f.Ending})
	}
	return arrivals, nil
}

// copyToStage points the arrivals at copies, and returns their folder as a location.
func copyToStage(ctx context.Context, d destination, arrivals []table.Arrival) (string, error) {
	stage, err := d.stage()
	if err != nil {
		return "", err
	}
	taken := map[string]bool{}
	var copies errgroup.Group
	copies.SetLimit(8) // most of them are waiting for the disk
	for i, file := range arrivals {
		arrivals[i].Path = filepath.Join(stage, table.FreeName(file.Name, taken))
		copies.Go(func() error {
			if err := ctx.Err(); err != nil {
				return err
			}
			return commit.CopyFile(file.Path, arrivals[i].Path)
		})
	}
	return hivepath.FileURI(stage), copies.Wait()
}
