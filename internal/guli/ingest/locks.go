package ingest

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"slices"

	"github.com/gulisql/gulisql/catalog"
	"github.com/gulisql/gulisql/etl"
	"github.com/gulisql/gulisql/internal/engine/dfs"
	"github.com/gulisql/gulisql/internal/hive/hivepath"
	"github.com/gulisql/gulisql/internal/store/scratch"
)

// isStream reports whether a log can be read only once, and at the pace of whoever writes it.
func isStream(name string) bool {
	if local, err := hivepath.Local(name); err == nil {
		if info, err := os.Stat(local); err == nil && !info.IsDir() && !info.Mode().IsRegular() {
			return true
		}
	}
	return name == "-"
}

// fillTableFromStream holds no lock on the table while it reads.
func (j Job) fillTableFromStream(ctx context.Context) error {
	accepted := errors.New("the table can take the rows")
	err := j.load(ctx, func(*catalog.Tx, string, string) (etl.Summary, error) { return etl.Summary{}, accepted })
	if !errors.Is(err, accepted) {
		return err
	}
	aside, err := scratch.New("etl")
	if err != nil {
		return err
	}
	defer func() { _ = aside.Close() }()
	rows, rejects := filepath.Join(aside.Path, "rows"), filepath.Join(aside.Path, "rejects")
	if err := errors.Join(os.Mkdir(rows, 0o777), os.Mkdir(rejects, 0o777)); err != nil {
		return err
	}
	summary, err := j.cleanUnderOwnLocks(ctx, rows, rejects)
	if err != nil {
		return err
	}
	return j.load(ctx, func(_ *catalog.Tx, dir, rejectsDir string) (etl.Summary, error) {
		return summary, errors.Join(os.CopyFS(dir, os.DirFS(rows)), os.CopyFS(rejectsDir, os.DirFS(rejects)))
	})
}

func (j Job) cleanUnderOwnLocks(ctx context.Context, dir, rejectsDir string) (summary etl.Summary, err error) {
	if !slices.ContainsFunc(j.Paths, inHDFS) {
		return j.clean(ctx, dir, rejectsDir)
	}
	err = j.warehouse().View(ctx, func(snapshot *catalog.Snapshot) (err error) {
		if err = j.lockInput(snapshot); err == nil {
			summary, err = j.clean(ctx, dir, rejectsDir)
		}
		return err
	})
	return summary, err
}

// lockInput keeps the logs that lie in the warehouse from changing.
func (j Job) lockInput(snapshot *catalog.Snapshot) error {
	var paths []string
	for _, name := range j.Paths {
		if inHDFS(name) {
			paths = append(paths, dfs.Reach(hivepath.New(j.warehouse().Dir()), name, false)...)
		}
	}
	return snapshot.LockToRead(paths...)
}
