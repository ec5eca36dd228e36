package local

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/gulisql/gulisql/catalog"
	"github.com/gulisql/gulisql/internal/compile/plan"
	"github.com/gulisql/gulisql/internal/compile/syntax"
	"github.com/gulisql/gulisql/internal/engine/statement"
	"github.com/gulisql/gulisql/internal/hive/hivepath"
	"github.com/gulisql/gulisql/internal/store/storage"
)

var errNoQuery = errors.New("the last statement of an export must be a query")

// WriteParquet writes a query's rows under dir, in key=value folders for the columns of partitionBy.
func (e *Engine) WriteParquet(ctx context.Context, text, dir string, partitionBy []string) (rows int64, err error) {
	parsed, err := syntax.Parse(text)
	if err != nil {
		return 0, err
	}
	q, ok := parsed.(*syntax.Query)
	if !ok {
		return 0, errNoQuery
	}
	return e.writeParquet(ctx, dir, partitionBy, func(c *statement.Context) (*plan.Project, error) {
		result, err := c.Plan(q, nil)
		if err != nil {
			return nil, err
		}
		return result.Rel, nil
	})
}

func (e *Engine) writeParquet(ctx context.Context, dir string, partitionBy []string, source func(*statement.Context) (*plan.Project, error)) (rows int64, err error) {
	err = e.state.Run(ctx, false, nil, func(c *statement.Context) error {
		rel, err := source(c)
		if err != nil {
			return err
		}
		keys, err := moveKeysLast(rel, partitionBy)
		if err != nil {
			return err
		}
		scratch, err := os.MkdirTemp(dir, ".rows")
		if err != nil {
			return err
		}
		defer func() { _ = os.RemoveAll(scratch) }()
		writer := storage.Writer{Engine: c.Engine, Dir: scratch, Storage: catalog.Storage{Format: "parquet"}, Keys: len(keys)}
		var files []storage.File
		if files, rows, err = writer.Write(c, rel); err != nil {
			return err
		}
		taken := map[string]map[string]bool{}
		for _, file := range files {
			folder := filepath.Join(dir, hivepath.PartitionName(keys, file.Partition))
			if taken[folder] == nil {
				taken[folder] = map[string]bool{}
			}
			if err := os.MkdirAll(folder, 0o777); err != nil {
				return err
			}
			if err := os.Rename(file.Path, filepath.Join(folder, storage.FreeName(writer.Name(file), taken[folder]))); err != nil {
				return err
			}
		}
		return nil
	})
	return rows, err
}

func moveKeysLast(rel *plan.Project, partitionBy []string) (keys []string, err error) {
	var names []string
	for _, def := range rel.Defs {
		if slices.Contains(names, def.Column.Name) {
			return nil, fmt.Errorf("two columns are named %s; give one an alias", def.Column.Name)
		}
		names = append(names, def.Column.Name)
	}
	for _, key := range partitionBy {
		key = strings.ToLower(key)
		i := slices.IndexFunc(rel.Defs, func(def plan.Def) bool { return def.Column.Name == key })
		switch {
		case i < 0:
			return nil, fmt.Errorf("there is no column %s to partition by; the columns are %s", key, strings.Join(names, ", "))
		case slices.Contains(keys, key):
			return nil, fmt.Errorf("the column %s is named twice to partition by", key)
		case !rel.Defs[i].Column.T.IsPrimitive():
			return nil, fmt.Errorf("cannot partition by %s, which is %s", key, rel.Defs[i].Column.T)
		case len(keys)+1 == len(names):
			return nil, fmt.Errorf("partitioning by %s leaves no column for the files", strings.Join(partitionBy, ", "))
		}
		def := rel.Defs[i]
		keys, rel.Defs = append(keys, key), append(slices.Delete(rel.Defs, i, i+1), def)
	}
	return keys, nil
}
