package text

import (
	"bufio"
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io"
	"strings"
)

const recordDelimiterKey = "textinputformat.record.delimiter"

// A lineSource gives the text of one row after another, and then io.EOF.
type lineSource interface{ next() (string, error) }

// records cuts a stream at a table's own record delimiter. LF and CR are then part of the text.
type records struct{ *bufio.Scanner }

func newRecords(source io.Reader, delimiter string) records {
	scanner, searched := bufio.NewScanner(source), 0
	scanner.Buffer(nil, maxLine+len(delimiter))
	scanner.Split(func(data []byte, atEOF bool) (used int, record []byte, err error) {
		if i := bytes.Index(data[searched:], []byte(delimiter)); i >= 0 {
			record, searched = data[:searched+i], 0
			return len(record) + len(delimiter), record, nil
		} else if atEOF && len(data) > 0 {
			searched = 0
			return len(data), data, nil
		}
		searched = max(0, len(data)-len(delimiter)+1)
		return 0, nil, nil
	})
	return records{scanner}
}

func (r records) next() (string, error) {
	if r.Scan() && r.Err() == nil {
		return r.Text(), nil
	} else if errors.Is(r.Err(), bufio.ErrTooLong) {
		return "", errLongLine
	}
	return "", cmp.Or(r.Err(), io.EOF)
}

// checkLineEnd refuses to write rows that would read back as one. Hive writes with line.delim, and never reads with it.
func (s *SerDe) checkLineEnd() error {
	written := string([]byte{s.lineEnd})
	switch {
	case s.recordDelimiter == written, s.recordDelimiter == "" && strings.Contains("\r\n", written):
		return nil
	case s.recordDelimiter == "":
		return fmt.Errorf("line.delim ends each written row with %q, where the table does not cut them; set %s to the same", written, recordDelimiterKey)
	}
	return fmt.Errorf("%s cuts rows at %q, but INSERT ends them with %q; set line.delim to the same byte, or insert into another table",
		recordDelimiterKey, s.recordDelimiter, written)
}
