package beeline

import (
	"strings"

	"github.com/gulisql/gulisql/internal/compile/syntax"
)

// script hands out statements, and Beeline's own ! commands, which end with their line.
type script struct {
	name, text string
	offset     int            // of what has not been handed out
	line       int            // how many line ends lie before offset
	pieces     []syntax.Piece // of the text from splitAt on
	splitAt    int
}

// next returns a statement or a command, and the line on which it starts.
func (s *script) next() (text string, line int, ok bool) {
	for {
		if s.pieces == nil {
			s.splitAt = s.offset
			s.pieces, _ = syntax.Split(s.text[s.offset:])
		}
		if len(s.pieces) == 0 {
			return "", 0, false
		}
		text, start := s.pieces[0].Text, s.splitAt+s.pieces[0].Offset
		s.pieces = s.pieces[1:]
		s.moveTo(start)
		line = s.line + 1
		before := strings.TrimRight(s.text[:start], " \t")
		switch startsLine := before == "" || strings.HasSuffix(before, "\n"); {
		case startsLine && text[0] == '#':
			s.takeLine()
		case startsLine && text[0] == '!':
			return strings.TrimRight(s.takeLine(), "; \t"), line, true
		case startsLine:
			return s.text[len(before):start] + text, line, true // so that an error has the right column
		default:
			return text, line, true
		}
	}
}

// takeLine returns the rest of the line. What follows is split anew, as a quote in the line opens no string.
func (s *script) takeLine() string {
	line, rest, _ := strings.Cut(s.text[s.offset:], "\n")
	s.moveTo(len(s.text) - len(rest))
	s.pieces = nil
	return strings.TrimSpace(line)
}

func (s *script) moveTo(offset int) {
	s.line += strings.Count(s.text[s.offset:offset], "\n")
	s.offset = offset
}
