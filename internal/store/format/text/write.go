package text

import (
	"context"
	"fmt"
	"path/filepath"
	"slices"
	"strconv"

	"github.com/gulisql/gulisql/internal/hive/value"
	"github.com/gulisql/gulisql/internal/hive/vector"
	"github.com/gulisql/gulisql/internal/store/format"
	"github.com/gulisql/gulisql/internal/store/partfiles"
)

func write(ctx context.Context, job format.Job) (files []format.Written, rows int64, err error) {
	serde, err := New(job.Layout)
	if err != nil {
		return nil, 0, err
	} else if err := serde.checkWritable(); err != nil {
		return nil, 0, err
	}
	set := partfiles.New(job.Dir, nil)
	if !job.Split {
		if err := set.Write("0", nil); err != nil {
			return nil, 0, err
		}
	}
	var lines []byte
	rows, err = job.EachBatch(ctx, func(file int, batch *vector.Batch) (err error) {
		if lines, err = serde.appendLines(lines[:0], batch); err != nil {
			return err
		}
		return set.Write(strconv.Itoa(file), lines)
	})
	if err != nil {
		return nil, 0, err
	}
	for number := range set.Names() {
		files = append(files, format.Written{Number: number, Path: filepath.Join(job.Dir, strconv.Itoa(number))})
	}
	return files, rows, set.Flush()
}

// checkWritable refuses a SerDe that only reads, and a table that could not read its own rows.
func (s *SerDe) checkWritable() error {
	if _, ok := s.codec.(*regexLines); ok {
		return errReadOnly
	}
	return s.checkLineEnd()
}

// appendLines appends each row and its line end, in the table's encoding.
func (s *SerDe) appendLines(out []byte, batch *vector.Batch) (_ []byte, err error) {
	if _, delimited := s.codec.(*lazy); !delimited || s.charset.encoding != nil {
		if i := slices.IndexFunc(batch.Columns, (*vector.Vector).HasStrayBytes); i >= 0 {
			return nil, fmt.Errorf("column %s holds %w, which the format of the target cannot store", s.columns[i].Name, value.ErrStrayBytes)
		}
	}
	for row := range batch.Rows {
		start := len(out)
		if out, err = s.codec.appendRow(out, batch.Columns, row); err != nil {
			return nil, err
		} else if len(out)-start > maxLine {
			return nil, fmt.Errorf("a row is %w; store the table as Parquet", errLongLine)
		}
		out = append(s.charset.encodeTail(out, start), s.lineEnd)
	}
	return out, nil
}
