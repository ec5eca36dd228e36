package hivetest

import (
	"bytes"
	"flag"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/gulisql/gulisql/internal/app/test"
)

var (
	hive   = flag.String("hive", "", "replay the scripts on this hive-compatible `program`")
	hive2  = flag.Bool("hive2", false, "that program is Hive 2: pass over the answers that only Hive 3 gives")
	record = flag.Bool("record", false, "write that program's answers into the scripts")
)

func passedOver(step *test.Step) bool {
	return *hive2 && slices.ContainsFunc(step.Comments, func(comment string) bool { return strings.HasPrefix(comment, "--3 ") })
}

// replay records only rows, never a failure, so that a slip in a script cannot become a test.
func replay(t *testing.T, path string, variables map[string]string) {
	text, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	file, err := test.Parse(path, string(text))
	if err != nil {
		t.Fatal(err)
	}
	answers, failures := ask(t, file, variables)
	updates := map[*test.Step]*test.Answer{}
	for i, step := range file.Steps {
		switch fails := step.Mark == "--!"; {
		case passedOver(step), fails && failures[i] != "":
		case fails || failures[i] != "":
			t.Errorf("%s:%d: %s\nmust fail: %t; failed with: %s", path, step.Line, step.Text, fails, failures[i])
		case step.MatchesExactly(answers[i]):
		case *record:
			updates[step] = answers[i]
		default:
			t.Errorf("%s:%d: %s\n%s", path, step.Line, step.Text, step.Difference(answers[i]))
		}
	}
	if len(updates) > 0 {
		if err := os.WriteFile(path, []byte(file.Updated(updates, true)), 0o666); err != nil {
			t.Fatal(err)
		}
	}
}

var (
	endOfRows   = regexp.MustCompile(`(?m)^end\.of\.step=\d+\n`)
	failureLine = regexp.MustCompile(`(?m)^(FAILED|Failed with exception|Command failed|Query returned non-zero|gulisql:).*`)
)

// ask runs the whole script in one process, and ends each step with a mark on stdout and one on stderr.
func ask(t *testing.T, file *test.File, variables map[string]string) (answers []*test.Answer, failures []string) {
	var text strings.Builder
	for i, step := range file.Steps {
		fmt.Fprintf(&text, "%s;\nset end.of.step=%d;\nset end.of.step;\ndescribe end_of_step_%[2]d;\n", step.Text, i)
	}
	dir, path := t.TempDir(), filepath.Join(t.TempDir(), "script.hql")
	if err := os.WriteFile(path, []byte(text.String()), 0o666); err != nil {
		t.Fatal(err)
	} else if err := file.Unpack(dir); err != nil {
		t.Fatal(err)
	}
	args := []string{"-S", "--hiveconf", "hive.cli.errors.ignore=true", "--hivevar", "dir=" + filepath.ToSlash(dir), "-f", path}
	for name, text := range variables {
		args = append(args, "--hivevar", name+"="+text)
	}
	var stdout, stderr bytes.Buffer
	command := exec.CommandContext(t.Context(), *hive, args...)
	command.Dir, command.Stdout, command.Stderr, command.Env = dir, &stdout, &stderr, append(os.Environ(), "TZ=UTC")
	err := command.Run() // the marks on stderr are failures, so its status says nothing
	printed := endOfRows.Split(stdout.String(), -1)
	if len(printed) != len(file.Steps)+1 {
		t.Fatalf("%s stopped after %d of %d steps (%v):\n%s", *hive, len(printed)-1, len(file.Steps), err, stderr.Bytes()[max(0, stderr.Len()-2000):])
	}
	failures = make([]string, len(file.Steps))
	step := 0
	for line := range strings.Lines(stderr.String()) {
		if strings.Contains(line, fmt.Sprint("end_of_step_", step)) {
			step++
		} else if step < len(failures) && !strings.Contains(line, "end_of_step_") && failureLine.MatchString(line) {
			failures[step] += line
		}
	}
	for i, rows := range printed[:len(failures)] {
		failures[i] += failureLine.FindString(rows) // as SET and ADD report theirs
		answer := &test.Answer{}
		for line := range strings.Lines(rows) {
			answer.Lines = append(answer.Lines, test.Line{Text: strings.TrimSuffix(line, "\n")})
		}
		answers = append(answers, answer)
	}
	return answers, failures
}
