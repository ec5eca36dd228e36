package hivetest

import (
	"bytes"
	"flag"
	"fmt"
	"io"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/gulisql/gulisql/internal/app/output"
	"github.com/gulisql/gulisql/internal/dev/javatest"
	"github.com/gulisql/gulisql/internal/hive/settings"
	"github.com/gulisql/gulisql/internal/hs2/client"
	"github.com/gulisql/gulisql/internal/hs2/server"
	"github.com/gulisql/gulisql/internal/session"
)

var (
	hive   = flag.String("hive", "", "replay the scripts on this hive-compatible `program`")
	hive2  = flag.Bool("hive2", false, "that program is Hive 2: pass over the answers that only Hive 3 gives")
	record = flag.Bool("record", false, "write that program's answers into the scripts")
)

// answer is what one step gave.
type answer struct {
	rows    []string
	failure string
}

func TestMain(m *testing.M) {
	time.Local = time.UTC
	m.Run()
}

func TestScripts(t *testing.T) {
	if *hive != "" {
		eachScript(t, replay)
	} else {
		eachScript(t, runHere)
	}
}

func TestScriptsThroughServe(t *testing.T) { eachScript(t, runServed) }

func eachScript(t *testing.T, run func(t *testing.T, script *Script, dir string) []answer) {
	paths, err := filepath.Glob("../../../testdata/hive/*.hql")
	if err != nil || len(paths) == 0 {
		t.Fatalf("no scripts: %v", err)
	}
	for _, path := range paths {
		t.Run(strings.TrimSuffix(filepath.Base(path), ".hql"), func(t *testing.T) {
			t.Parallel()
			text, err := os.ReadFile(path)
			if err != nil {
				t.Fatal(err)
			}
			script := Parse(text)
			answers := run(t, script, unpack(t, script))
			if *record && *hive != "" {
				keep(t, script, answers, path)
			}
			for i, step := range script.Steps {
				compare(t, filepath.Base(path), step, answers[i])
			}
		})
	}
}

func unpack(t *testing.T, script *Script) string {
	dir := t.TempDir()
	if strings.Contains(script.Steps[0].SQL, "Needs Java.") {
		if err := os.Rename(javatest.Functions(t), filepath.Join(dir, "functions.jar")); err != nil {
			t.Fatal(err)
		}
	} else if _, err := exec.LookPath("sh"); err != nil && strings.Contains(script.Steps[0].SQL, "Needs sh.") {
		t.Skip(err)
	}
	for _, file := range script.Files {
		path := filepath.Join(dir, file.Name)
		if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(path, file.Data, 0o666); err != nil {
			t.Fatal(err)
		}
	}
	return filepath.ToSlash(dir)
}

func passedOver(step *Step) bool { return *hive2 && step.Hive3Only != "" }

func compare(t *testing.T, name string, step *Step, got answer) {
	problem := ""
	switch {
	case passedOver(step):
	case step.Fails && got.failure == "":
		problem = "ran, but must fail"
	case !step.Fails && got.failure != "", step.Fails && *hive == "" && !strings.Contains(got.failure, step.Message):
		problem = "failed with: " + got.failure
	case !step.Fails && !step.Matches(got.rows):
		problem = fmt.Sprintf("got:\n%s\nwant:\n%s", strings.Join(got.rows, "\n"), strings.Join(step.Rows, "\n"))
	}
	if problem != "" {
		t.Errorf("%s:%d: %s\n%s", name, step.Line, strings.TrimSpace(step.SQL), problem)
	}
}

// keep records rows. A failure is never recorded, so that a slip in a script cannot become a test.
func keep(t *testing.T, script *Script, answers []answer, path string) {
	for i, step := range script.Steps {
		if !passedOver(step) && !step.Fails && answers[i].failure == "" {
			step.Rows = answers[i].rows
		}
	}
	if err := os.WriteFile(path, script.Format(), 0o666); err != nil {
		t.Fatal(err)
	}
}

func lines(text string) []string {
	if text == "" {
		return nil
	}
	return strings.Split(strings.TrimSuffix(text, "\n"), "\n")
}

func runHere(t *testing.T, script *Script, dir string) []answer { return runOn(t, script, dir, nil) }

func runServed(t *testing.T, script *Script, dir string) []answer {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	config := server.Config{Session: session.Options{Warehouse: t.TempDir()}, Password: "p", MostSessions: 1, Idle: time.Hour, Log: io.Discard}
	ended := make(chan error)
	go func() { ended <- server.Serve(t.Context(), listener, config) }()
	t.Cleanup(func() { <-ended })
	return runOn(t, script, dir, &client.Login{Address: client.Address{Host: listener.Addr().String(), User: settings.UserName()}, Password: "p"})
}

func runOn(t *testing.T, script *Script, dir string, login *client.Login) (answers []answer) {
	s, err := session.New(session.Options{
		Warehouse: t.TempDir(), Server: login, Stderr: io.Discard,
		Variables: map[string]string{"dir": dir}, Settings: map[string]string{"gulisql.debug": "true"},
	})
	if err != nil {
		t.Fatal(err)
	}
	defer func() { _ = s.Close() }()
	for _, step := range script.Steps {
		var printed bytes.Buffer
		rows, err := output.New(output.Hive, &printed, output.Options{})
		if err != nil {
			t.Fatal(err)
		}
		var got answer
		if err := s.Run(t.Context(), session.Script{Text: step.SQL}, rows); err != nil {
			got.failure = err.Error()
		}
		if err := rows.Flush(); err != nil {
			t.Fatal(err)
		}
		got.rows = lines(printed.String())
		answers = append(answers, got)
	}
	return answers
}

var (
	endOfRows   = regexp.MustCompile(`(?m)^end\.of\.step=\d+\n`)
	failureLine = regexp.MustCompile(`(?m)^(FAILED|Failed with exception|Command failed|gulisql:).*`)
)

// replay runs the whole script in one process, and ends each step with a mark on stdout and one on stderr.
func replay(t *testing.T, script *Script, dir string) (answers []answer) {
	var text strings.Builder
	for i, step := range script.Steps {
		fmt.Fprintf(&text, "%sset end.of.step=%d;\nset end.of.step;\ndescribe end_of_step_%[2]d;\n", step.SQL, i)
	}
	path := filepath.Join(t.TempDir(), "script.hql")
	if err := os.WriteFile(path, []byte(text.String()), 0o666); err != nil {
		t.Fatal(err)
	}
	var stdout, stderr bytes.Buffer
	command := exec.CommandContext(t.Context(), *hive, "-S", "--hiveconf", "hive.cli.errors.ignore=true", "--hivevar", "dir="+dir, "-f", path)
	command.Dir, command.Stdout, command.Stderr, command.Env = dir, &stdout, &stderr, append(os.Environ(), "TZ=UTC")
	err := command.Run() // the marks on stderr are failures, so its status says nothing
	rows := endOfRows.Split(stdout.String(), -1)
	if len(rows) != len(script.Steps)+1 {
		t.Fatalf("%s stopped after %d of %d steps (%v):\n%s", *hive, len(rows)-1, len(script.Steps), err, stderr.Bytes()[max(0, stderr.Len()-2000):])
	}
	failures := make([]string, len(script.Steps))
	step := 0
	for _, line := range lines(stderr.String()) {
		if strings.Contains(line, fmt.Sprint("end_of_step_", step)) {
			step++
		} else if step < len(failures) && !strings.Contains(line, "end_of_step_") && failureLine.MatchString(line) {
			failures[step] += line
		}
	}
	for i := range script.Steps {
		answers = append(answers, answer{lines(rows[i]), failures[i]})
	}
	return answers
}
