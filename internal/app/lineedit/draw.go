package lineedit

import (
	"fmt"
	"os"
	"strings"

	"github.com/mattn/go-runewidth"
	"golang.org/x/term"

	"github.com/gulisql/gulisql/internal/hive/value"
)

func size() (width, height int) {
	width, height, err := term.GetSize(int(os.Stderr.Fd()))
	if err != nil || width < 4 || height < 2 {
		return 80, 24
	}
	return width, height
}

// layout is the rows of the screen. It breaks them itself, before the last column, where terminals differ.
type layout struct {
	width  int
	rows   []string
	row    strings.Builder
	column int
	style  string
}

func (l *layout) setStyle(style string) {
	if style != l.style {
		l.row.WriteString("\x1b[0;" + style + "m")
	}
	l.style = style
}

func (l *layout) endRow() {
	l.setStyle("")
	l.rows, l.column = append(l.rows, l.row.String()), 0
	l.row.Reset()
}

// makeRoom starts a new row unless that many columns are left in this one.
func (l *layout) makeRoom(columns int) {
	if l.column+columns >= l.width {
		l.endRow()
	}
}

func (l *layout) write(text, style string) {
	for _, r := range text {
		l.makeRoom(runewidth.RuneWidth(r))
		l.setStyle(style)
		l.row.WriteRune(r)
		l.column += runewidth.RuneWidth(r)
	}
}

// draw replaces what it drew last. While the user types, it shows only the rows around the cursor that fit the screen.
func (e *Editor) draw() {
	width, height := size()
	l := &layout{width: width}
	l.write(e.prompt, "")
	continued := runewidth.FillLeft("> ", min(runewidth.StringWidth(e.prompt), width/3))
	styles := e.Style(string(e.text))
	row, column := 0, 0
	for i, r := range append(e.text[:len(e.text):len(e.text)], '\n') {
		if i == e.cursor {
			l.makeRoom(runewidth.RuneWidth(r))
			row, column = len(l.rows), l.column
		}
		style := ""
		if i < len(styles) {
			style = styles[i]
		}
		switch {
		case r == '\t':
			l.write("    ", style)
		case r != '\n':
			l.write(value.Printable(string(r)), style)
		case i < len(e.text):
			l.endRow()
			l.write(continued, "")
		}
	}
	l.endRow()
	e.layOutBelow(l)
	rows := l.rows
	if e.reading && len(rows) > height {
		first := max(0, min(row-height/2, len(rows)-height))
		rows, row = rows[first:first+height], row-first
	}
	fmt.Fprint(e.Screen, move(e.drawn, 'A'), "\r\x1b[J", strings.Join(rows, "\r\n"), move(len(rows)-1-row, 'A'), "\r", move(column, 'C'))
	e.drawn = row
}

// layOutBelow adds the search or the choices of a completion.
func (e *Editor) layOutBelow(l *layout) {
	if e.search != nil {
		l.write("search: "+string(*e.search), "")
		l.endRow()
	}
	const mostRows = 8
	widest := 0
	for _, choice := range e.choices {
		widest = max(widest, runewidth.StringWidth(value.Printable(choice))+2)
	}
	across := max(1, (l.width-1)/max(1, widest))
	for i, choice := range e.choices {
		if i == mostRows*across {
			l.write(fmt.Sprintf("and %d more", len(e.choices)-i), "")
			l.endRow()
			break
		}
		if l.write(runewidth.FillRight(value.Printable(choice), widest), ""); i%across == across-1 || i == len(e.choices)-1 {
			l.endRow()
		}
	}
}

func move(count int, direction rune) string {
	if count <= 0 {
		return ""
	}
	return fmt.Sprintf("\x1b[%d%c", count, direction)
}
