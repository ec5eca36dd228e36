package remote

import (
	"regexp"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/gulisql/gulisql/internal/syntax"
)

// A refusal is an error that the server sent. The connection stays usable.
type refusal string

var (
	// afterMessage starts what follows a message: a stack trace, Spark's plan, or its copy of the statement.
	afterMessage = regexp.MustCompile(`(?s)\n\s+at .*|\n+== SQL.*|;\n.*|\n+Driver stacktrace:.*|\n+JVM stacktrace:.*`)
	// wrapping is the classes and phrases through which a message has passed.
	wrapping = regexp.MustCompile(`(?:\[[A-Z_.0-9]+\] )?(?:[a-z]\w*\.)+[A-Z][\w$]*(?:Exception|Error)\w*:\s*|Error running query: |Error while compiling statement: FAILED: | SQLSTATE: \w+`)
	// place is in Spark's two spellings and Hive's.
	place = regexp.MustCompile(`(?i)[;( ]*line (\d+)(?:,? pos |:)(\d+)\)?`)
)

func (r refusal) Error() string {
	text := wrapping.ReplaceAllString(afterMessage.ReplaceAllString(strings.TrimSpace(string(r)), ""), "")
	return strings.Join(strings.Fields(text), " ")
}

// in points at the place in a statement that the server names.
func (r refusal) in(statement string) *syntax.Error {
	placed := &syntax.Error{Message: r.Error()}
	found := place.FindStringSubmatch(placed.Message)
	if found == nil {
		return placed
	}
	line, _ := strconv.Atoi(found[1])
	column, _ := strconv.Atoi(found[2])
	lines := strings.SplitAfter(statement, "\n")
	if line < 1 || line > len(lines) || column > utf8.RuneCountInString(lines[line-1]) {
		return placed
	}
	placed.Message = strings.TrimSpace(strings.Replace(placed.Message, found[0], "", 1))
	placed.Pos = syntax.Pos(len(strings.Join(lines[:line-1], "")) + len(string([]rune(lines[line-1])[:column])))
	return placed
}
