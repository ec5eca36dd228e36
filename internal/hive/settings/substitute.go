package settings

import (
	"fmt"
	"regexp"
	"strings"
)

var reference = regexp.MustCompile(`\$\{[^}$ ]+\}`)

// Substitute replaces each ${name} as Hive does, also inside the values. What is not set stays as typed.
// It fails once the text is longer than limit.
func (s *Settings) Substitute(text string, limit int) (string, error) {
	if !s.Bool("hive.variable.substitute") {
		return text, nil
	}
	deepest := s.Int("hive.variable.substitute.depth")
	for range deepest + 1 {
		size, hidden := len(text), ""
		next := reference.ReplaceAllStringFunc(text, func(written string) string {
			name := written[2 : len(written)-1]
			replacement, ok := s.values[Variable+name]
			if !ok && strings.Contains(name, ":") {
				replacement, ok = s.Lookup(name)
			}
			if !ok && strings.HasPrefix(name, Conf) {
				replacement, ok = Default(name)
			}
			if !ok {
				if s.NoEnvironment != "" && strings.HasPrefix(name, Env) {
					hidden = written
				}
				return written
			}
			if size += len(replacement) - len(written); size > limit {
				return ""
			}
			return replacement
		})
		if hidden != "" {
			return "", fmt.Errorf("%s reads the environment, which is not allowed here; %s", hidden, s.NoEnvironment)
		} else if size > limit && next != text {
			return "", fmt.Errorf("with its variables filled in, the statement is longer than %d bytes", limit)
		} else if next == text {
			return text, nil
		}
		text = next
	}
	return "", fmt.Errorf("variables refer to each other more than %d levels deep", deepest)
}

// Unset returns the first ${name} that is left in a substituted text, or "".
func Unset(text string) string { return reference.FindString(text) }
