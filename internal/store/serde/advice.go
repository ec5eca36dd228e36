package serde

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/gulisql/gulisql/internal/hive/value"
)

const (
	sampleLines = 50
	sampleBytes = 1 << 20
)

// likelyDelimiters stand in the order in which they win a tie.
var likelyDelimiters = []string{"\t", "\x01", ",", "||", "|", ";", "::", "，", " ", ":", "#", "^", "~"}

// Advice warns of a file whose first lines do not fit the table. It is "" if they do, or cannot be read.
// The statement that it suggests has TablePlaceholder for the table's name.
func (f *Format) Advice(path string) string {
	sample := f.sample(path)
	if len(sample) == 0 {
		return ""
	}
	advice := f.encodingAdvice(sample)
	if !strings.Contains(sample[0], "\x00") {
		advice = strings.TrimSpace(advice + " " + f.layoutAdvice(sample))
	}
	if advice == "" {
		return ""
	}
	return value.Printable(filepath.Base(path)) + ": " + advice
}

// TablePlaceholder stands for the table's name in Advice.
const TablePlaceholder = "<table>"

func alter(key, literal string) string {
	return fmt.Sprintf("ALTER TABLE %s SET SERDEPROPERTIES ('%s'='%s');", TablePlaceholder, key, literal)
}

// sample is the first lines that are not blank, after the header.
func (f *Format) sample(path string) []string {
	r, err := f.Open(path, []bool{})
	if err != nil {
		return nil
	}
	defer func() { _ = r.Close() }()
	var sample []string
	for size := 0; len(sample) < sampleLines && size < sampleBytes; {
		line, err := r.nextLine()
		if err != nil {
			break
		}
		if size += len(line) + 1; line != "" {
			sample = append(sample, line)
		}
	}
	return sample
}

func (f *Format) encodingAdvice(sample []string) string {
	if strings.HasPrefix(sample[0], "\xff\xfe") || strings.HasPrefix(sample[0], "\xfe\xff") {
		return "The file is UTF-16, which a table cannot read. Save it as UTF-8."
	}
	l, delimited := f.codec.(*lazy)
	if delimited && l.wideField == "" && (l.Delimiters[0] >= utf8.RuneSelf || len(l.Delimiters) > 24) ||
		!slices.ContainsFunc(sample, func(line string) bool { return !utf8.ValidString(line) }) {
		return ""
	}
	const problem = "The file is not UTF-8, so some characters will show as \ufffd. "
	if !delimited {
		return problem + "Save it as UTF-8."
	}
	return problem + "Name its encoding, for example: " + alter("serialization.encoding", "GBK")
}

func (f *Format) layoutAdvice(sample []string) string {
	switch c := f.codec.(type) {
	case *lazy:
		own := c.wideField
		if own == "" {
			own = string(c.Delimiters[:1])
		}
		return f.delimiterAdvice(sample, own)
	case *openCSV:
		return f.delimiterAdvice(sample, string(c.separator))
	}
	return ""
}

func (f *Format) delimiterAdvice(sample []string, own string) string {
	if len(f.columns) < 2 {
		return ""
	}
	likely := likelyDelimiter(sample, len(f.columns))
	// A table cuts at the first character of a longer delimiter, which leaves empty fields between.
	halved := len(own) == 1 && likely == own+own && fieldCount(sample, own) > len(f.columns)
	if likely == "" || likely == own || fieldCount(sample, own) > 1 && !halved {
		return ""
	}
	mend := alter("field.delim", spell(likely))
	_, isCSV := f.codec.(*openCSV)
	switch {
	case isCSV && utf8.RuneCountInString(likely) == 1:
		mend = alter("separatorChar", spell(likely))
	case len(likely) > 1:
		mend = fmt.Sprintf("ALTER TABLE %s SET SERDE '%s' WITH SERDEPROPERTIES ('field.delim'='%s');", TablePlaceholder, multiClass, spell(likely))
	}
	return fmt.Sprintf("The table splits fields at '%s', but the file seems to use '%s', so columns will be NULL. To mend it: %s",
		spell(own), spell(likely), mend)
}

// likelyDelimiter is the first that gives as many fields as there are columns, or else the nearest to that.
func likelyDelimiter(sample []string, columns int) string {
	best, bestMiss := "", 0
	for _, delimiter := range likelyDelimiters {
		fields := fieldCount(sample, delimiter)
		// Spaces and the like are common within values, so they must fit exactly.
		if fields < 2 || fields != columns && strings.Contains(" :#^~，", delimiter) {
			continue
		}
		if miss := max(fields-columns, columns-fields); best == "" || miss < bestMiss {
			best, bestMiss = delimiter, miss
		}
	}
	return best
}

// fieldCount is the median number of fields in a line.
func fieldCount(sample []string, delimiter string) int {
	counts := make([]int, len(sample))
	for i, line := range sample {
		counts[i] = strings.Count(line, delimiter) + 1
	}
	slices.Sort(counts)
	return counts[len(counts)/2]
}

// spell writes a delimiter for a string literal. Hive's command line would end the statement at a bare semicolon.
func spell(delimiter string) string {
	if len(delimiter) > 1 {
		return value.Printable(delimiter)
	}
	switch c := delimiter[0]; {
	case c == '\t':
		return `\t`
	case c >= utf8.RuneSelf:
		return fmt.Sprint(int8(c))
	case c < ' ' || strings.IndexByte(";'\\\x7f", c) >= 0:
		return fmt.Sprintf(`\%03o`, c)
	}
	return delimiter
}
