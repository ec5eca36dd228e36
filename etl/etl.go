// Package etl cleans raw logs into Parquet files, or into the text that the
// Hadoop mapper it replaces would write.
//
// The input is cut into chunks of whole lines. Each core takes a chunk, parses
// it and encodes it into a numbered file of its own, so the files' names sort in
// input order and memory depends on the number of cores, not on the input.
package etl

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"maps"
	"slices"
	"sync"
	"sync/atomic"

	"github.com/gulisql/gulisql/internal/guli/logrule"
	"github.com/gulisql/gulisql/internal/hive/cores"
	"github.com/gulisql/gulisql/internal/hive/encodings"
)

// Kind names a kind of log.
type Kind string

// The kinds of log.
const (
	Videos Kind = "videos"
	Users  Kind = "users"
	TVPlay Kind = "tvplay"
)

// Format names the form of the cleaned files.
type Format string

// The formats: part-00000.parquet and so on, or tab-separated part-m-00000 and so on.
const (
	Parquet Format = "parquet"
	Text    Format = "text"
)

// Job says what to clean and where the files go.
type Job struct {
	Kind Kind
	// Paths are files, archives, folders, globs, or "-" for Stdin.
	Paths []string
	Stdin io.Reader
	// Encoding names that of the logs, such as "gbk". Empty is UTF-8. A byte order mark overrides it.
	Encoding string
	// Delimiter separates the fields. Empty is a tab, or a comma in a .csv file.
	Delimiter string

	// Dir receives the rows; those of TVPlay go to its site=NAME folders.
	// It is made when needed, and no file in it is overwritten.
	Dir string
	// Format is Parquet when empty.
	Format Format
	// RejectsDir receives the lines that fail, always as Parquet, with the
	// columns file, line, reason and text. It defaults to Dir/_rejects.
	RejectsDir string

	// Strict makes the first line that fails an error.
	Strict bool
	// Progress, if set, is told the input bytes read so far, by one goroutine
	// at a time. The total is -1 when it is not known.
	Progress func(done, total int64)
}

// Summary accounts for every line of the input.
type Summary struct {
	Pass, Fail int64
	// Reasons counts the failed lines by reason.
	Reasons map[string]int64
	// Files were read, in this order. Skipped were found and left alone.
	Files, Skipped []string
	// Notes tell of skipped headers and empty lines, and warn of damage.
	Notes []string
	// Sites have a site=NAME folder. They are sorted.
	Sites []string
}

// Clean runs a job. It is an error if no line passes. After an error the
// folders may hold partial output, so write to a staging folder first.
func Clean(ctx context.Context, job Job) (Summary, error) {
	return clean(ctx, job, chunkSize)
}

func clean(ctx context.Context, job Job, chunkSize int) (Summary, error) {
	layout, err := job.check()
	if err != nil {
		return Summary{}, err
	}
	code, err := encodings.Named(job.Encoding)
	if err != nil {
		return Summary{}, err
	}
	inputs := &inputs{ctx: ctx, stdin: job.Stdin, encoding: code, layout: layout, delimiter: []byte(job.Delimiter), passedOver: map[string]string{}}
	defer inputs.close()
	if err := inputs.find(job.Paths); err != nil {
		return Summary{}, err
	}
	source := &chunker{in: inputs, progress: job.Progress}
	defer source.close()

	workers, files := make([]*worker, cores.Count), newPartFiles()
	for i := range workers {
		workers[i] = newWorker(job, layout, files)
	}
	if err := cmp.Or(runWorkers(ctx, source, workers, chunkSize), files.wait()); err != nil {
		return Summary{}, err
	}
	if err := inputs.checkAny(job.Paths); err != nil { // An archive may have held none.
		return Summary{}, err
	}
	summary, err := summarize(job, inputs, workers)
	if summary.Pass == 0 && err == nil {
		return summary, nothingPassed(job.Kind, summary, source.head)
	}
	return summary, err
}

func (job Job) check() (*layout, error) {
	layout, ok := layouts[job.Kind]
	badDelimiter := logrule.CheckDelimiter(job.Delimiter)
	switch {
	case !ok:
		return nil, fmt.Errorf("unknown kind of log %q: use videos, users or tvplay", job.Kind)
	case job.Format != "" && job.Format != Parquet && job.Format != Text:
		return nil, fmt.Errorf("unknown format %q: use parquet or text", job.Format)
	case badDelimiter != nil:
		return nil, badDelimiter
	case job.Dir == "":
		return nil, errors.New("no output folder given")
	case job.Stdin == nil && slices.Contains(job.Paths, stdinPath):
		return nil, errors.New("the path - needs a standard input")
	}
	return layout, nil
}

// runWorkers returns the error that comes first in the input. Chunks that are
// under way are finished after a failure, since they may hold an earlier one.
func runWorkers(ctx context.Context, source *chunker, workers []*worker, chunkSize int) error {
	var (
		running sync.WaitGroup
		failed  atomic.Bool
		mu      sync.Mutex
		first   error
		firstAt int
	)
	for _, w := range workers {
		running.Go(func() {
			c := chunk{size: chunkSize}
			for !failed.Load() && ctx.Err() == nil {
				err := source.fill(&c)
				if errors.Is(err, io.EOF) {
					return
				}
				if earlier := w.clean(&c); earlier != nil {
					err = earlier
				}
				if err != nil {
					failed.Store(true)
					mu.Lock()
					if first == nil || c.number < firstAt {
						first, firstAt = err, c.number
					}
					mu.Unlock()
				}
			}
		})
	}
	running.Wait()
	if err := ctx.Err(); err != nil {
		return err
	}
	return first
}

func summarize(job Job, inputs *inputs, workers []*worker) (s Summary, err error) {
	s = Summary{Reasons: map[string]int64{}, Skipped: inputs.skipped}
	for _, source := range inputs.sources {
		var file tally
		for _, w := range workers {
			if part := w.tallies[source.name]; part != nil {
				file.add(part)
			}
		}
		s.Files, s.Notes = append(s.Files, source.name), append(s.Notes, file.notes(source.name, job)...)
		err = cmp.Or(err, file.CheckEncoding(source.name, job.Encoding))
	}
	sites := map[string]bool{}
	for _, w := range workers {
		for i, n := range w.passed {
			s.Pass += n
			if n > 0 && w.layout.sites != nil {
				sites[w.layout.sites[i]] = true
			}
		}
		for reason, n := range w.failed {
			s.Fail += n
			s.Reasons[reason] += n
		}
	}
	s.Sites = slices.Sorted(maps.Keys(sites))
	return s, err
}
