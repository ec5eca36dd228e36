package javaregex

import (
	"fmt"
	"strings"
)

const (
	end      = -1
	maxDepth = 500
)

// scanner walks over a pattern. After its first error it stands at the end, so every loop stops.
type scanner struct {
	pattern []rune
	// origins has the place in the written pattern of each character.
	origins []int
	at      int
	depth   int
	err     error
}

// newScanner turns each \Q…\E into single escapes.
func newScanner(pattern string) scanner {
	var s scanner
	written, quoting := []rune(pattern), false
	for i := 0; i < len(written); i++ {
		piece := written[i : i+1]
		if written[i] == '\\' {
			piece = written[i:min(i+2, len(written))]
		}
		switch {
		case !quoting && string(piece) == `\Q`, quoting && string(piece) == `\E`:
			quoting, piece = !quoting, nil
			i++
		case quoting:
			piece = []rune(fmt.Sprintf(`\x{%X}`, written[i]))
		default:
			i += len(piece) - 1
		}
		for _, c := range piece {
			s.pattern, s.origins = append(s.pattern, c), append(s.origins, i)
		}
	}
	return s
}

func (s *scanner) fail(problem string) {
	if s.err == nil {
		s.err = fmt.Errorf("%s, at character %d", problem, s.origins[max(0, s.at-1)]+1)
	}
	s.at = len(s.pattern)
}

func (s *scanner) nest() (leave func()) {
	if s.depth++; s.depth > maxDepth {
		s.fail(fmt.Sprintf("brackets nest deeper than the limit of %d", maxDepth))
	}
	return func() { s.depth-- }
}

func (s *scanner) done() bool { return s.err != nil || s.at >= len(s.pattern) }

func (s *scanner) peek() rune {
	if s.done() {
		return end
	}
	return s.pattern[s.at]
}

func (s *scanner) next() rune {
	if s.done() {
		s.fail("the pattern ends too early")
		return 0
	}
	s.at++
	return s.pattern[s.at-1]
}

// sees reports whether an ASCII text comes next.
func (s *scanner) sees(text string) bool {
	for i := range len(text) {
		if s.at+i >= len(s.pattern) || s.pattern[s.at+i] != rune(text[i]) {
			return false
		}
	}
	return true
}

func (s *scanner) take(text string) bool {
	if !s.sees(text) {
		return false
	}
	s.at += len(text)
	return true
}

func (s *scanner) several(count int) string {
	var text strings.Builder
	for range count {
		text.WriteRune(s.next())
	}
	return text.String()
}

// until reads up to a closing character, and passes it.
func (s *scanner) until(closer rune) string {
	var text strings.Builder
	for c := s.next(); c != closer && s.err == nil; c = s.next() {
		text.WriteRune(c)
	}
	return text.String()
}
