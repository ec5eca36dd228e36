package ingest

import (
	"context"
	"errors"
	"strings"

	"github.com/gulisql/gulisql/internal/cluster"
	"github.com/gulisql/gulisql/internal/encodings"
)

// CheckForCluster reports what a server cannot do, before one is connected.
func (j Job) CheckForCluster() error {
	if j.Out != "" {
		return errors.New("--out cannot work with --connect: load a table, and then export that")
	} else if strings.ContainsAny(j.Delimiter, "\"\r\n") {
		return errors.New("a delimiter cannot be a quote or a line end")
	} else if _, err := encodings.Named(j.Encoding); err != nil {
		return err
	}
	return j.onCluster().Check()
}

func (j Job) onCluster() cluster.Load {
	database, table := j.target()
	return cluster.Load{
		Kind: j.Kind, Paths: j.Paths, Database: database, Table: table, Append: j.Append, Strict: j.Strict,
		Encoding: j.Encoding, Delimiter: j.Delimiter, Stderr: j.Stderr,
	}
}

func (j Job) runOnCluster(ctx context.Context) error {
	if err := j.CheckForCluster(); err != nil {
		return err
	}
	summary, err := j.onCluster().Run(ctx, j.Server)
	if err != nil {
		return err
	}
	return j.printLoaded(summary)
}
