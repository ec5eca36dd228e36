// Package lineedit edits a statement of many lines at a terminal.
//
// chzyer/readline decodes the keys, and keeps the text, the cursor and the history. Its drawing goes wrong with wide
// characters and line breaks, so that is thrown away, and this package draws after every key.
package lineedit

import (
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
	"sync"
	"unicode"

	"github.com/chzyer/readline"
)

// Config is what the editor knows of the language.
type Config struct {
	Screen      io.Writer
	HistoryFile string
	// Finished says whether Enter submits the text, or else starts a new line.
	Finished func(text string) bool
	// Style gives the terminal's style for each character, or nil.
	Style func(text string) []string
	// Complete returns the word that ends at the cursor, and what it could become.
	Complete func(before, after string) (word string, choices []string)
}

// Editor reads from the process's terminal.
type Editor struct {
	Config
	keys    *readline.Instance
	input   *input
	history history

	// readline calls from a goroutine of its own.
	mutex   sync.Mutex
	reading bool
	prompt  string
	text    []rune
	cursor  int
	edit    func()  // what the last key is to do in readline's place
	search  *[]rune // what Ctrl-R looks for
	choices []string
	drawn   int // the row of the screen's cursor, counted from the prompt's
}

// New starts an editor, which the caller must Close.
func New(config Config) (e *Editor, err error) {
	e = &Editor{Config: config, input: &input{from: readline.Stdin}, history: history{path: config.HistoryFile}}
	e.keys, err = readline.NewEx(&readline.Config{
		Stdin: io.NopCloser(e.input), Stdout: io.Discard, Stderr: io.Discard,
		DisableAutoSaveHistory: true, HistoryLimit: mostEntries, HistorySearchFold: true,
		FuncIsTerminal: func() bool { return true }, FuncGetWidth: func() int { width, _ := size(); return width },
		FuncFilterInputRune: e.filter, Listener: readline.FuncListener(e.changed),
	})
	if err != nil {
		return nil, err
	}
	for _, entry := range e.history.load() {
		_ = e.keys.SaveHistory(entry) // it has no file to fail on
	}
	return e, nil
}

// Close gives the terminal back.
func (e *Editor) Close() error { return e.keys.Close() }

// Remember adds an entry to the history.
func (e *Editor) Remember(entry string) {
	e.mutex.Lock()
	defer e.mutex.Unlock()
	_ = e.keys.SaveHistory(entry)
	e.history.add(entry)
}

// Read returns the next text, which starts out as initial. Ctrl-C gives "", and Ctrl-D io.EOF.
func (e *Editor) Read(prompt, initial string) (string, error) {
	const pasteMarksOn, pasteMarksOff = "\x1b[?2004h", "\x1b[?2004l"
	e.mutex.Lock()
	e.reading, e.prompt, e.text, e.drawn = true, prompt, []rune(plainLineEnds(initial)), 0
	e.cursor = len(e.text)
	text := string(e.text)
	e.mutex.Unlock()
	fmt.Fprint(e.Screen, pasteMarksOn)
	text, err := e.keys.ReadlineWithDefault(text)

	e.mutex.Lock()
	defer e.mutex.Unlock()
	e.reading, e.search, e.choices, e.cursor = false, nil, nil, len(e.text)
	e.draw()
	if errors.Is(err, readline.ErrInterrupt) {
		text, err = "", nil
		fmt.Fprint(e.Screen, "^C")
	}
	fmt.Fprint(e.Screen, pasteMarksOff+"\n")
	return text, err
}

// filter sees each key first. For those that readline lacks, it notes an edit and hands over a key that does nothing.
func (e *Editor) filter(key rune) (rune, bool) {
	e.mutex.Lock()
	defer e.mutex.Unlock()
	e.choices = nil
	if e.searching(key) {
		return key, true
	}
	start, end := e.lineAround(e.cursor)
	switch enter := key == readline.CharEnter || key == readline.CharCtrlJ; {
	case enter && !e.Finished(string(e.text)):
		e.keys.Terminal.KickRead() // it stops reading after Enter
		e.edit = func() { e.replace(0, "\n") }
	case key == pasteKey:
		e.edit = func() { e.replace(0, e.input.nextPaste()) }
	case key == readline.CharTab:
		e.edit = e.complete
	case key == readline.CharPrev && start > 0:
		e.edit = func() { e.moveToLine(start-1, e.cursor-start) }
	case key == readline.CharNext && end < len(e.text):
		e.edit = func() { e.moveToLine(end+1, e.cursor-start) }
	case key == readline.CharLineStart:
		e.edit = func() { e.cursor = start }
	case key == readline.CharLineEnd:
		e.edit = func() { e.cursor = end }
	case key == readline.CharCtrlL:
		fmt.Fprint(e.Screen, "\x1b[H\x1b[2J")
		e.drawn = 0
	}
	if e.edit == nil {
		return key, true
	}
	return readline.CharBell, true
}

// searching follows readline's search, to show what it looks for, and reports whether the key belongs to it.
func (e *Editor) searching(key rune) bool {
	switch {
	case key == readline.CharBckSearch || key == readline.CharFwdSearch:
		if e.search == nil {
			e.search = new([]rune)
		}
	case e.search == nil:
		return false
	case key == readline.CharBackspace || key == readline.CharCtrlH:
		*e.search = (*e.search)[:max(0, len(*e.search)-1)]
	case key > 0 && unicode.IsPrint(key):
		*e.search = append(*e.search, key)
	default:
		e.search = nil
		if key == pasteKey {
			e.input.nextPaste()
		}
	}
	return true
}

// changed hears of readline's text after each key.
func (e *Editor) changed(text []rune, cursor int, key rune) ([]rune, int, bool) {
	e.mutex.Lock()
	defer e.mutex.Unlock()
	// After a key that ends the reading, readline has already forgotten the text.
	if len(text) == 0 && slices.Contains([]rune{readline.CharEnter, readline.CharCtrlJ}, key) || !e.reading {
		return nil, 0, false
	}
	if key != 0 && (key != readline.CharInterrupt || len(text) > 0) {
		e.text, e.cursor = text, cursor
	}
	edit := e.edit
	if e.edit = nil; edit != nil {
		edit()
	}
	e.draw()
	return slices.Clone(e.text), e.cursor, edit != nil
}

func (e *Editor) lineAround(place int) (start, end int) {
	for start = place; start > 0 && e.text[start-1] != '\n'; {
		start--
	}
	for end = place; end < len(e.text) && e.text[end] != '\n'; {
		end++
	}
	return start, end
}

func (e *Editor) moveToLine(inside, column int) {
	start, end := e.lineAround(inside)
	e.cursor = min(start+column, end)
}

// replace puts text in the place of that many characters before the cursor.
func (e *Editor) replace(count int, text string) {
	runes := []rune(text)
	e.text = slices.Replace(e.text, e.cursor-count, e.cursor, runes...)
	e.cursor += len(runes) - count
}

// complete types as much as the choices share, and shows them if they are several. At the start of a line it indents.
func (e *Editor) complete() {
	if start, _ := e.lineAround(e.cursor); start > 0 && strings.TrimSpace(string(e.text[start:e.cursor])) == "" {
		e.replace(0, "\t")
		return
	}
	word, choices := e.Complete(string(e.text[:e.cursor]), string(e.text[e.cursor:]))
	if len(choices) == 0 {
		return
	}
	shared := []rune(choices[0])
	for _, choice := range choices {
		for !strings.HasPrefix(strings.ToLower(choice), strings.ToLower(string(shared))) {
			shared = shared[:len(shared)-1]
		}
	}
	if typed := len([]rune(word)); len(shared) >= typed {
		e.replace(typed, string(shared))
	}
	if len(choices) > 1 {
		e.choices = choices
	}
}
