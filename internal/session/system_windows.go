package session

import (
	"cmp"
	"context"
	"os"
	"os/exec"
	"syscall"
)

// shellCommand gives cmd the line as it was typed. With /s it takes off the outer quotes, and knows no escapes.
func shellCommand(ctx context.Context, line string) *exec.Cmd {
	command := exec.CommandContext(ctx, cmp.Or(os.Getenv("ComSpec"), "cmd"))
	command.SysProcAttr = &syscall.SysProcAttr{CmdLine: `cmd /d /s /c "` + line + `"`}
	return command
}
