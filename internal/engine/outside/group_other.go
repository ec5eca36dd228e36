//go:build !windows

package outside

import (
	"os/exec"
	"syscall"
)

// startGroup starts a command, and returns what kills it with all its children.
func startGroup(command *exec.Cmd) (kill func(), err error) {
	command.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	return func() { _ = syscall.Kill(-command.Process.Pid, syscall.SIGKILL) }, command.Start()
}
