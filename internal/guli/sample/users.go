package sample

import (
	"strconv"
	"strings"
)

var (
	nameStarts = strings.Fields("amber Blue cosmic dizzy Echo fuzzy Giga happy iron Jolly kilo lunar Mega neon odd Pixel quiet retro Salty tiny urban Velvet wild Zen")
	nameEnds   = strings.Fields("ant Bean cat Duck elk Films goat Hat ink Jam kite Lamp moth Nut owl Pie quill Radio sock TV vole Wave yak")
)

// appendUserName ends each name with the user's number, which makes it unique.
func appendUserName(line []byte, seed uint64, i int) []byte {
	bits := hash(seed, nameStream, i)
	line = append(line, nameStarts[bits%uint64(len(nameStarts))]...)
	line = append(line, nameEnds[bits>>32%uint64(len(nameEnds))]...)
	return strconv.AppendInt(line, int64(i), 10)
}

func userLines(o Options) lineFunc {
	r := newRand(o.Seed, userStream)
	return func(line []byte, i int) []byte {
		line = appendUserName(line, o.Seed, i)
		// A user's count covers the whole site, not only the crawl. It is high for
		// the low numbers, who upload the most in the crawl too.
		line = appendNumber(line, '\t', skewed(r, 0, 7)+r.Int64N(20000/int64(i+5)+1))
		if dirty(i, 1000) {
			return line
		}
		return appendNumber(line, '\t', skewed(r, 0, 12)-1)
	}
}
