package javaregex

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"unicode"
)

// set is a set of characters: sorted ranges that do not touch. Every class, flag and literal becomes one,
// so neither engine's own idea of \w or of case comes into play.
type set []span

type span struct{ low, high rune }

var everything = set{{0, unicode.MaxRune}}

// ranges reads pairs of bounds: "azAZ".
func ranges(bounds string) set {
	var s set
	for pair := range slices.Chunk([]rune(bounds), 2) {
		s = append(s, span{pair[0], pair[1]})
	}
	return union(s)
}

func tables(tables ...*unicode.RangeTable) set {
	var s set
	add := func(low, high, stride rune) {
		if stride == 1 {
			s = append(s, span{low, high})
			return
		}
		for c := low; c <= high; c += stride {
			s = append(s, span{c, c})
		}
	}
	for _, table := range tables {
		for _, r := range table.R16 {
			add(rune(r.Lo), rune(r.Hi), rune(r.Stride))
		}
		for _, r := range table.R32 {
			add(rune(r.Lo), rune(r.Hi), rune(r.Stride))
		}
	}
	return union(s)
}

// union also takes ranges in any order.
func union(sets ...set) set {
	all := slices.Concat(sets...)
	slices.SortFunc(all, func(a, b span) int { return cmp.Compare(a.low, b.low) })
	merged := all[:0]
	for _, r := range all {
		if last := len(merged) - 1; last >= 0 && r.low <= merged[last].high+1 {
			merged[last].high = max(merged[last].high, r.high)
		} else {
			merged = append(merged, r)
		}
	}
	return merged
}

func (s set) not() set {
	var others set
	next := rune(0)
	for _, r := range s {
		if r.low > next {
			others = append(others, span{next, r.low - 1})
		}
		next = r.high + 1
	}
	if next <= unicode.MaxRune {
		others = append(others, span{next, unicode.MaxRune})
	}
	return others
}

func (s set) and(other set) set { return union(s.not(), other.not()).not() }

// folded adds the other case of each letter: of ASCII letters only, or of all.
func (s set) folded(beyondASCII bool) set {
	var more set
	for _, r := range s {
		for c := max(r.low, 'A'); c <= min(r.high, 'z'); c++ {
			if isLetter(c) {
				more = append(more, span{c ^ 0x20, c ^ 0x20})
			}
		}
		lastCased := rune(unicode.CaseRanges[len(unicode.CaseRanges)-1].Hi)
		for c := r.low; beyondASCII && c <= min(r.high, lastCased); c++ {
			for other := unicode.SimpleFold(c); other != c; other = unicode.SimpleFold(other) {
				more = append(more, span{other, other})
			}
		}
	}
	return union(s, more)
}

// String spells the set in a way that RE2 and regexp2 both read.
func (s set) String() string {
	switch {
	case len(s) == 0:
		return `[^\x{0}-\x{10FFFF}]`
	case len(s) == 1 && s[0].low == s[0].high:
		return spell(s[0].low)
	}
	var out strings.Builder
	for _, r := range s {
		out.WriteString(spell(r.low))
		if r.high > r.low {
			out.WriteString("-" + spell(r.high))
		}
	}
	return "[" + out.String() + "]"
}

func spell(c rune) string {
	if isLetter(c) || isDigit(c) {
		return string(c)
	}
	return fmt.Sprintf(`\x{%X}`, c)
}

func isLetter(c rune) bool { return c|0x20 >= 'a' && c|0x20 <= 'z' }

func isDigit(c rune) bool { return c >= '0' && c <= '9' }
