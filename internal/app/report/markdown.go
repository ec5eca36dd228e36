package report

import (
	"bytes"
	"fmt"
	"net/url"
	"regexp"
	"strings"

	"github.com/gulisql/gulisql/internal/app/output"
)

// listMarker finds what starts a list's item before a fence. The lines after it have spaces there.
var listMarker = regexp.MustCompile(`[^>\s]`)

// Markdown is the notebook with each cell's results in its place, and the charts that it links to in the folder of that name.
func (n *Notebook) Markdown(folder string) (page []byte, charts map[string]string, err error) {
	charts = map[string]string{}
	done := 0
	for _, c := range n.cells {
		parts, err := c.markdown(folder, charts)
		if err != nil {
			return nil, nil, n.at(c, err)
		}
		first := string(n.source[c.start : c.start+bytes.IndexAny(n.source[c.start:], "`~")])
		indent := listMarker.ReplaceAllString(first, " ")
		page = append(page, n.source[done:c.start]...)
		if done = c.end; parts == nil {
			continue
		} else if first == indent && c.start > 1 && n.source[c.start-2] != '\n' {
			first = indent + "\n" + indent // a table cannot start inside a paragraph
		}
		page = append(page, first+strings.ReplaceAll(strings.Join(parts, "\n\n")+"\n", "\n", "\n"+indent)+"\n"...)
	}
	return append(page, n.source[done:]...), charts, nil
}

func (c *cell) markdown(folder string, charts map[string]string) (parts []string, err error) {
	note := func(text string) {
		if text != "" {
			parts = append(parts, "*"+output.MarkdownText(text)+"*")
		}
	}
	if c.title != "" {
		parts = append(parts, "**"+output.MarkdownText(strings.TrimSpace(c.title))+"**")
	}
	if !c.hideSQL && c.code() != "" {
		parts = append(parts, fenced("sql", c.code()))
	}
	if c.failure != nil {
		return append(parts, "**This cell failed:**", fenced("text", c.failure.Error())), nil
	}
	if c.chart != nil {
		name := fmt.Sprintf("chart-%d.svg", len(charts)+1)
		if charts[name], err = c.chart.SVG(wideChart, true); err != nil {
			return nil, err
		}
		parts = append(parts, fmt.Sprintf("![%s](<%s/%s>)", output.MarkdownText(c.chart.Description()), url.PathEscape(folder), name))
		note(strings.Join(c.chart.Notes, " "))
	}
	for _, r := range c.results {
		if c.hideTable {
			break
		}
		rows, cut := c.shown(r)
		lines := output.MarkdownLines(r.columns)
		table := lines.Header
		for _, row := range rows {
			table = append(lines.Append(table, row), '\n')
		}
		parts = append(parts, strings.TrimSuffix(string(table), "\n"))
		note(cut)
	}
	return parts, nil
}

// fenced uses a fence that the text cannot close.
func fenced(language, text string) string {
	fence := "```"
	for strings.Contains(text, fence) {
		fence += "`"
	}
	return fence + language + "\n" + text + "\n" + fence
}
