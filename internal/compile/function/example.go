package function

import (
	_ "embed"
	"strings"
)

// examples is a test script, so that real Hive can be asked for its rows.
//
//go:embed examples.hql
var examples string

// Example shows a function at work.
type Example struct {
	Statements []string // each with its semicolon
	Rows       []string // of the last statement, with tabs between the values
}

// Example returns the example of one of Hive's functions. It is empty for a macro or a Java function.
func (f *Function) Example() (example Example) {
	if f.Macro != nil || f.Class != nil {
		return example
	}
	_, rest, _ := strings.Cut(examples, "\n\n-- "+f.Name+"\n")
	text, _, _ := strings.Cut(rest, "\n\n")
	for line := range strings.Lines(text) {
		line = strings.TrimSuffix(line, "\n")
		if row, isRow := strings.CutPrefix(line, "--> "); isRow {
			example.Rows = append(example.Rows, row)
		} else if !strings.HasPrefix(line, "--") {
			example.Statements = append(example.Statements, line)
		}
	}
	return example
}

// Lines lays the example out as DESCRIBE FUNCTION EXTENDED does in Hive.
func (e Example) Lines() []string {
	if e.Statements == nil {
		return nil
	}
	lines := []string{"Example:"}
	for _, statement := range e.Statements {
		lines = append(lines, "  > "+statement)
	}
	for _, row := range e.Rows {
		lines = append(lines, "  "+row)
	}
	return lines
}
