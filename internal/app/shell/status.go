package shell

import (
	"fmt"
	"io"
	"sync"
	"time"
)

// Status is a line of progress on the terminal, which makes way for anything else that is written there.
type Status struct {
	screen io.Writer

	mutex   sync.Mutex
	shown   bool
	written time.Time
	midLine bool
}

// NewStatus returns a status line on a terminal.
func NewStatus(screen io.Writer) *Status { return &Status{screen: screen} }

// Sharing wraps a stream that goes to the same terminal.
func (s *Status) Sharing(w io.Writer) io.Writer { return sharedWriter{s, w} }

type sharedWriter struct {
	*Status
	to io.Writer
}

func (w sharedWriter) Write(text []byte) (int, error) {
	w.mutex.Lock()
	defer w.mutex.Unlock()
	if len(text) > 0 {
		w.clear()
		w.written, w.midLine = time.Now(), text[len(text)-1] != '\n'
	}
	return w.to.Write(text)
}

// Terminal is the stream itself. The line stays away until the next write.
func (w sharedWriter) Terminal() io.Writer {
	w.mutex.Lock()
	defer w.mutex.Unlock()
	w.clear()
	w.midLine = true
	return w.to
}

func (s *Status) clear() {
	if s.shown {
		fmt.Fprint(s.screen, "\r\x1b[K")
	}
	s.shown = false
}

// Show keeps the line up to date while the terminal is quiet, until the returned function is called.
func (s *Status) Show(percent func() float64) (stop func()) {
	const quiet = 500 * time.Millisecond
	start, ticker, done := time.Now(), time.NewTicker(quiet/5), make(chan struct{})
	var running sync.WaitGroup
	s.midLine = false
	running.Go(func() {
		for {
			select {
			case <-done:
				return
			case <-ticker.C:
			}
			line := fmt.Sprintf("Running for %.1f s", time.Since(start).Seconds())
			if p := percent(); p >= 1 {
				line += fmt.Sprintf(", %.0f%% done", min(p, 99))
			}
			s.mutex.Lock()
			if time.Since(start) > quiet && time.Since(s.written) > quiet && !s.midLine {
				s.shown = true
				fmt.Fprint(s.screen, "\r", line, ". Ctrl-C cancels.\x1b[K")
			}
			s.mutex.Unlock()
		}
	})
	return func() {
		ticker.Stop()
		close(done)
		running.Wait()
		s.clear()
	}
}
