package settings

import (
	_ "embed"
	"slices"
	"strings"
)

// defaults has what Hive 3.1.3 starts with for settings that tune its engine, a KEY=VALUE on each line.
// They are only shown and filled in, and are never among a session's values.
//
//go:embed defaults.txt
var defaults string

// Default returns what SET shows for a setting that has no value in the session.
func Default(name string) (string, bool) {
	name = mainName(name)
	for line := range strings.FieldsSeq(defaults) {
		if key, text, _ := strings.Cut(line, "="); key == name {
			return text, true
		}
	}
	return "", false
}

// NamesWithDefaults is like Names, with the settings that have a Default too.
func (s *Settings) NamesWithDefaults() []string {
	names := s.Names()
	for line := range strings.FieldsSeq(defaults) {
		key, _, _ := strings.Cut(line, "=")
		names = append(names, key)
	}
	slices.Sort(names)
	return slices.Compact(names)
}
