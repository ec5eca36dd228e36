package export

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/gulisql/gulisql/internal/app/output"
	"github.com/gulisql/gulisql/internal/hive/hivepath"
	"github.com/gulisql/gulisql/internal/hive/policy"
	"github.com/gulisql/gulisql/internal/hs2/cluster"
	"github.com/gulisql/gulisql/internal/session"
	"github.com/gulisql/gulisql/internal/store/commit"
	"github.com/gulisql/gulisql/internal/store/format/codec"
	"github.com/gulisql/gulisql/internal/store/inuse"
	"github.com/gulisql/gulisql/internal/store/outdir"
	"github.com/gulisql/gulisql/internal/store/scratch"
)

// formatsByEnding has the formats of a target that is one file. The first is the usual one.
var formatsByEnding = map[string][]string{
	".parquet": {Parquet}, ".orc": {ORC}, ".avro": {Avro}, ".xlsx": {output.XLSX},
	".csv": {string(output.CSV), string(output.ExcelCSV)}, ".tsv": {string(output.TSV)},
	".jsonl": {string(output.JSONL)}, ".json": {string(output.JSON), string(output.JSONL)},
	".txt": {Text, string(output.TSV), string(output.CSV), Hadoop},
}

// fileFormats is empty for a folder, such as one that ends in a slash.
func fileFormats(target string) []string {
	return formatsByEnding[strings.ToLower(filepath.Ext(target))]
}

// refuseCompressed keeps a name such as out.csv.gz from becoming a folder of Parquet.
func refuseCompressed(target string) error {
	plain := strings.TrimSuffix(target, filepath.Ext(target))
	if codec.OfFile(target) == nil || fileFormats(plain) == nil {
		return nil
	}
	return fmt.Errorf("%s names a compressed file, which export does not write; export to %s, and compress that",
		target, plain)
}

// Write sends the rows to w, as one file of the job's format. It sends nothing unless the whole export succeeds.
func Write(ctx context.Context, s *session.Session, job Job, w io.Writer) (rows int64, err error) {
	err = inScratch(ctx, s, job, &rows, func(path string) error {
		file, err := os.Open(path)
		if err != nil {
			return err
		}
		_, err = io.Copy(w, file)
		return cmp.Or(err, file.Close())
	})
	return rows, err
}

func inScratch(ctx context.Context, s *session.Session, job Job, rows *int64, use func(path string) error) error {
	dir, err := scratch.New("export")
	if err != nil {
		return err
	}
	defer func() { _ = dir.Close() }()
	empty, err := os.MkdirTemp(dir.Path, "")
	if err != nil {
		return err
	}
	var made string
	if made, *rows, err = makeFile(ctx, s, job, empty); err != nil {
		return err
	}
	return use(made)
}

// makeFile exports into an empty folder, and returns the path of the one file there.
func makeFile(ctx context.Context, s *session.Session, job Job, dir string) (string, int64, error) {
	if job.PartitionBy != nil {
		return "", 0, errors.New("one file has no partitions")
	}
	rows, err := fill(ctx, s, job, dir)
	if err != nil {
		return "", 0, withoutQuit(err)
	}
	entries, err := os.ReadDir(dir)
	if len(entries) != 1 {
		return "", 0, cmp.Or(err, fmt.Errorf("the export made %d files for one", len(entries)))
	}
	return filepath.Join(dir, entries[0].Name()), rows, nil
}

// writeFile has the file appear whole or not at all, in the place of any of its name.
func writeFile(ctx context.Context, s *session.Session, job Job, formats []string) (int64, error) {
	asFolder := fmt.Sprintf("to write a folder, end its name with a slash: %s/", job.Dir)
	switch job.Format = cmp.Or(job.Format, formats[0]); {
	case !slices.Contains(formats, job.Format):
		return 0, fmt.Errorf("%s names a file of the format %s, not %s; %s", job.Dir, formats[0], job.Format, asFolder)
	case job.PartitionBy != nil:
		return 0, fmt.Errorf("%s names one file, which has no partitions; %s", job.Dir, asFolder)
	case s.Server() != nil && cluster.IsPath(job.Dir):
		return 0, fmt.Errorf("%s names one file, and a cluster writes only folders; %s", job.Dir, asFolder)
	}
	inWarehouse := hivepath.Scheme(job.Dir) != "" && hivepath.Scheme(job.Dir) != "file"
	resolve := s.Local().Files().LocalToWrite
	if inWarehouse {
		resolve = s.Local().Files().Resolve
	}
	target, err := resolve(job.Dir)
	if err != nil {
		return 0, err
	}
	if info, err := os.Stat(target); err == nil && !info.Mode().IsRegular() {
		return 0, fmt.Errorf("%s names one file, and is no plain file now; remove it, or %s", job.Dir, asFolder)
	}
	if inWarehouse {
		return writeHDFSFile(ctx, s, job)
	}
	return writeRealFile(ctx, s, job, target)
}

func writeRealFile(ctx context.Context, s *session.Session, job Job, target string) (int64, error) {
	target, err := policy.FollowLinks(target)
	if err != nil {
		return 0, err
	}
	// A folder that is never committed lends its hidden stage, which lies on the same disk.
	beside, err := outdir.Begin(target + ".part")
	if err != nil {
		return 0, err
	}
	defer func() { _ = beside.Close() }() // The next export clears what is left.
	made, rows, err := makeFile(ctx, s, job, beside.Dir())
	if err != nil {
		return 0, err
	}
	if err := commit.SyncTree(made); err != nil { // or a power cut could leave neither file
		return 0, err
	}
	if old, err := os.Stat(target); err == nil {
		if err := os.Chmod(made, old.Mode()); err != nil { // A private file stays so.
			return 0, err
		}
	}
	return rows, inuse.Rename(made, target)
}

func writeHDFSFile(ctx context.Context, s *session.Session, job Job) (rows int64, err error) {
	name, err := s.Local().Files().Absolute(job.Dir)
	if err != nil {
		return 0, err
	}
	dfs := func(args ...string) error {
		return session.RunDFS(ctx, s.Local().Warehouse(), args, nil, io.Discard)
	}
	err = inScratch(ctx, s, job, &rows, func(made string) error {
		if err := dfs("-mkdir", "-p", path.Dir(name)); err != nil {
			return err
		}
		return dfs("-put", "-f", made, name)
	})
	return rows, err
}
