package lineedit

import (
	"os"
	"strconv"
	"strings"
)

const mostEntries = 1000

// history is a file with one quoted entry a line. The shell works without it, so its errors are dropped.
type history struct{ path, last string }

func (h *history) load() (entries []string) {
	text, _ := os.ReadFile(h.path)
	lines := strings.SplitAfter(string(text), "\n")
	kept := lines[max(0, len(lines)-mostEntries):]
	if len(lines) > 2*mostEntries {
		_ = os.WriteFile(h.path, []byte(strings.Join(kept, "")), 0o600)
	}
	for _, line := range kept {
		if entry, err := strconv.Unquote(strings.TrimSpace(line)); err == nil {
			entries = append(entries, entry)
		}
	}
	return entries
}

// add appends, so that shells that run side by side keep each other's entries.
func (h *history) add(entry string) {
	if entry == h.last {
		return
	}
	h.last = entry
	if file, err := os.OpenFile(h.path, os.O_WRONLY|os.O_APPEND|os.O_CREATE, 0o600); err == nil {
		_, _ = file.WriteString(strconv.Quote(entry) + "\n")
		_ = file.Close()
	}
}
