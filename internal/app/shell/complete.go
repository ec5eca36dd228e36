package shell

import (
	"context"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/gulisql/gulisql/internal/app/output"
	"github.com/gulisql/gulisql/internal/compile/syntax"
	"github.com/gulisql/gulisql/internal/hive/lazy"
	"github.com/gulisql/gulisql/internal/session/saved"
)

var (
	plainName = lazy.Regexp(`^[a-zA-Z]\w*$`)
	// nameAtEnd finds the name being typed, and the table or database before it.
	nameAtEnd   = lazy.Regexp("(?:(\\w+)\\.)?(`[^`]*|\\w*)$")
	pathAtEnd   = lazy.Regexp(`(?is)(?:(?:inpath|directory|location)\s+['"]([^'"]*)|^(?:source|dfs|!).*?(\S*))$`)
	wantsTable  = lazy.Regexp(`(?i)\b(?:from|join|table|into|desc|describe|formatted|extended|partitions|view|exists)\s+$`)
	wantsSchema = lazy.Regexp(`(?i)\b(?:use|database|tables in)\s+$`)
	// tableUse finds a table of the statement, and perhaps its alias.
	tableUse = lazy.Regexp("(?i)(?:\\b(?:from|join|table|into)\\s+|,\\s*)((?:\\w+\\.)?(?:\\w+|`[^`]+`))(?:\\s+(?:as\\s+)?(\\w+))?")
)

// complete returns the word that ends at the cursor, and what it could become.
func (s *shell) complete(ctx context.Context, before, after string) (word string, choices []string) {
	if all, unfinished := entries(before); unfinished {
		before = before[strings.LastIndex(before, strings.TrimSuffix(all[len(all)-1], ";")):]
	}
	if strings.HasPrefix(before, ".") {
		word = before[strings.LastIndexAny(before, ` "'`)+1:]
		return word, matching(word, s.commandChoices(ctx, strings.Fields(before[:len(before)-len(word)]), word))
	} else if match := pathAtEnd().FindStringSubmatch(before); match != nil {
		return match[1] + match[2], paths(match[1] + match[2])
	}
	match := nameAtEnd().FindStringSubmatch(before)
	if strings.Count(before, "`")%2 == 0 {
		match = nameAtEnd().FindStringSubmatch(before[strings.LastIndexByte(before, '`')+1:])
	}
	qualifier, word, lead := match[1], match[2], strings.TrimSuffix(before, match[0])
	switch {
	case wantsSchema().MatchString(lead):
		return word, matching(word, s.names(ctx, "show databases"))
	case wantsTable().MatchString(lead) && qualifier != "":
		return word, matching(word, s.names(ctx, "show tables in "+syntax.QuoteName(qualifier)))
	case wantsTable().MatchString(lead):
		choices = s.names(ctx, "show tables")
		for _, database := range s.names(ctx, "show databases") {
			choices = append(choices, database+".")
		}
		if choices = matching(word, choices); choices != nil {
			return word, choices
		}
	}
	if choices = matching(word, s.columns(ctx, before+after, qualifier)); qualifier != "" || word == "" {
		return word, choices
	}
	return word, matching(word, slices.Concat(choices, s.words(ctx, word)))
}

// words lists the keywords and functions, in capitals if the user types those.
func (s *shell) words(ctx context.Context, typed string) (words []string) {
	for _, name := range s.column(ctx, "show functions") {
		if plainName().MatchString(name) && !syntax.IsReserved(name) {
			words = append(words, name+"(")
		}
	}
	for _, keyword := range syntax.Keywords() {
		if !slices.Contains(words, strings.ToLower(keyword)+"(") {
			words = append(words, keyword)
		}
	}
	for i := range words {
		if words[i] = strings.ToLower(words[i]); typed == strings.ToUpper(typed) {
			words[i] = strings.ToUpper(words[i])
		}
	}
	return words
}

// names runs a statement that lists names, and spells them as they must be typed.
func (s *shell) names(ctx context.Context, statement string) []string {
	names := s.column(ctx, statement)
	for i, name := range names {
		if !plainName().MatchString(name) || syntax.IsReserved(name) && name != "default" {
			names[i] = syntax.QuoteName(name)
		}
	}
	return names
}

// columns lists those of the statement's tables, or of the one that goes by the qualifier.
func (s *shell) columns(ctx context.Context, statement, qualifier string) (columns []string) {
	tables := s.names(ctx, "show tables")
	for rest := statement; ; {
		match := tableUse().FindStringSubmatchIndex(rest)
		if match == nil {
			return columns
		}
		table, alias := strings.ToLower(rest[match[2]:match[3]]), ""
		if match[4] >= 0 {
			alias = rest[match[4]:match[5]]
		}
		rest = rest[match[3]:] // the alias may be the next JOIN
		meant := qualifier == "" || strings.EqualFold(qualifier, alias) || strings.EqualFold(qualifier, table[strings.IndexByte(table, '.')+1:])
		if meant && (slices.Contains(tables, table) || strings.Contains(table, ".")) {
			columns = append(columns, s.names(ctx, "describe "+table)...)
		}
	}
}

func (s *shell) commandChoices(ctx context.Context, earlier []string, word string) []string {
	if len(earlier) == 0 {
		return commandNames()
	}
	first := len(earlier) == 1
	switch name := earlier[0]; {
	case name == ".format":
		return output.Formats
	case name == ".timer":
		return []string{"on", "off"}
	case name == ".schema" || name == ".tables":
		return s.column(ctx, "show tables")
	case name == ".queries":
		return saved.Names()
	case name == ".chart":
		var names []string
		for _, column := range s.results.columns {
			names = append(names, column.Name)
		}
		return names
	case name == ".etl" && first:
		return []string{"videos", "users", "tvplay"}
	case name == ".export" && first:
		return slices.Concat(saved.Names(), s.column(ctx, "show tables"))
	case name == ".run" && first:
		return slices.Concat(saved.Names(), paths(word))
	case name == ".run":
		query, _ := saved.Find(earlier[1], "")
		var keys []string
		for _, parameter := range query.Parameters() {
			keys = append(keys, parameter.Name+"=")
		}
		return keys
	}
	return paths(word)
}

func paths(typed string) (found []string) {
	dir, start := filepath.Split(typed)
	listed, _ := os.ReadDir(filepath.Clean(dir)) // a folder that cannot be read offers nothing
	for _, entry := range listed {
		name := entry.Name()
		if !strings.HasPrefix(name, start) || start == "" && strings.HasPrefix(name, ".") {
			continue
		} else if entry.IsDir() {
			name += "/"
		}
		found = append(found, dir+name)
	}
	return found
}

func matching(word string, choices []string) (found []string) {
	for _, choice := range choices {
		if strings.HasPrefix(strings.ToLower(strings.TrimPrefix(choice, "`")), strings.ToLower(strings.TrimPrefix(word, "`"))) && !slices.Contains(found, choice) {
			found = append(found, choice)
		}
	}
	return found
}
