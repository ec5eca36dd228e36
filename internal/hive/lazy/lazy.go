// Package lazy puts off work that would else slow every start of the program.
package lazy

import (
	"regexp"
	"sync"
)

// Regexp compiles a pattern of ours when it is first used.
func Regexp(pattern string) func() *regexp.Regexp {
	return sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(pattern) })
}
