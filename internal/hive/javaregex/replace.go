package javaregex

import (
	"cmp"
	"errors"
	"fmt"
	"strings"
)

// ReplaceAll replaces every match. In the replacement $1 and ${name} are groups, and a backslash quotes.
// As in Java, a faulty replacement is an error only if something matches.
func (re *Regexp) ReplaceAll(text, replacement string) (string, error) {
	if re.plain != "" && !strings.ContainsAny(replacement, `\$`) {
		return strings.ReplaceAll(text, re.plain, replacement), nil
	}
	matches, err := re.FindAll(text, -1)
	if len(matches) == 0 {
		return text, err
	}
	var out []byte
	copied := 0
	for _, m := range matches {
		if out, err = re.expand(append(out, text[copied:m.bounds[0]]...), replacement, m); err != nil {
			return "", fmt.Errorf("replacement %.200q: %w", replacement, err)
		}
		copied = m.bounds[1]
	}
	return string(append(out, text[copied:]...)), nil
}

func (re *Regexp) expand(out []byte, replacement string, m Match) ([]byte, error) {
	for {
		i := strings.IndexAny(replacement, `\$`)
		if i < 0 {
			return append(out, replacement...), nil
		}
		out = append(out, replacement[:i]...)
		mark, rest := replacement[i], replacement[i+1:]
		if mark == '\\' {
			if rest == "" {
				return nil, errors.New(`it ends in a backslash; write \\ for the character`)
			}
			out, replacement = append(out, rest[0]), rest[1:]
			continue
		}
		number, rest, err := re.groupReference(rest)
		if err != nil {
			return nil, err
		}
		group, _ := m.Group(number)
		out, replacement = append(out, group...), rest
	}
}

// groupReference reads what follows a $: a name in braces, or as many digits as name a group.
func (re *Regexp) groupReference(text string) (number int, rest string, err error) {
	if braced, ok := strings.CutPrefix(text, "{"); ok {
		name, rest, closed := strings.Cut(braced, "}")
		if !closed || re.names[name] == 0 {
			return 0, "", fmt.Errorf("no group is named %q", name)
		}
		return re.names[name], rest, nil
	}
	if text == "" || !isDigit(rune(text[0])) {
		return 0, "", errors.New(`expected a group's number after $; write \$ for the character`)
	}
	number, rest = int(text[0]-'0'), text[1:]
	if number > re.groups {
		return 0, "", fmt.Errorf("there is no group %d", number)
	}
	for rest != "" && isDigit(rune(rest[0])) && number*10+int(rest[0]-'0') <= re.groups {
		number, rest = number*10+int(rest[0]-'0'), rest[1:]
	}
	return number, rest, nil
}

// Split cuts text at the matches. A positive limit is the most parts; 0 drops empty parts from the end;
// a negative one keeps them. An empty match at the start makes no empty part.
func (re *Regexp) Split(text string, limit int) ([]string, error) {
	return re.AppendSplit(nil, text, limit)
}

// AppendSplit appends the parts that Split gives.
func (re *Regexp) AppendSplit(parts []string, text string, limit int) ([]string, error) {
	first, start := len(parts), 0
	mayCut := func() bool { return limit <= 0 || len(parts)-first < limit-1 }
	if re.plain != "" {
		for mayCut() {
			length := strings.Index(text[start:], re.plain)
			if length < 0 {
				break
			}
			parts, start = append(parts, text[start:start+length]), start+length+len(re.plain)
		}
	} else {
		matches, err := re.FindAll(text, cmp.Or(limit, -1))
		if err != nil {
			return parts, err
		}
		for _, m := range matches {
			if m.bounds[1] > 0 && mayCut() {
				parts, start = append(parts, text[start:m.bounds[0]]), m.bounds[1]
			}
		}
	}
	parts = append(parts, text[start:])
	for limit == 0 && start > 0 && len(parts) > first && parts[len(parts)-1] == "" {
		parts = parts[:len(parts)-1]
	}
	return parts, nil
}
