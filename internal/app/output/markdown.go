package output

import (
	"strings"

	"github.com/gulisql/gulisql/internal/hive/lazy"
	"github.com/gulisql/gulisql/internal/hive/types"
	"github.com/gulisql/gulisql/internal/hive/value"
)

// markup finds what Markdown or GitHub would act on. An underscore inside a word means nothing, and the dot of www. would make a link.
var markup = lazy.Regexp("[\\\\`*\\[\\]<>|&~$@#!]|\\b_|_\\b|://|www\\.")

// MarkdownText spells text so that it shows as it is, on one line.
func MarkdownText(text string) string {
	return markup().ReplaceAllStringFunc(value.Printable(text), func(found string) string {
		if found == "www." {
			return `www\.`
		}
		return `\` + found
	})
}

// MarkdownLines writes a table as GitHub shows it, with numbers to the right and NULL in italics.
func MarkdownLines(columns []types.Column) Lines {
	var names, rule strings.Builder
	for _, column := range columns {
		names.WriteString("| " + MarkdownText(column.Name) + " ")
		if column.Type.IsNumeric() {
			rule.WriteString("| ---: ")
		} else {
			rule.WriteString("| --- ")
		}
	}
	return Lines{Header: []byte(names.String() + "|\n" + rule.String() + "|\n"), Append: func(out []byte, row []any) []byte {
		for i, v := range row {
			cell := "*NULL*"
			if v != nil {
				cell = MarkdownText(value.Text(v, columns[i].Type))
			}
			out = append(append(append(out, "| "...), cell...), ' ')
		}
		return append(out, '|')
	}}
}
