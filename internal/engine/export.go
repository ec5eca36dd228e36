package engine

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"sync"

	"github.com/gulisql/gulisql/catalog"
	"github.com/gulisql/gulisql/internal/compile/plan"
	"github.com/gulisql/gulisql/internal/compile/syntax"
	"github.com/gulisql/gulisql/internal/engine/query"
	"github.com/gulisql/gulisql/internal/hive/hivepath"
	"github.com/gulisql/gulisql/internal/hive/types"
	"github.com/gulisql/gulisql/internal/hive/vector"
	"github.com/gulisql/gulisql/internal/store/table"
)

var errNoQuery = errors.New("the last statement of an export must be a query")

// Export says where and how a query's rows are written: under Dir, in key=value folders for the columns of PartitionBy.
type Export struct {
	Dir         string
	Format      string // as STORED AS has it
	PartitionBy []string
}

// Export writes a query's rows to files.
func (s *Session) Export(ctx context.Context, text string, to Export) (rows int64, err error) {
	parsed, err := syntax.Parse(text)
	if err != nil {
		return 0, err
	}
	q, ok := parsed.(*syntax.Query)
	if !ok {
		return 0, errNoQuery
	}
	return s.export(ctx, accessOf(q), to, func(queries *query.Compiler) (*plan.Project, error) {
		result, err := queries.Plan(ctx, q, nil)
		if err != nil {
			return nil, err
		}
		return result.Rel, nil
	})
}

// ExportRows is like Export, for the rows of another engine, which are nil if its statement had none.
func (s *Session) ExportRows(ctx context.Context, rows vector.Rows, to Export) (int64, error) {
	if rows == nil {
		return 0, errNoQuery
	}
	source := &lentRows{Rows: rows}
	defer source.takeBack()
	lent := &plan.Rows{Cols: plan.NewColumns(rows.Columns()), Open: source.open, Strays: true}
	project := plan.Select(lent, lent.Cols)
	return s.export(ctx, access{}, to, func(*query.Compiler) (*plan.Project, error) { return project, nil })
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
	if l.started { // the engine has started again
		return nil, errors.New("the rows need more than gulisql.memory.limit; export to a path of the cluster")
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

func (s *Session) export(ctx context.Context, a access, to Export, source func(*query.Compiler) (*plan.Project, error)) (rows int64, err error) {
	err = s.transact(ctx, a, func(queries *query.Compiler) error {
		rel, err := source(queries)
		if err != nil {
			return err
		}
		keys, err := moveKeysLast(rel, to.PartitionBy)
		if err != nil {
			return err
		}
		scratch, err := os.MkdirTemp(to.Dir, ".rows")
		if err != nil {
			return err
		}
		defer func() { _ = os.RemoveAll(scratch) }()
		writer := table.Writer{Engine: s.duck, Dir: scratch, Storage: catalog.Storage{Format: to.Format}, Keys: len(keys), Ending: "." + to.Format}
		writer.Properties = s.options.Settings.AsProperties()
		var files []table.File
		if files, rows, err = writer.Write(ctx, rel); err != nil {
			return err
		}
		folders := table.Placer{}
		for _, file := range files {
			folder := filepath.Join(to.Dir, hivepath.PartitionName(keys, file.Partition))
			if err := folders.Place(table.AtOnce{}, folder, nil, []table.Arrival{file.Arrival}); err != nil {
				return err
			}
		}
		return nil
	})
	return rows, err
}

func moveKeysLast(rel *plan.Project, partitionBy []string) (names []string, err error) {
	columns := plan.Schema(rel.Columns())
	for i, column := range columns {
		if slices.ContainsFunc(columns[:i], func(other types.Column) bool { return other.Name == column.Name }) {
			return nil, fmt.Errorf("two columns are named %s; give one an alias", column.Name)
		}
	}
	data, keys, err := table.SplitKeys(columns, partitionBy)
	defs := slices.Clone(rel.Defs)
	for i, place := range slices.Concat(data, keys) {
		if rel.Defs[i] = defs[place]; i >= len(data) {
			names = append(names, columns[place].Name)
		}
	}
	return names, err
}

// Sort returns the rows of a cursor in the order of their first column, and spills if they are many.
// It may open the cursor more than once.
func (s *Session) Sort(ctx context.Context, columns []types.Column, open func() (vector.Rows, error)) (vector.Rows, error) {
	if err := s.settle(ctx); err != nil {
		return nil, err
	}
	rows := &plan.Rows{Cols: plan.NewColumns(columns), Open: func([]bool) (vector.Rows, error) { return open() }}
	return s.duck.Query(ctx, &plan.Sort{Input: rows, Keys: []plan.SortKey{{Expr: rows.Cols[0]}}})
}
