package engine

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"github.com/gulisql/gulisql/catalog"
	"github.com/gulisql/gulisql/internal/compile/plan"
	"github.com/gulisql/gulisql/internal/compile/syntax"
	"github.com/gulisql/gulisql/internal/engine/query"
	"github.com/gulisql/gulisql/internal/hive/hivepath"
	"github.com/gulisql/gulisql/internal/hive/vector"
	"github.com/gulisql/gulisql/internal/store/storage"
)

var errNoQuery = errors.New("the last statement of an export must be a query")

// WriteParquet writes a query's rows under dir, in key=value folders for the columns of partitionBy.
func (s *Session) WriteParquet(ctx context.Context, text, dir string, partitionBy []string) (rows int64, err error) {
	parsed, err := syntax.Parse(text)
	if err != nil {
		return 0, err
	}
	q, ok := parsed.(*syntax.Query)
	if !ok {
		return 0, errNoQuery
	}
	return s.writeParquet(ctx, accessOf(q), dir, partitionBy, func(queries *query.Compiler) (*plan.Project, error) {
		result, err := queries.Plan(ctx, q, nil)
		if err != nil {
			return nil, err
		}
		return result.Rel, nil
	})
}

// WriteParquetOf is like WriteParquet, for the rows of another engine, which are nil if its statement had none.
func (s *Session) WriteParquetOf(ctx context.Context, rows vector.Rows, dir string, partitionBy []string) (int64, error) {
	if rows == nil {
		return 0, errNoQuery
	}
	source := &lentRows{Rows: rows}
	defer source.takeBack()
	table := &plan.Rows{Cols: plan.NewColumns(rows.Columns()), Open: source.open, Strays: true}
	project := &plan.Project{Input: table}
	for _, column := range table.Cols {
		project.Defs = append(project.Defs, plan.Define(column.Name, column))
	}
	return s.writeParquet(ctx, access{}, dir, partitionBy, func(*query.Compiler) (*plan.Project, error) { return project, nil })
}

// lentRows lets DuckDB's threads read a cursor that stays the caller's to close.
type lentRows struct {
	vector.Rows
	mutex          sync.Mutex
	started, ended bool
}

func (l *lentRows) open([]bool) (vector.Rows, error) {
	l.mutex.Lock()
	defer l.mutex.Unlock()
	if l.started { // the writer has started again
		return nil, errors.New("the rows have a timestamp with digits past the microsecond, or need more than gulisql.memory.limit; export to a path of the cluster")
	}
	return l, nil
}

func (l *lentRows) Next() (*vector.Batch, error) {
	l.mutex.Lock()
	defer l.mutex.Unlock()
	if l.started = true; l.ended {
		return nil, errClosed
	}
	return l.Rows.Next()
}

func (*lentRows) Close() error { return nil }

// takeBack waits for a thread that a cancelled statement has left in Next.
func (l *lentRows) takeBack() {
	l.mutex.Lock()
	defer l.mutex.Unlock()
	l.ended = true
}

func (s *Session) writeParquet(ctx context.Context, a access, dir string, partitionBy []string, source func(*query.Compiler) (*plan.Project, error)) (rows int64, err error) {
	err = s.transact(ctx, a, func(queries *query.Compiler) error {
		rel, err := source(queries)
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
		writer := storage.Writer{Engine: s.duck, Dir: scratch, Storage: catalog.Storage{Format: "parquet"}, Keys: len(keys)}
		var files []storage.File
		if files, rows, err = writer.Write(ctx, rel); err != nil {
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
