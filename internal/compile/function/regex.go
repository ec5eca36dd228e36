package function

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/gulisql/gulisql/internal/compile/plan"
	"github.com/gulisql/gulisql/internal/hive/javaregex"
	"github.com/gulisql/gulisql/internal/hive/types"
	"github.com/gulisql/gulisql/internal/hive/value"
)

func regexFunctions() []Function {
	return area("Patterns",
		Function{Name: "like", Usage: "text LIKE pattern", Help: "Whether the whole text fits a pattern in which % is any text and _ any character.", Bind: taking(like(plan.And), text, text)},
		Function{Name: "likeany", Usage: "text LIKE ANY (pattern, ...)", Help: "Whether the text fits one of the patterns.", Bind: taking(like(plan.Or), text, text, text.more())},
		Function{Name: "likeall", Usage: "text LIKE ALL (pattern, ...)", Help: "Whether the text fits all of the patterns.", Bind: taking(like(plan.And), text, text, text.more())},
		Function{Name: "rlike", Aliases: []string{"regexp"}, Usage: "text RLIKE regex", Help: "Whether a regular expression of Java's matches anywhere in the text.", Bind: taking(regexpLike, text, text)},
		Function{Name: "regexp_extract", Usage: "regexp_extract(text, regex[, group])", Help: "A group of the first match, 1 unless given; '' if nothing matches.",
			Bind: taking(regexpExtract, text, text, smallInt.or(int64(1)))},
		Function{Name: "regexp_replace", Usage: "regexp_replace(text, regex, replacement)", Help: "The text with every match replaced; $1 in the replacement is a group.",
			Bind: taking(regexpReplace, text, text, text)},
		Function{Name: "split", Usage: "split(text, regex)", Help: "An array of the pieces between the matches.", Bind: taking(split, text, text)},
		Function{Name: "str_to_map", Usage: "str_to_map(text[, between_pairs[, within_pair]])", Help: "A map from a text such as 'a:1,b:2'. The separators are regular expressions.",
			Bind: taking(textToMap, onlyText, onlyText.or(","), onlyText.or(":"))},
	)
}

// WholeMatcher compiles a regular expression into a test of whether it matches a whole name.
func WholeMatcher(pattern string) (func(string) bool, error) {
	re, err := javaregex.Compile(pattern)
	return func(name string) bool {
		match, _ := re.MatchWhole(name) // a name is too short to run out of time
		return match != nil
	}, err
}

// In Hive a backslash escapes only % and _, and is itself anywhere else.
var likeEscapes = strings.NewReplacer(`\%`, `\%`, `\_`, `\_`, `\`, `\\`)

func like(join func(...plan.Expr) plan.Expr) Binder {
	return func(c *Call) (plan.Expr, error) {
		if slices.ContainsFunc(c.Args, isNull) {
			return literal(nil, types.Boolean), nil
		}
		var tests []plan.Expr
		for i, pattern := range c.Args[1:] {
			if written, _ := c.constant(i + 1); written != nil && !strings.Contains(written.(string), `\`) {
				tests = append(tests, plan.Test(plan.Like, c.Args[0], pattern))
				continue
			}
			escaped := native("like_pattern", types.String, func(args []any) (any, error) { return likeEscapes.Replace(args[0].(string)), nil }, pattern)
			tests = append(tests, plan.Test(plan.LikeEscaped, c.Args[0], escaped))
		}
		return join(tests...), nil
	}
}

// withRegex binds a call whose second argument is a regular expression. If that is a constant which DuckDB's engine
// runs as Java's would, lower may return a faster form.
func withRegex(c *Call, t types.Type, fn func(re *javaregex.Regexp, args []any) (any, error), lower func(re *javaregex.Regexp, re2 plan.Expr) plan.Expr) (plan.Expr, error) {
	compile := remembering(javaregex.Compile)
	if written, _ := c.constant(1); written != nil {
		re, err := compile(written.(string))
		if err != nil {
			return nil, err
		}
		if re2, exact := re.RE2(); exact && !plan.AllConstant(c.Args...) {
			if lowered := lower(re, literal(re2, types.String)); lowered != nil {
				return lowered, nil
			}
		}
	}
	return native(c.Name, t, func(args []any) (any, error) {
		re, err := compile(args[1].(string))
		if err != nil {
			return nil, fmt.Errorf("%s: %w", c.Name, err)
		}
		return fn(re, args)
	}, c.Args...), nil
}

// regexpLike is false for the empty pattern, as in Hive.
func regexpLike(c *Call) (plan.Expr, error) {
	return withRegex(c, types.Boolean, func(re *javaregex.Regexp, args []any) (any, error) {
		found, err := re.Contains(args[0].(string))
		return found && re.String() != "", err
	}, func(re *javaregex.Regexp, re2 plan.Expr) plan.Expr {
		if re.String() == "" {
			return nil
		}
		return plan.Test(plan.RegexMatches, c.Args[0], re2)
	})
}

func regexpExtract(c *Call) (plan.Expr, error) {
	return withRegex(c, types.String, func(re *javaregex.Regexp, args []any) (any, error) {
		match, err := re.Find(args[0].(string))
		group := int(args[2].(int64))
		if match == nil {
			return "", err
		} else if group < 0 || group > re.Groups() {
			return nil, fmt.Errorf("%s: the pattern %s has no group %d; group 0 is the whole match", c.Name, re, group)
		}
		return value.OrNull(match.Group(group)), nil
	}, func(re *javaregex.Regexp, re2 plan.Expr) plan.Expr {
		// DuckDB gives '' for a group that took no part, so the pattern must have no way around one.
		written, _ := c.constant(2)
		group, known := written.(int64)
		if !known || group < 0 || group > int64(min(re.Groups(), 9)) || group > 0 && optionalGroup.MatchString(re.String()) {
			return nil
		}
		return operator(plan.RegexExtract, types.String, c.Args[0], re2, c.Args[2])
	})
}

var optionalGroup = regexp.MustCompile(`\||\)\s*[?*{]|\(\?[a-zA-Z-]*x`)

func regexpReplace(c *Call) (plan.Expr, error) {
	return withRegex(c, types.String, func(re *javaregex.Regexp, args []any) (any, error) {
		return re.ReplaceAll(args[0].(string), args[2].(string))
	}, func(re *javaregex.Regexp, re2 plan.Expr) plan.Expr {
		if written, _ := c.constant(2); written == nil || strings.ContainsAny(written.(string), `$\`) || re.MatchesEmpty() {
			return nil
		}
		return operator(plan.RegexReplace, types.String, c.Args[0], re2, c.Args[2])
	})
}

// plainSeparator matches a pattern that stands for just one text, such as , or \|.
var plainSeparator = regexp.MustCompile(`^(?:[^\\.\[\]{}()*+?^$|]|\\[[:punct:]])+$`)

var escapedSign = regexp.MustCompile(`\\(.)`)

func split(c *Call) (plan.Expr, error) {
	t := types.Array(types.String)
	return withRegex(c, t, func(re *javaregex.Regexp, args []any) (any, error) {
		pieces, err := re.Split(args[0].(string), -1)
		elements := make([]any, len(pieces))
		for i, piece := range pieces {
			elements[i] = piece
		}
		return elements, err
	}, func(re *javaregex.Regexp, _ plan.Expr) plan.Expr {
		if !plainSeparator.MatchString(re.String()) {
			return nil
		}
		return operator(plan.SplitAt, t, c.Args[0], literal(escapedSign.ReplaceAllString(re.String(), "$1"), types.String))
	})
}

// textToMap gives an empty map for NULL, as in Hive.
func textToMap(c *Call) (plan.Expr, error) {
	compile := remembering(javaregex.Compile)
	cut := func(text string, pattern any, fallback string, limit int) ([]string, error) {
		if written, ok := pattern.(string); ok {
			fallback = written
		}
		re, err := compile(fallback)
		if err != nil {
			return nil, fmt.Errorf("%s: %w", c.Name, err)
		}
		return re.Split(text, limit)
	}
	return nativeWithNulls(c.Name, types.Map(types.String, types.String), func(args []any) (any, error) {
		entries := value.Map{}
		if args[0] == nil {
			return entries, nil
		}
		pairs, err := cut(args[0].(string), args[1], ",", 0)
		for _, pair := range pairs {
			switch parts, err := cut(pair, args[2], ":", 2); {
			case err != nil:
				return nil, err
			case len(parts) == 2:
				entries = entries.Put(parts[0], parts[1])
			default:
				entries = entries.Put(pair, nil)
			}
		}
		return entries, err
	}, c.Args...), nil
}
