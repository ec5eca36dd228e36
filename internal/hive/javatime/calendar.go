package javatime

import "time"

// Java's calendar is Julian before this day.
var firstGregorianDay = time.Date(1582, time.October, 15, 0, 0, 0, 0, time.UTC)

// date is the start of a day of Java's calendar. A month or day out of range rolls over.
func date(year, month, day int) time.Time {
	if t := time.Date(year, time.Month(month), day, 0, 0, 0, 0, time.UTC); !t.Before(firstGregorianDay) {
		return t
	}
	first := time.Date(year, time.Month(month), 1, 0, 0, 0, 0, time.UTC)
	// The Julian calendar falls a day behind in each February of a century that only it takes for a leap year.
	sinceMarch := first.AddDate(0, -2, 0).Year()
	centuries := sinceMarch / 100
	if sinceMarch%100 < 0 {
		centuries--
	}
	return first.AddDate(0, 0, day-1+centuries-centuries>>2-2)
}

// calendarTime is a time with the date that Java's calendar gives it.
type calendarTime struct {
	time.Time
	year, day int
	month     time.Month
}

func onCalendar(t time.Time) calendarTime {
	year, month, day := t.Date()
	if t.Before(firstGregorianDay) {
		daysSince := func(start time.Time) int { return int((t.Unix() - start.Unix()) / 86400) }
		const daysInFourYears, early = 1461, 300_000_000 // before any time that Java can hold
		year = daysSince(date(-early, 1, 1))*4/daysInFourYears - early
		for month = time.December; month > time.January && t.Before(date(year, int(month), 1)); {
			month--
		}
		day = daysSince(date(year, int(month), 1)) + 1
	}
	return calendarTime{t, year, day, month}
}

func (t *calendarTime) Year() int         { return t.year }
func (t *calendarTime) Month() time.Month { return t.month }
func (t *calendarTime) Day() int          { return t.day }
func (t *calendarTime) YearDay() int      { return int((t.Unix()-date(t.year, 1, 1).Unix())/86400) + 1 }
