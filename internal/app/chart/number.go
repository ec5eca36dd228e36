package chart

import (
	"math"
	"strconv"
	"strings"
)

// sum keeps what each addition rounds away, so that a million times 0.1 is 100000.
type sum struct{ total, lost float64 }

func (s *sum) add(v float64) {
	total := s.total + v
	if math.Abs(s.total) >= math.Abs(v) {
		s.lost += s.total - total + v
	} else {
		s.lost += v - total + s.total
	}
	s.total = total
}

func (s *sum) value() float64 { return s.total + s.lost }

// sumText has all the digits of a sum that can be trusted.
func sumText(v float64) string {
	if v == math.Trunc(v) && math.Abs(v) < 1<<53 {
		return plain(v)
	}
	return plain(rounded(v, 15))
}

// withoutExponent turns Hive's 1.5E7 into 15000000.
func withoutExponent(text string) string {
	if !strings.Contains(text, "E") {
		return text
	}
	v, _ := strconv.ParseFloat(text, 64)
	return plain(v)
}

func plain(v float64) string {
	if v == 0 {
		return "0"
	} else if size := math.Abs(v); size >= 1e16 || size < 1e-5 {
		return strconv.FormatFloat(v, 'g', -1, 64)
	}
	return strconv.FormatFloat(v, 'f', -1, 64)
}

func rounded(v float64, digits int) float64 {
	v, _ = strconv.ParseFloat(strconv.FormatFloat(v, 'g', digits, 64), 64)
	return v
}

// short writes a number with few digits: 1.25M.
func short(v float64) string {
	if v = rounded(v, 15); math.Abs(v) < 1e4 {
		return plain(rounded(v, 4))
	}
	return withSuffix(rounded(v, 3))
}

func withSuffix(v float64) string {
	size := math.Abs(v)
	if size < 1e3 || size >= 1e15 {
		return plain(v)
	}
	thousands := min(int(math.Log10(size)+1e-12)/3, 4)
	return plain(rounded(v/math.Pow10(3*thousands), 15)) + "KMBT"[thousands-1:thousands]
}

func percent(share float64) string {
	if share < .0005 {
		return "<0.1%"
	}
	return strconv.FormatFloat(100*share, 'f', 1, 64) + "%"
}
