package report

import (
	"bytes"
	"cmp"
	_ "embed"
	"encoding/base64"
	"fmt"
	"html/template"
	"net/http"
	"net/url"
	"os"
	"path/filepath"
	"strings"

	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/extension"
	"github.com/yuin/goldmark/renderer"
	"github.com/yuin/goldmark/util"

	"github.com/gulisql/gulisql/internal/compile/syntax"
	"github.com/gulisql/gulisql/internal/hive/value"
)

var (
	//go:embed page.html
	pageSource string
	//go:embed page.css
	pageStyle string
)

// A chart is drawn twice, since text in one that is scaled down to a phone could not be read.
const (
	wideChart   = 720
	narrowChart = 340
)

type (
	heading struct {
		Level     int
		ID, Title string
	}
	cellView struct {
		Title, Failure string
		Code           []span
		Wide, Narrow   template.HTML
		ChartNotes     []string
		Tables         []tableView
	}
	tableView struct {
		Header []span
		Rows   [][]span
		Note   string
	}
	span struct{ Class, Text string }
)

// HTML is the page: one file, with no script and nothing to fetch.
func (n *Notebook) HTML() ([]byte, error) {
	templates := template.Must(template.New("page").Parse(pageSource))
	page := struct {
		Title    string
		Style    template.CSS
		Contents []heading
		Body     template.HTML
	}{Title: strings.TrimSuffix(filepath.Base(n.name), ".md"), Style: template.CSS(pageStyle)}
	for i, h := range n.nameHeadings() {
		if i == 0 && h.Level == 1 {
			page.Title = h.Title
		} else if h.Level <= 3 {
			page.Contents = append(page.Contents, h)
		}
	}
	each(n.tree, n.embed)
	markdown := goldmark.New(goldmark.WithExtensions(extension.GFM))
	markdown.Renderer().AddOptions(renderer.WithNodeRenderers(util.Prioritized(blockRenderer{n, templates}, 1)))
	var body, out bytes.Buffer
	if err := markdown.Renderer().Render(&body, n.source, n.tree); err != nil {
		return nil, err
	}
	page.Body = template.HTML(body.String()) // goldmark leaves raw HTML out
	err := templates.Execute(&out, page)
	return out.Bytes(), err
}

// nameHeadings numbers the headings for links, which works in any language.
func (n *Notebook) nameHeadings() (headings []heading) {
	each(n.tree, func(node *ast.Heading) {
		h := heading{Level: node.Level, ID: fmt.Sprint("section-", len(headings)+1)}
		each(node, func(text *ast.Text) { h.Title += string(util.UnescapePunctuations(text.Value(n.source))) })
		node.SetAttributeString("id", []byte(h.ID))
		headings = append(headings, h)
	})
	return headings
}

// embed puts a picture from beside the notebook into the page.
func (n *Notebook) embed(image *ast.Image) {
	name, err := url.PathUnescape(string(image.Destination))
	if err != nil || !filepath.IsLocal(name) {
		return
	}
	if data, err := os.ReadFile(filepath.Join(filepath.Dir(n.name), name)); err == nil && strings.HasPrefix(http.DetectContentType(data), "image/") {
		image.Destination = []byte("data:" + http.DetectContentType(data) + ";base64," + base64.StdEncoding.EncodeToString(data))
	}
}

// blockRenderer writes the fenced blocks.
type blockRenderer struct {
	*Notebook
	templates *template.Template
}

func (r blockRenderer) RegisterFuncs(registry renderer.NodeRendererFuncRegisterer) {
	registry.Register(ast.KindFencedCodeBlock, func(out util.BufWriter, source []byte, node ast.Node, entering bool) (ast.WalkStatus, error) {
		if !entering {
			return ast.WalkContinue, nil
		}
		for _, c := range r.cells {
			if c.node == node {
				view, err := c.view()
				return ast.WalkContinue, cmp.Or(r.at(c, err), r.templates.ExecuteTemplate(out, "cell", view))
			}
		}
		return ast.WalkContinue, r.templates.ExecuteTemplate(out, "code", []span{{Text: string(node.Lines().Value(source))}})
	})
}

func (c *cell) view() (view cellView, err error) {
	view.Title = c.title
	if !c.hideSQL {
		for text, class := range syntax.Highlight(c.code()) {
			view.Code = append(view.Code, span{string(class), text})
		}
	}
	if c.failure != nil {
		view.Failure = c.failure.Error()
		return view, nil
	}
	if c.chart != nil {
		wide, wideErr := c.chart.SVG(wideChart, false)
		narrow, narrowErr := c.chart.SVG(narrowChart, false)
		view.Wide, view.Narrow, view.ChartNotes, err = template.HTML(wide), template.HTML(narrow), c.chart.Notes, cmp.Or(wideErr, narrowErr)
	}
	for _, r := range c.results {
		if !c.hideTable {
			view.Tables = append(view.Tables, c.table(r))
		}
	}
	return view, err
}

func (c *cell) table(r *result) (table tableView) {
	for _, column := range r.columns {
		table.Header = append(table.Header, span{map[bool]string{true: "number"}[column.Type.IsNumeric()], column.Name})
	}
	rows, note := c.shown(r)
	for _, row := range rows {
		cells := make([]span, len(row))
		for i, v := range row {
			if cells[i] = (span{table.Header[i].Class, value.PrintableLines(value.Text(v, r.columns[i].Type))}); v == nil {
				cells[i].Class += " null"
			}
		}
		table.Rows = append(table.Rows, cells)
	}
	table.Note = note
	return table
}
