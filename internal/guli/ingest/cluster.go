package ingest

import (
	"context"
	"errors"
	"fmt"

	"github.com/gulisql/gulisql/internal/guli/logrule"
	"github.com/gulisql/gulisql/internal/hive/encodings"
	"github.com/gulisql/gulisql/internal/hive/lazy"
	"github.com/gulisql/gulisql/internal/hs2/cluster"
)

// CheckForCluster reports what a server cannot do, before one is connected.
func (j Job) CheckForCluster() error {
	if j.Out != "" {
		return errors.New("--out cannot work with --connect: load a table, and then export that")
	} else if err := logrule.CheckDelimiter(j.Delimiter); err != nil {
		return err
	} else if _, err := encodings.Named(j.Encoding); err != nil {
		return err
	}
	for _, name := range j.Paths {
		if misreadByCluster().MatchString(name) {
			return fmt.Errorf("a cluster cannot read the archive %q; unpack it, and give it text, plain or as .gz or .bz2", name)
		}
	}
	return j.onCluster().Check()
}

// Hadoop reads a tar archive's headers as text. It has no xz, and zstd only with a native library.
var misreadByCluster = lazy.Regexp(`(?i)\.(tar(\.\w+)?|tgz|tbz2?|txz|tzst|xz|zst|7z|rar)$`)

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
