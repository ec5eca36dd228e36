package etl

import (
	"bytes"
	"encoding/binary"
	"math/bits"
	"strings"
	"unicode/utf8"

	"github.com/gulisql/gulisql/internal/guli/logrule"
)

// A layout describes one kind of log.
type layout struct {
	columns []column
	// sites name the folders that the rows are divided into, if any.
	sites []string
	// split finds the text of each column, or says why the line fails.
	split func(line []byte, r *row) (reason string)
	// tidy rewrites, in place, the text of a row that has passed.
	tidy func(r *row)
	// form tells a user what a line should hold.
	form string
}

type column struct {
	name      string
	typ       columnType
	separator byte // between a list's items in the line
	ids       bool // its items are those of videos, which a spreadsheet may have damaged
}

type columnType int

const (
	stringType columnType = iota
	int32Type
	int64Type
	doubleType
	listType // of strings
)

// A row is a parsed line. Its text points into the line.
type row struct {
	values [10]value
	site   int
}

type value struct {
	text    []byte
	integer int64
	real    float64
}

// Positions in a video's row.
const (
	categoryAt = 3
	relatedAt  = 9
)

var layouts = map[Kind]*layout{
	Videos: {
		columns: []column{
			{name: "videoid", typ: stringType},
			{name: "uploader", typ: stringType},
			{name: "age", typ: int32Type},
			{name: "category", typ: listType, separator: '&'},
			{name: "length", typ: int32Type},
			{name: "views", typ: int64Type},
			{name: "rate", typ: doubleType},
			{name: "ratings", typ: int64Type},
			{name: "comments", typ: int64Type},
			{name: "relatedid", typ: listType, separator: '\t', ids: true},
		},
		split: splitVideo,
		tidy:  tidyVideo,
		form:  "id, uploader, age, category, length, views, rate, ratings, comments and related ids, separated by tabs",
	},
	Users: {
		columns: []column{
			{name: "uploader", typ: stringType},
			{name: "videos", typ: int32Type},
			{name: "friends", typ: int32Type},
		},
		split: splitUser,
		form:  "uploader, videos and friends, separated by tabs",
	},
	TVPlay: {
		columns: []column{
			{name: "name", typ: stringType},
			{name: "views", typ: int64Type},
			{name: "favorites", typ: int64Type},
			{name: "comments", typ: int64Type},
			{name: "dislikes", typ: int64Type},
			{name: "likes", typ: int64Type},
		},
		sites: logrule.Sites,
		split: splitTVPlay,
		form:  "name, site (1 to 5), views, favourites, comments, dislikes and likes, separated by tabs or spaces",
	},
}

// parse fills r, or says why the line fails. It leaves the line as it is.
func (l *layout) parse(line []byte, r *row) (reason string) {
	if reason := l.split(line, r); reason != "" {
		return reason
	}
	for i := range l.columns {
		v := &r.values[i]
		if t := l.columns[i].typ; t == stringType || t == listType {
			continue
		} else if n, ok := shortDigits(v.text); ok {
			v.integer, v.real = n, float64(n)
			continue
		}
		if problem := l.columns[i].typ.convert(v); problem != "" {
			return l.columns[i].name + problem
		}
	}
	return ""
}

// hasPadding reports whether a parsed row has spaces around a name or an id.
func (l *layout) hasPadding(r *row) bool {
	if l.tidy == nil {
		return isPadded(r.values[0].text)
	}
	related := r.values[relatedAt].text
	return isPadded(r.values[0].text) || isPadded(r.values[1].text) || isPadded(bytes.TrimLeft(related, "\t")) || bytes.IndexByte(related, ' ') >= 0
}

// splitTabs fills values from the start of a line and returns the rest. Like
// Java's String.split, it ignores trailing empty fields.
func splitTabs(line []byte, values []value) (rest []byte, enough bool) {
	line = bytes.TrimRight(line, "\t")
	start, found := 0, 0
	// The fields are too short to repay a call of IndexByte, so this marks the tabs among eight bytes at once.
	for at := 0; at < len(line) && found < len(values); at += 8 {
		const tabs, low = 0x0909090909090909, 0x7f7f7f7f7f7f7f7f
		word := wordAt(line, at) ^ tabs
		for marks := ^(word&low + low | word | low); marks != 0 && found < len(values); marks &= marks - 1 {
			end := at + bits.TrailingZeros64(marks)/8
			values[found].text, start, found = line[start:end], end+1, found+1
		}
	}
	if found < len(values) && start < len(line) {
		values[found].text, start, found = line[start:], len(line), found+1
	}
	return line[start:], found == len(values)
}

// wordAt has zeros for the bytes past the end.
func wordAt(text []byte, at int) (word uint64) {
	if at+8 <= len(text) {
		return binary.LittleEndian.Uint64(text[at : at+8])
	}
	for i, b := range text[at:] {
		word |= uint64(b) << (8 * i)
	}
	return word
}

func splitVideo(line []byte, r *row) string {
	related, enough := splitTabs(line, r.values[:relatedAt])
	if !enough {
		return logrule.TooFewFields
	}
	r.values[relatedAt].text = related
	return ""
}

// wideSpaces come from web pages and Chinese keyboards.
var wideSpaces = [][]byte{[]byte("\u00a0"), []byte("\u3000")}

func tidyVideo(r *row) {
	category := r.values[categoryAt].text
	kept, wide := category[:0], false
	for _, b := range category {
		if wide = wide || b >= utf8.RuneSelf; b != ' ' {
			kept = append(kept, b)
		}
	}
	for _, space := range wideSpaces {
		if wide && bytes.Contains(kept, space) {
			kept = bytes.ReplaceAll(kept, space, nil)
		}
	}
	r.values[categoryAt].text = kept
	// The mapper joins related ids with &, so to its readers an & ends an id too.
	replaceByte(r.values[relatedAt].text, '&', '\t')
}

func replaceByte(s []byte, from, to byte) {
	for i := bytes.IndexByte(s, from); i >= 0; i = bytes.IndexByte(s, from) {
		s[i], s = to, s[i+1:]
	}
}

func splitUser(line []byte, r *row) string {
	switch rest, enough := splitTabs(line, r.values[:3]); {
	case !enough:
		return logrule.TooFewFields
	case len(rest) > 0:
		return logrule.TooManyFields
	}
	return ""
}

// splitTVPlay reads the six numbers from the right, since a name may hold
// spaces and digits. A tab is never part of a name, so where there is one the
// name ends there, and a missing number cannot be made up from the name's digits.
func splitTVPlay(line []byte, r *row) string {
	line = trimBlanksRight(line)
	name, rest, tabbed := cut(line, '\t')
	if !tabbed {
		rest = line
	}
	var site []byte
	for i := 5; i > 0; i-- {
		rest, r.values[i].text = cutLastWord(rest)
	}
	rest, site = cutLastWord(rest)
	if !tabbed {
		name, rest = rest, nil
	}
	name = trimSpaces(name)
	switch {
	case len(site) == 0 || !tabbed && len(name) == 0:
		return logrule.TooFewFields
	case len(rest) > 0:
		return logrule.TooManyFields
	case len(name) == 0:
		return logrule.EmptyName
	}
	written := value{text: site}
	if int32Type.convert(&written) != "" {
		written.integer = int64(logrule.SiteNames[strings.ToLower(string(site))])
	}
	number := written.integer
	if number < 1 || number > int64(len(logrule.Sites)) {
		return logrule.UnknownSite
	}
	r.values[0].text, r.site = name, int(number-1)
	return ""
}

// cutLastWord takes the last word off s, which must not end in a blank.
func cutLastWord(s []byte) (rest, word []byte) {
	i := len(s)
	for i > 0 && !isBlank(s[i-1]) {
		i--
	}
	return trimBlanksRight(s[:i]), s[i:]
}

func trimBlanksRight(s []byte) []byte {
	for len(s) > 0 && isBlank(s[len(s)-1]) {
		s = s[:len(s)-1]
	}
	return s
}

func isBlank(b byte) bool { return b == ' ' || b == '\t' }
