package etl

import (
	"bytes"
	"cmp"
	"fmt"
	"path/filepath"
	"strconv"
	"unicode/utf8"

	"github.com/gulisql/gulisql/internal/guli/logrule"
)

var rejectColumns = []column{
	{name: "file", typ: stringType},
	{name: "line", typ: int64Type},
	{name: "reason", typ: stringType},
	{name: "text", typ: stringType},
}

// A sink writes the rows of one chunk after another, each to a file of its own.
type sink interface {
	// add may keep r's text until finish, but not r.
	add(chunk int, r *row) error
	// finish closes the chunk's file, if it has one.
	finish() error
}

// A worker cleans chunks on one core, and reuses its buffers for all of them.
type worker struct {
	job       Job
	layout    *layout
	delimiter []byte // nil unless one is given
	sinks     []sink // one for each site
	rejects   sink
	row       row

	passed  []int64 // for each site
	failed  map[string]int64
	tallies map[string]*tally // for each file
}

func newWorker(job Job, l *layout, files *partFiles) *worker {
	dirs := []string{job.Dir}
	if l.sites != nil {
		dirs = nil
		for _, site := range l.sites {
			dirs = append(dirs, filepath.Join(job.Dir, "site="+site))
		}
	}
	w := &worker{
		job:     job,
		layout:  l,
		rejects: newParquetSink(files, cmp.Or(job.RejectsDir, filepath.Join(job.Dir, "_rejects")), rejectColumns),
		passed:  make([]int64, len(dirs)),
		failed:  map[string]int64{},
		tallies: map[string]*tally{},
	}
	if job.Delimiter != "" {
		w.delimiter = []byte(job.Delimiter)
	}
	for _, dir := range dirs {
		if job.Format == Text {
			w.sinks = append(w.sinks, &textSink{files: files, dir: dir, columns: l.columns})
		} else {
			w.sinks = append(w.sinks, newParquetSink(files, dir, l.columns))
		}
	}
	return w
}

func (w *worker) clean(c *chunk) error {
	var err error
	for _, p := range c.pieces {
		if err = w.cleanPiece(c.number, p); err != nil {
			break
		}
	}
	for _, s := range w.sinks {
		err = cmp.Or(err, s.finish())
	}
	return cmp.Or(err, w.rejects.finish())
}

func (w *worker) cleanPiece(chunk int, p piece) (err error) {
	if w.tallies[p.file] == nil {
		w.tallies[p.file] = &tally{}
	}
	t, file, number := w.tallies[p.file], asUTF8([]byte(p.file)), p.firstLine-1
	var header int64
	if p.firstLine == 1 {
		if header, err = w.findHeader(p); err != nil {
			return err
		}
		t.Header = header
	}
	// What is true of a whole piece spares every line the test.
	allText, anyQuote, anySign := isText(p.data), bytes.Contains(p.data, quote), w.layout.tidy != nil && hasSign(p.data)
	for line := range lines(p.data) {
		if number++; len(line) > logrule.MaxLine {
			return logrule.LineTooLong(p.file, number)
		} else if number <= header {
			continue
		}
		delimiter, reason := delimiterOf(w.delimiter, p, line), logrule.NotUTF8
		if allText || isText(line) {
			reason = w.parse(line, delimiter, anyQuote)
		} else {
			t.Garbled.Add(logrule.Occurrences{Count: 1, FirstLine: number})
		}
		if reason == "" && w.layout.isTotals(w.row.values[0].text, p, number) {
			reason = logrule.Totals
		} else if reason == "" && w.layout.tidy != nil {
			if runTogether, damaged := checkRelated(w.row.values[relatedAt].text, anySign); runTogether {
				reason = logrule.RunTogether
			} else if damaged {
				t.LostIDs.Add(logrule.Occurrences{Count: 1, FirstLine: number})
			}
		}
		switch {
		case reason == "":
			t.Passed++
			err = w.keep(chunk)
		case isEmpty(line, delimiter):
			t.Empty++
		case w.job.Strict && reason == logrule.NotUTF8:
			err = fmt.Errorf("%q, line %d: %s", p.file, number, logrule.EncodingAdvice(w.job.Encoding))
		case w.job.Strict:
			err = fmt.Errorf("%q, line %d: %s: %s", p.file, number, reason, excerpt(line))
		default:
			if t.Failed++; len(t.firstFailed) < headSize {
				t.firstFailed = append(append(t.firstFailed, line[:min(len(line), headSize)]...), '\n')
			}
			err = w.reject(chunk, file, number, reason, line)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// parse tries the quick way first, where that can be right.
func (w *worker) parse(line, delimiter []byte, anyQuote bool) (reason string) {
	quick := len(delimiter) == 1 && delimiter[0] == '\t' && (!anyQuote || !bytes.Contains(line, quote))
	if !quick || w.layout.parse(line, &w.row) != "" || w.layout.hasPadding(&w.row) || w.layout.sites != nil && hasSpacedCount(line) {
		reason = w.layout.parseSaved(line, delimiter, &w.row)
	}
	if reason == "" && (isDamaged(w.row.values[0].text) || w.layout.tidy != nil && isDamaged(w.row.values[1].text)) {
		return logrule.DamagedName
	}
	return reason
}

func (w *worker) keep(chunk int) error {
	if w.layout.tidy != nil {
		w.layout.tidy(&w.row)
	}
	w.passed[w.row.site]++
	return w.sinks[w.row.site].add(chunk, &w.row)
}

func (w *worker) reject(chunk int, file []byte, number int64, reason string, line []byte) error {
	w.failed[reason]++
	v := &w.row.values
	v[0].text, v[1].integer, v[2].text, v[3].text = file, number, []byte(reason), asUTF8(line)
	return w.rejects.add(chunk, &w.row)
}

// asUTF8 quotes and escapes text that is not UTF-8: readers refuse a whole
// Parquet file for one such string.
func asUTF8(text []byte) []byte {
	if utf8.Valid(text) {
		return text
	}
	return strconv.AppendQuote(nil, string(text))
}
