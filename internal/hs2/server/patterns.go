package server

import (
	"regexp"
	"strings"

	"github.com/beltran/gohive/hiveserver"
)

// A filter chooses among names, which are in lower case.
type filter func(name string) bool

func anyName(string) bool { return true }

var wildcards = map[rune]string{'%': ".*", '*': ".*", '_': ".", '.': ".", '|': "|", '\\': ""}

// like reads a pattern of JDBC's, in which % and _ are the wildcards unless a backslash comes first.
// As in Hive, * and . are too, and | parts two patterns.
func like(pattern *hiveserver.TPatternOrIdentifier) filter {
	if pattern == nil {
		return anyName
	}
	var expression strings.Builder
	escaped := false
	for _, r := range *pattern {
		wildcard, special := wildcards[r]
		if escaped || !special {
			wildcard = regexp.QuoteMeta(string(r))
		}
		expression.WriteString(wildcard)
		escaped = r == '\\' && !escaped
	}
	compiled, err := regexp.Compile(`(?is)^(?:` + expression.String() + `)$`)
	return func(name string) bool { return err == nil && compiled.MatchString(name) } // only one far longer than any name fails
}

// schemasLike takes the empty pattern for all, as Hive does.
func schemasLike(pattern *hiveserver.TPatternOrIdentifier) filter {
	if pattern != nil && *pattern == "" {
		return anyName
	}
	return like(pattern)
}

func named(wanted *hiveserver.TIdentifier) filter {
	return func(name string) bool {
		return wanted == nil || *wanted == "" || strings.EqualFold(name, string(*wanted))
	}
}
