package etl

import (
	"bytes"
	"iter"
)

// As in Hadoop, a line ends at LF, CR or CRLF, or with its file.
var (
	lf            = []byte("\n")
	cr            = []byte("\r")
	crlf          = []byte("\r\n")
	byteOrderMark = []byte("\uFEFF")
)

func countLineEnds(data []byte) int64 {
	n := bytes.Count(data, lf)
	if crs := bytes.Count(data, cr); crs > 0 {
		n += crs - bytes.Count(data, crlf)
	}
	return int64(n)
}

// lines yields the lines of data without their ends.
func lines(data []byte) iter.Seq[[]byte] {
	return func(yield func([]byte) bool) {
		hasCR := bytes.IndexByte(data, '\r') >= 0
		for len(data) > 0 {
			var line []byte
			line, data, _ = cut(data, '\n')
			for more := true; more; {
				first := line
				if more = false; hasCR {
					first, line, _ = cut(line, '\r')
					more = len(line) > 0
				}
				if !yield(first) {
					return
				}
			}
		}
	}
}

// cut is bytes.Cut for a single byte, which is faster.
func cut(s []byte, sep byte) (before, after []byte, found bool) {
	if i := bytes.IndexByte(s, sep); i >= 0 {
		return s[:i], s[i+1:], true
	}
	return s, nil, false
}
