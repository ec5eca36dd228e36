// Package early, when a program imports it, has DuckDB start beside Go's packages. Each takes a third of a short query.
package early

import "github.com/gulisql/gulisql/internal/engine/duck/start"

func init() { start.Ahead() }
