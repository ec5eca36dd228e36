package etl

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strconv"
	"unicode/utf8"
)

var rejectColumns = []column{
	{name: "file", typ: stringType, storage: dictionary},
	{name: "line", typ: int64Type},
	{name: "reason", typ: stringType, storage: dictionary},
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
	layout  *layout
	strict  bool
	sinks   []sink // one for each site
	rejects sink
	row     row

	passed []int64 // for each site
	failed map[string]int64
}

func newWorker(job Job, l *layout) *worker {
	dirs := []string{job.Dir}
	if l.sites != nil {
		dirs = nil
		for _, site := range l.sites {
			dirs = append(dirs, filepath.Join(job.Dir, "site="+site))
		}
	}
	w := &worker{
		layout:  l,
		strict:  job.Strict,
		rejects: newParquetSink(cmp.Or(job.RejectsDir, filepath.Join(job.Dir, "_rejects")), rejectColumns),
		passed:  make([]int64, len(dirs)),
		failed:  map[string]int64{},
	}
	for _, dir := range dirs {
		if job.Format == Text {
			w.sinks = append(w.sinks, &textSink{dir: dir, columns: l.columns})
		} else {
			w.sinks = append(w.sinks, newParquetSink(dir, l.columns))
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

func (w *worker) cleanPiece(chunk int, p piece) error {
	allUTF8 := utf8.Valid(p.data)
	file := asUTF8([]byte(p.file))
	number := p.firstLine
	for line := range lines(p.data) {
		if len(line) > maxLine {
			return lineTooLong(p.file, number)
		}
		reason := notUTF8
		if allUTF8 || utf8.Valid(line) {
			reason = w.layout.parse(line, &w.row)
		}
		var err error
		switch {
		case reason == "":
			err = w.keep(chunk)
		case w.strict:
			err = fmt.Errorf("%q, line %d: %s: %s", p.file, number, reason, excerpt(line))
		default:
			err = w.reject(chunk, file, number, reason, line)
		}
		if err != nil {
			return err
		}
		number++
	}
	return nil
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

// createPart makes a chunk's file, and never overwrites one.
func createPart(dir, nameFormat string, chunk int) (*os.File, error) {
	if chunk > 99999 {
		return nil, errors.New("the input is over the limit of 100,000 output files (780 GiB): clean it in several runs")
	}
	if err := os.MkdirAll(dir, 0o777); err != nil {
		return nil, err
	}
	return os.OpenFile(filepath.Join(dir, fmt.Sprintf(nameFormat, chunk)), os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
}
