package session

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"os/exec"
	"strings"
	"time"

	"github.com/gulisql/gulisql/internal/compile/sqlerr"
	"github.com/gulisql/gulisql/internal/compile/syntax"
	"github.com/gulisql/gulisql/internal/hive/hivepath"
	"github.com/gulisql/gulisql/internal/hive/value"
	"github.com/gulisql/gulisql/internal/session/saved"
)

// execute runs the commands of Hive's command line here, and leaves the rest to the engine.
func (s *Session) execute(ctx context.Context, text string, sink value.Sink) error {
	if command := syntax.ParseCommand(text); command != nil {
		switch command.Name {
		case "quit", "exit":
			return ErrQuit
		case "set":
			if s.options.AsServer {
				sink = titledSet{sink}
			}
			return s.set(ctx, command.Rest, sink)
		case "reset":
			return s.reset(ctx, strings.Fields(command.Rest))
		case "source":
			return s.source(ctx, command.Rest, sink)
		case "!":
			return s.system(ctx, command.Rest)
		}
	}
	if s.server == nil {
		return s.runHere(ctx, text, sink)
	} else if s.options.Prepare != nil {
		var err error
		if text, err = s.options.Prepare(ctx, text); err != nil {
			return err
		}
	}
	return s.runOnServer(ctx, text, sink)
}

func (s *Session) found(path string) string { return hivepath.FS{Find: s.options.Find}.Found(path) }

const deepestSource = 32

func (s *Session) source(ctx context.Context, path string, sink value.Sink) error {
	if s.sourcing++; s.sourcing > deepestSource {
		s.sourcing--
		return fmt.Errorf("scripts source each other more than %d levels deep", deepestSource)
	}
	defer func() { s.sourcing-- }()
	script, err := saved.ReadFile(s.found(strings.Trim(path, `'"`)), s.options.Encoding)
	if err != nil {
		return err
	}
	return s.Run(ctx, Script{Name: script.Name, Text: script.Text}, sink)
}

func (s *Session) system(ctx context.Context, line string) error {
	if s.options.Problem != nil {
		s.engine.PassOverProgram()
		return nil
	} else if s.options.CommandOutput == nil {
		return sqlerr.At(0, "! commands cannot run here").WithHint("%s", s.options.NoPrograms)
	}
	command := SystemCommand(ctx, line)
	command.Dir = s.found(".")
	command.Env = append(command.Environ(), s.options.Environment...)
	command.Stdout, command.Stderr = direct(s.options.CommandOutput), direct(s.options.Stderr)
	if err := command.Run(); err != nil {
		return fmt.Errorf("the command failed: %w", cmp.Or(ctx.Err(), err))
	}
	return nil
}

// direct gives a program the terminal itself. Into a pipe, those of Windows write Chinese in another encoding than ours.
func direct(stream io.Writer) io.Writer {
	if shared, ok := stream.(interface{ Terminal() io.Writer }); ok {
		return shared.Terminal()
	}
	return stream
}

// SystemCommand prepares a line for the system's shell.
func SystemCommand(ctx context.Context, line string) *exec.Cmd {
	command := shellCommand(ctx, line)
	command.WaitDelay = time.Second // for a child that outlives its shell and keeps our pipes
	return command
}
