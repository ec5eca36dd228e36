package shell

import (
	"io"
	"slices"
	"strings"
	"testing"

	"github.com/chzyer/readline"

	"github.com/gulisql/gulisql/internal/output"
	"github.com/gulisql/gulisql/internal/session"
)

const ctrlC = "\x03"

type typist struct{ lines, prompts []string }

func (t *typist) SetPrompt(prompt string) { t.prompts = append(t.prompts, prompt) }

func (t *typist) Readline() (string, error) {
	if len(t.lines) == 0 {
		return "", io.EOF
	}
	line := t.lines[0]
	t.lines = t.lines[1:]
	if line == ctrlC {
		return "", readline.ErrInterrupt
	}
	return line, nil
}

func TestLoop(t *testing.T) {
	s, err := session.New(session.Options{Warehouse: t.TempDir(), Stderr: io.Discard})
	if err != nil {
		t.Fatal(err)
	}
	defer func() { _ = s.Close() }()
	var printed strings.Builder
	rows, err := output.New(output.Hive, &printed)
	if err != nil {
		t.Fatal(err)
	}
	var failures []error
	user := &typist{lines: []string{
		"select 'a;', -- not the end;", "1 + 1;",
		"select 'dropped'", ctrlC,
		"select nothing;",
		"select 3; select 4;",
		"quit;", "select 5;",
	}}
	config := Config{Session: s, Rows: rows, Report: func(err error) { failures = append(failures, err) }}
	if err := config.loop(t.Context(), user); err != nil {
		t.Fatal(err)
	}
	if want := "a;\t2\n3\n4\n"; printed.String() != want {
		t.Errorf("printed %q, want %q", printed.String(), want)
	}
	if len(failures) != 1 || !strings.Contains(failures[0].Error(), "nothing") {
		t.Errorf("reported %v, want the one unknown column", failures)
	}
	if want := []string{"gulisql (default)> ", "    ...> ", "gulisql (default)> "}; !slices.Equal(user.prompts[:3], want) {
		t.Errorf("prompts %q, want %q first", user.prompts, want)
	}
}
