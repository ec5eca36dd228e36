// Package format is the seam between tables and the kinds of file that hold their rows.
//
// Each kind is a folder below this one, with one Format, and package table has the list of them. A format that Go
// reads gives its splits to Scan.Rows, and one that Go writes takes its batches from Job.EachBatch.
package format

import (
	"context"

	"github.com/gulisql/gulisql/catalog"
	"github.com/gulisql/gulisql/internal/compile/emit"
	"github.com/gulisql/gulisql/internal/compile/plan"
	"github.com/gulisql/gulisql/internal/hive/types"
	"github.com/gulisql/gulisql/internal/hive/vector"
)

// Format is one kind of file.
type Format struct {
	// Name is as a sentence has it.
	Name string
	// Magic knows a file by its ends. It is nil for text, which is whatever is nothing else.
	Magic func(Ends) bool
	// Refusal, if set, is all that we do with such a file. It goes on from the file's name.
	Refusal string

	// StoredAs lists the values of STORED AS that mean this format.
	StoredAs []string
	// StandsInFor lists further ones whose tables may hold such files, and get them if no format is their own.
	StandsInFor []string
	// Ending is that of every file that a table gets. Without one, a file keeps the name that it comes with.
	Ending string
	// UsesSerDe says that a file does not describe itself, and reads rightly only by its table's SerDe and properties.
	UsesSerDe bool

	// Scan reads the first of the files, or as many as are alike, and says how many those are.
	// The relation has the table's columns, and then the place of the row's file among the files.
	Scan func(context.Context, Scan) (rel plan.Rel, files int, err error)
	// Write returns the files in the order of their numbers, and the number of rows.
	Write func(context.Context, Job) (files []Written, rows int64, err error)
	// Check, if set, refuses a layout that cannot be read.
	Check func(Layout) error
	// Advise, if set, warns of a file that the table would take, but read as NULLs. It is "" if all is well.
	Advise func(layout Layout, table, path string) (string, error)
}

// Layout is what the catalog says of the files of a table or partition.
type Layout struct {
	Storage    catalog.Storage
	Properties map[string]string // the table's
	Columns    []types.Column
}

// Engine runs plans, and reads and writes Parquet itself.
type Engine interface {
	Query(context.Context, plan.Rel) (vector.Rows, error)
	// OpenParquet returns the rows of files that share a schema.
	OpenParquet(ctx context.Context, paths []string) (*plan.Files, error)
	// CopyParquet returns the number of rows. It calls restart before any second try.
	CopyParquet(ctx context.Context, rel plan.Rel, target emit.ParquetTarget, restart func() error) (int64, error)
}
