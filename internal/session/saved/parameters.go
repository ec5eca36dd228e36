package saved

import (
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/gulisql/gulisql/internal/compile/syntax"
	"github.com/gulisql/gulisql/internal/hive/lazy"
)

// Parameter is a variable that a script sets or reads.
type Parameter struct {
	Name, Default string
	quoted, bare  bool // where the script reads it: inside a string, outside one, or both
}

var (
	declaration = lazy.Regexp(`(?im)(?:^|;)\s*set\s+hivevar:([^\s=;]+)\s*=([^;\n]*)`)
	reference   = lazy.Regexp(`\$\{(?:hivevar:)?([^\s${}:]+)\}`)
	// piece matches a comment, a name in backticks, a string, or a reference outside all three.
	piece     = lazy.Regexp(`(?s)--[^\n]*|` + "`[^`]*`" + `|'(?:[^'\\]|\\.)*'|"(?:[^"\\]|\\.)*"|` + reference().String())
	tableName = lazy.Regexp(`^[\pL\pN_]+(\.[\pL\pN_]+)?$`)
)

// Parameters lists the variables that the script sets, and then those that it only reads.
func (q Query) Parameters() []Parameter {
	var all []Parameter
	add := func(p Parameter) *Parameter {
		if i := slices.IndexFunc(all, func(known Parameter) bool { return known.Name == p.Name }); i >= 0 {
			return &all[i]
		}
		all = append(all, p)
		return &all[len(all)-1]
	}
	for _, match := range declaration().FindAllStringSubmatch(q.Text, -1) {
		add(Parameter{Name: match[1], Default: strings.TrimSpace(match[2])})
	}
	for _, text := range piece().FindAllString(q.Text, -1) {
		if strings.HasPrefix(text, "--") {
			continue
		}
		quoted := text[0] == '\'' || text[0] == '"'
		for _, match := range reference().FindAllStringSubmatch(text, -1) {
			p := add(Parameter{Name: match[1]})
			p.quoted, p.bare = p.quoted || quoted, p.bare || !quoted
		}
	}
	return all
}

// Bind returns the text to put in place of each parameter that is given a value, by a KEY=VALUE pair or else by
// a variable. A pair must name a parameter; a variable need not.
func (q Query) Bind(pairs []string, variables map[string]string) (map[string]string, error) {
	parameters := q.Parameters()
	given := map[string]string{}
	maps.Copy(given, variables)
	for _, pair := range pairs {
		key, text, ok := strings.Cut(pair, "=")
		if !ok {
			return nil, fmt.Errorf("expected KEY=VALUE, found %q", pair)
		}
		if err := q.checkKey(key, parameters); err != nil {
			return nil, err
		}
		given[key] = text
	}
	arguments := map[string]string{}
	for _, p := range parameters {
		text, ok := given[p.Name]
		if !ok {
			continue
		}
		if wanted := q.mismatch(p, text); wanted != "" {
			return nil, fmt.Errorf("%s: %s must be %s, not %q", q.Name, p.Name, wanted, text)
		}
		if p.quoted {
			text = syntax.StringEscapes.Replace(text)
		} else if q.builtIn && !isSize(p.Default) && !isSwitch(p.Default) {
			text, _ = QuoteTable(text)
		}
		arguments[p.Name] = text
	}
	return arguments, nil
}

// QuoteTable puts NAME or DATABASE.NAME in backticks, as it may be a reserved word. It is false for other text.
func QuoteTable(name string) (string, bool) {
	return "`" + strings.ReplaceAll(name, ".", "`.`") + "`", tableName().MatchString(name)
}

func (q Query) checkKey(key string, parameters []Parameter) error {
	var names []string
	for _, p := range parameters {
		names = append(names, p.Name)
	}
	if slices.Contains(names, key) {
		return nil
	}
	hint := "it takes none"
	if near := syntax.Suggest(key, names); near != "" {
		hint = "did you mean " + near + "?"
	} else if len(names) > 0 {
		hint = "it takes " + strings.Join(names, ", ")
	}
	return fmt.Errorf("%s has no parameter %q; %s", q.Name, key, hint)
}

// mismatch says what the parameter takes, or "" if it takes text.
func (q Query) mismatch(p Parameter, text string) string {
	switch {
	case !p.bare:
	case p.quoted && syntax.StringEscapes.Replace(text) != text:
		return "free of quotes, backslashes and semicolons, as the script reads it both inside and outside a string"
	case !q.builtIn:
	case isSize(p.Default):
		if !isSize(text) {
			return "a whole number from 0 to 2147483647"
		}
	case isSwitch(p.Default):
		if !isSwitch(text) {
			return "true or false"
		}
	case !tableName().MatchString(text):
		return "a table's name"
	}
	return ""
}

func isSize(text string) bool {
	_, err := strconv.ParseUint(text, 10, 31)
	return err == nil
}

func isSwitch(text string) bool {
	return strings.EqualFold(text, "true") || strings.EqualFold(text, "false")
}

// Filled returns a saved query's statements with the values of its parameters in place, and so without its SET lines.
func (q Query) Filled(arguments map[string]string) string {
	defaults := map[string]string{}
	for _, p := range q.Parameters() {
		defaults[p.Name] = p.Default
	}
	maps.Copy(defaults, arguments)
	var statements []string
	pieces, _ := syntax.Split(q.Text)
	for _, piece := range pieces {
		if !declaration().MatchString(piece.Text) {
			statements = append(statements, reference().ReplaceAllStringFunc(piece.Text, func(written string) string {
				return defaults[reference().FindStringSubmatch(written)[1]]
			}))
		}
	}
	return strings.Join(statements, ";\n\n")
}
