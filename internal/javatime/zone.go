package javatime

import (
	"cmp"
	"regexp"
	"time"
	_ "time/tzdata" // Windows has no database of zones
)

// shortZones are the three-letter names that Java keeps for compatibility.
var shortZones = map[string]string{
	"ACT": "Australia/Darwin", "AET": "Australia/Sydney", "AGT": "America/Argentina/Buenos_Aires", "ART": "Africa/Cairo",
	"AST": "America/Anchorage", "BET": "America/Sao_Paulo", "BST": "Asia/Dhaka", "CAT": "Africa/Harare", "CNT": "America/St_Johns",
	"CST": "America/Chicago", "CTT": "Asia/Shanghai", "EAT": "Africa/Addis_Ababa", "ECT": "Europe/Paris",
	"IET": "America/Indiana/Indianapolis", "IST": "Asia/Kolkata", "JST": "Asia/Tokyo", "MIT": "Pacific/Apia", "NET": "Asia/Yerevan",
	"NST": "Pacific/Auckland", "PLT": "Asia/Karachi", "PNT": "America/Phoenix", "PRT": "America/Puerto_Rico",
	"PST": "America/Los_Angeles", "SST": "Pacific/Guadalcanal", "VST": "Asia/Ho_Chi_Minh", "Local": "UTC",
}

var customZone = regexp.MustCompile(`^GMT([-+])([01]?\d|2[0-3])(?::?([0-5]\d))?$`)

// Zone follows Java's TimeZone.getTimeZone, which takes a name that it does not know for UTC.
func Zone(name string) *time.Location {
	if match := customZone.FindStringSubmatch(name); match != nil {
		return time.FixedZone(name, offsetOf(match[1], match[2], match[3]))
	}
	if zone, err := time.LoadLocation(cmp.Or(shortZones[name], name)); err == nil {
		return zone
	}
	return time.UTC
}
