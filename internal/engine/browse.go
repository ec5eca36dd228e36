package engine

import (
	"context"

	"github.com/gulisql/gulisql/internal/compile/function"
	"github.com/gulisql/gulisql/internal/engine/metastore"
	"github.com/gulisql/gulisql/internal/engine/query"
)

// Browse shows look the tables and functions that a statement would see now. It may call look more than once.
func (s *Session) Browse(ctx context.Context, look func(*metastore.Resolver, *function.List) error) error {
	return s.transact(ctx, access{}, func(queries *query.Compiler) error { return look(queries.Meta, s.functions) })
}
