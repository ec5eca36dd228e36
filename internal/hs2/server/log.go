package server

import (
	"strings"
	"sync"
)

// log is what an operation has to tell, which clients fetch while it runs.
type log struct {
	mutex sync.Mutex
	lines []string
	read  int
}

func (l *log) add(text string) {
	const mostLines = 1000
	l.mutex.Lock()
	defer l.mutex.Unlock()
	text = strings.TrimSpace(text)
	if warning, ok := strings.CutPrefix(text, "warning: "); ok {
		text = "WARN  : " + warning
	} else {
		text = "INFO  : " + text
	}
	if len(l.lines) < mostLines {
		l.lines = append(l.lines, text)
	}
}

func (l *log) take(fromStart bool, most int) []string {
	l.mutex.Lock()
	defer l.mutex.Unlock()
	if fromStart {
		l.read = 0
	}
	lines := l.lines[l.read:min(l.read+most, len(l.lines))]
	l.read += len(lines)
	return lines
}
