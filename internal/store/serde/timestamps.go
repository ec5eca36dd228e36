package serde

import (
	"fmt"
	"regexp"
	"strconv"
	"strings"
	"time"

	"github.com/gulisql/gulisql/internal/hive/value"
)

// timestampFormats are the patterns of timestamp.formats. They keep milliseconds, as Hive's do.
type timestampFormats []func(text string) (time.Time, bool)

func newTimestampFormats(p properties) (timestampFormats, error) {
	var formats timestampFormats
	// A comma within a pattern is written with a backslash.
	for pattern := range strings.SplitSeq(strings.ReplaceAll(p["timestamp.formats"], `\,`, "\x00"), ",") {
		switch {
		case pattern == "":
		case strings.EqualFold(pattern, "millis"):
			formats = append(formats, parseMillis)
		default:
			compiled, err := compileTimePattern(strings.ReplaceAll(pattern, "\x00", ","))
			if err != nil {
				return nil, err
			}
			formats = append(formats, compiled.parse)
		}
	}
	return formats, nil
}

// parse falls back on the standard form.
func (formats timestampFormats) parse(text string) any {
	if t, ok := formats.match(text); ok {
		return t
	}
	return value.OrNull(value.ParsePlainTimestamp(text))
}

func (formats timestampFormats) match(text string) (any, bool) {
	for _, format := range formats {
		if t, ok := format(text); ok {
			return value.OrNull(t, t.Year() >= 0 && t.Year() <= 9999), true
		}
	}
	return nil, false
}

func parseMillis(text string) (time.Time, bool) {
	n, ok := value.ParseInteger(text, 64)
	return time.UnixMilli(n).UTC(), ok
}

// timePattern picks the fields out of a text, since Go's layouts cannot quote the literals between them.
type timePattern struct {
	form    *regexp.Regexp
	layouts []string // one for each group
}

var timeToken = regexp.MustCompile(`(?s)'(?:[^']|'')*'|y+|Y+|M+|d+|H+|h+|m+|s+|S+|E+|a+|Z+|.`)

const (
	twoDigits   = `\d{1,2}`
	letters     = `[a-z]+`
	fractionKey = ".999999999"
)

var timeFields = map[string]struct{ form, layout string }{
	"yyyy": {`\d{4}`, "2006"}, "YYYY": {`\d{4}`, "2006"},
	"M": {twoDigits, "1"}, "MM": {twoDigits, "1"}, "MMM": {letters, "Jan"}, "MMMM": {letters, "January"},
	"d": {twoDigits, "2"}, "dd": {twoDigits, "2"},
	"E": {letters, "Mon"}, "EEE": {letters, "Mon"}, "EEEE": {letters, "Monday"},
	"H": {twoDigits, "15"}, "HH": {twoDigits, "15"}, "h": {twoDigits, "3"}, "hh": {twoDigits, "3"}, "a": {`[ap]m`, "PM"},
	"m": {twoDigits, "4"}, "mm": {twoDigits, "4"}, "s": {twoDigits, "5"}, "ss": {twoDigits, "5"},
	"Z": {`Z|[-+]\d\d:?\d\d`, "Z0700"}, "ZZ": {`Z|[-+]\d\d:?\d\d`, "Z0700"},
}

func compileTimePattern(pattern string) (*timePattern, error) {
	p := &timePattern{}
	form := "(?i)^"
	for _, token := range timeToken.FindAllString(pattern, -1) {
		field, known := timeFields[token]
		switch c := token[0]; {
		case known:
			form, p.layouts = form+"("+field.form+")", append(p.layouts, field.layout)
		case c == 'S':
			form, p.layouts = form+`(\d{1,`+strconv.Itoa(len(token))+`})`, append(p.layouts, fractionKey)
		case c|0x20 >= 'a' && c|0x20 <= 'z':
			return nil, fmt.Errorf("timestamp.formats: %s in %q is not supported; use yyyy, M, d, E, H, h, a, m, s, S and Z", token, pattern)
		case c == '\'' && len(token) > 2:
			form += regexp.QuoteMeta(strings.ReplaceAll(token[1:len(token)-1], "''", "'"))
		case c == '\'':
			form += "'"
		default:
			form += regexp.QuoteMeta(token)
		}
	}
	var err error
	if p.form, err = regexp.Compile(form + "$"); err != nil {
		return nil, fmt.Errorf("timestamp.formats: %q: %w", pattern, err)
	}
	return p, nil
}

func (p *timePattern) parse(text string) (time.Time, bool) {
	groups := p.form.FindStringSubmatch(text)
	if groups == nil {
		return time.Time{}, false
	}
	layout, fields, millis := "2006", "1970", 0
	for i, field := range groups[1:] {
		if p.layouts[i] == fractionKey {
			millis, _ = strconv.Atoi((field + "00")[:3])
			continue
		}
		layout += "|" + p.layouts[i]
		fields += "|" + strings.ToUpper(strings.ReplaceAll(field, ":", ""))
	}
	t, err := time.Parse(layout, fields)
	return t.UTC().Add(time.Duration(millis) * time.Millisecond), err == nil
}
