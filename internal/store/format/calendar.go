package format

import (
	"time"

	"github.com/gulisql/gulisql/internal/hive/value"
	"github.com/gulisql/gulisql/internal/hive/vector"
)

// firstGregorianDay is 1582-10-15. Java's older classes count the days before it by the Julian calendar.
const firstGregorianDay = -141427

// FromJulian turns a day number of those classes into ours for the same year, month and day.
func FromJulian(days int64) int64 {
	const march1OfYear0, daysInFourYears = -719470, 1461
	if days >= firstGregorianDay {
		return days
	}
	since := days - march1OfYear0
	cycles := since / daysInFourYears
	if since%daysInFourYears < 0 {
		cycles--
	}
	since -= cycles * daysInFourYears
	years := min(since/365, 3)
	return vector.DaysOf(time.Date(int(4*cycles+years), time.March, 1+int(since-365*years), 0, 0, 0, 0, time.UTC))
}

// TimeFromJulian does the same for a timestamp.
func TimeFromJulian(s value.Span) value.Span {
	const secondsADay = 86400
	if s.Seconds < firstGregorianDay*secondsADay {
		days := vector.DaysOf(vector.TimeOf(s))
		s.Seconds += (FromJulian(days) - days) * secondsADay
	}
	return s
}
