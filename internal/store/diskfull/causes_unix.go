//go:build unix

package diskfull

import "syscall"

var causes = []error{syscall.ENOSPC, syscall.EDQUOT}
