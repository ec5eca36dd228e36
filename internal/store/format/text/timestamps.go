package text

import (
	"fmt"
	"strings"
	"time"

	"github.com/gulisql/gulisql/internal/hive/javatime"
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
			compiled, err := javatime.CompileStrict(strings.ReplaceAll(pattern, "\x00", ","))
			if err != nil {
				return nil, fmt.Errorf("timestamp.formats: %w", err)
			}
			formats = append(formats, compiled.Parse)
		}
	}
	return formats, nil
}

// parse falls back on the standard form.
func (formats timestampFormats) parse(text string) (time.Time, bool) {
	if t, ok := formats.match(text); ok {
		return t, hasFourDigitYear(t)
	}
	return value.ParsePlainTimestamp(text)
}

func (formats timestampFormats) match(text string) (time.Time, bool) {
	for _, format := range formats {
		if t, ok := format(text); ok {
			return t, true
		}
	}
	return time.Time{}, false
}

func hasFourDigitYear(t time.Time) bool { return t.Year() >= 0 && t.Year() <= 9999 }

func parseMillis(text string) (time.Time, bool) {
	n, ok := value.ParseInteger(text, 64)
	return time.UnixMilli(n).UTC(), ok
}
