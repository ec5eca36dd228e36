package sample

import (
	"context"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strconv"
)

// categories have about the shares, in thousandths, that they have in real crawls.
var categories = []struct {
	name  string
	share int
}{
	{"Music", 235}, {"Entertainment", 195}, {"Comedy", 130}, {"Film & Animation", 105},
	{"People & Blogs", 90}, {"News & Politics", 70}, {"Sports", 65}, {"Gadgets & Games", 30},
	{"Pets & Animals", 22}, {"Autos & Vehicles", 18}, {"Howto & DIY", 16}, {"Travel & Places", 13},
	{unavailable, 11},
}

// unavailable is the category, spaces and all, of a video whose page said none.
const unavailable = " UNA "

// writeCrawl writes a file for each depth of the crawl, and the crawler's log.txt.
func writeCrawl(ctx context.Context, dir string, o Options) error {
	lines := videoLines(o)
	report := "invented crawl\n\ndepth\tvideos\n"
	from := 0
	for depth, to := range []int{o.Videos / 100, o.Videos / 10, o.Videos} {
		if err := writeLines(ctx, filepath.Join(dir, fmt.Sprintf("%d.txt", depth)), from, to, lines); err != nil {
			return err
		}
		report += fmt.Sprintf("%d\t%d\n", depth, to-from)
		from = to
	}
	report += fmt.Sprintf("total\t%d\n", o.Videos)
	return os.WriteFile(filepath.Join(dir, "log.txt"), []byte(report), 0o666)
}

func videoLines(o Options) lineFunc {
	r := newRand(o.Seed, videoStream)
	return func(line []byte, i int) []byte {
		line = appendVideoID(line, o.Seed, i)
		if dirty(i, 150) {
			return line // a video that was gone when the crawler came
		}
		line = appendUserName(append(line, '\t'), o.Seed, favourLow(r, o.Users))
		category := pickCategory(r)
		if category == unavailable {
			line = append(line, "\t 0 "...)
		} else {
			line = appendNumber(line, '\t', 760-int64(favourLow(r, 700)))
		}
		line = append(append(line, '\t'), category...)
		if dirty(i-50, 2000) {
			line = append(line, "\tunknown"...)
		} else {
			line = appendNumber(line, '\t', skewed(r, 3, 12))
		}
		return appendRelated(appendPopularity(line, r), r, o, i)
	}
}

// appendPopularity appends views, rate, ratings and comments.
func appendPopularity(line []byte, r *rand.Rand) []byte {
	views := skewed(r, 1, 26)
	ratings := views / (100 + r.Int64N(900))
	rate, comments := 0.0, r.Int64N(ratings+2)
	if ratings > 0 {
		rate = float64(500-favourLow(r, 400)) / 100
	}
	if r.IntN(500) == 0 {
		comments = -1
	}
	line = append(appendNumber(line, '\t', views), '\t')
	line = strconv.AppendFloat(line, rate, 'f', -1, 64)
	return appendNumber(appendNumber(line, '\t', ratings), '\t', comments)
}

// appendRelated leaves one video in eight with none. One id in ten is outside the crawl.
func appendRelated(line []byte, r *rand.Rand, o Options, self int) []byte {
	count := 20
	switch n := r.IntN(40); {
	case n < 5:
		return line
	case n == 5:
		count = 1 + r.IntN(19)
	}
	// Even steps round the crawl never meet a video twice.
	others := o.Videos - 1
	start, step := r.IntN(max(others, 1)), 1+r.IntN(max(others/20, 1))
	for n := range count {
		related := o.Videos + self*20 + n
		if n < others && r.IntN(10) > 0 {
			related = (self + 1 + (start+n*step)%others) % o.Videos
		}
		line = appendVideoID(append(line, '\t'), o.Seed, related)
	}
	return line
}

func pickCategory(r *rand.Rand) string {
	n := r.IntN(1000)
	for _, c := range categories {
		if n -= c.share; n < 0 {
			return c.name
		}
	}
	return unavailable
}

// appendVideoID spells 64 random bits in 11 characters, as real ids do.
func appendVideoID(line []byte, seed uint64, i int) []byte {
	const alphabet = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789-_"
	bits := hash(seed, idStream, i)
	for range 11 {
		line = append(line, alphabet[bits>>58])
		bits <<= 6
	}
	return line
}

func appendNumber(line []byte, separator byte, n int64) []byte {
	return strconv.AppendInt(append(line, separator), n, 10)
}
