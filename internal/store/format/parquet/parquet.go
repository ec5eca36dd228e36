// Package parquet is the format that the engine reads and writes itself. This package plans that work.
package parquet

import (
	"context"
	"encoding/binary"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/gulisql/gulisql/internal/compile/emit"
	"github.com/gulisql/gulisql/internal/store/format"
)

// Format is Parquet.
var Format = &format.Format{
	Name:        "Parquet",
	Magic:       isParquet,
	StoredAs:    []string{"parquet"},
	StandsInFor: []string{"orc", "avro", "sequencefile", "rcfile"},
	Ending:      ".parquet",
	Scan:        scan,
	Write:       write,
}

func isParquet(e format.Ends) bool {
	const mark = "PAR1"
	return e.Starts(mark+"\x15", "") ||
		e.Starts(mark, "") && strings.HasSuffix(string(e.Tail), mark) && int64(binary.LittleEndian.Uint32(e.Tail)) < e.Size
}

// codec is the one that a table's properties ask for, or Snappy if we lack it.
func codec(properties map[string]string) string {
	for _, property := range []string{"parquet.compression", "orc.compress"} {
		switch strings.ToLower(properties[property]) {
		case "gzip", "zlib":
			return "gzip"
		case "zstd":
			return "zstd"
		case "none", "uncompressed":
			return "uncompressed"
		}
	}
	return "snappy"
}

func write(ctx context.Context, job format.Job) (files []format.Written, rows int64, err error) {
	target := emit.ParquetTarget{Path: filepath.Join(job.Dir, "rows"), Codec: codec(job.Properties), Split: job.Split}
	rows, err = job.Engine.CopyParquet(ctx, job.Rows, target, func() error { return os.RemoveAll(target.Path) })
	if err != nil || !job.Split {
		return []format.Written{{Path: target.Path}}, rows, err
	} else if rows == 0 {
		return nil, 0, nil
	}
	folders, err := os.ReadDir(target.Path)
	for number := range folders {
		// DuckDB starts another file for a number when it has too many open.
		folder := filepath.Join(target.Path, fmt.Sprint(emit.SplitPrefix, number))
		entries, err := os.ReadDir(folder)
		if err != nil {
			return nil, 0, err
		}
		for _, entry := range entries {
			files = append(files, format.Written{Number: number, Path: filepath.Join(folder, entry.Name())})
		}
	}
	return files, rows, err
}
