// Package hivetest reads and writes the scripts of testdata/hive: HiveQL with Hive's answers in its comments.
package hivetest

import (
	"slices"
	"strings"

	"github.com/rogpeppe/go-internal/txtar"
)

// The marks that start the lines after a statement.
const (
	orderedRow   = "-->"
	unorderedRow = "--~"
	failure      = "--!"
	hive3Only    = "--3"
)

// Script is one test file.
type Script struct {
	Steps []*Step
	Files []txtar.File
}

// Step is one statement, with the comments before it, and what it must give.
type Step struct {
	Line      int
	SQL       string
	Rows      []string
	Unordered bool
	Fails     bool
	Message   string // a part of gulisql's error
	Hive3Only string // why Hive 2 cannot give the answer, if it cannot
}

// Parse reads a script. A statement ends with a line that ends in a semicolon.
func Parse(text []byte) *Script {
	archive := txtar.Parse(text)
	script, next := &Script{Files: archive.Files}, &Step{}
	for number, line := range strings.Split(string(archive.Comment), "\n") {
		mark := line[:min(len(line), len(failure))]
		if last := len(script.Steps) - 1; last >= 0 && next.SQL == "" && script.Steps[last].read(mark, strings.TrimPrefix(line[len(mark):], " ")) {
			continue
		}
		if next.SQL += line + "\n"; strings.HasSuffix(line, ";") && !strings.HasPrefix(line, "--") {
			next.Line, script.Steps, next = number+1, append(script.Steps, next), &Step{}
		}
	}
	return script
}

func (s *Step) read(mark, rest string) bool {
	switch mark {
	case orderedRow, unorderedRow:
		s.Rows, s.Unordered = append(s.Rows, rest), mark == unorderedRow
	case failure:
		s.Fails, s.Message = true, rest
	case hive3Only:
		s.Hive3Only = rest
	default:
		return false
	}
	return true
}

// Format writes the script as Parse reads it.
func (s *Script) Format() []byte {
	var text strings.Builder
	for _, step := range s.Steps {
		text.WriteString(step.SQL)
		note := func(mark, rest string) {
			if rest != "" {
				mark += " "
			}
			text.WriteString(mark + rest + "\n")
		}
		if step.Hive3Only != "" {
			note(hive3Only, step.Hive3Only)
		}
		if step.Fails {
			note(failure, step.Message)
		}
		for _, row := range step.Rows {
			if step.Unordered {
				note(unorderedRow, row)
			} else {
				note(orderedRow, row)
			}
		}
	}
	return txtar.Format(&txtar.Archive{Comment: []byte(text.String()), Files: s.Files})
}

// Matches reports whether the rows are the step's.
func (s *Step) Matches(rows []string) bool {
	if s.Unordered {
		return slices.Equal(slices.Sorted(slices.Values(rows)), slices.Sorted(slices.Values(s.Rows)))
	}
	return slices.Equal(rows, s.Rows)
}
