package strict

import (
	_ "embed"
	"slices"
	"strconv"
	"strings"

	"github.com/gulisql/gulisql/internal/compile/syntax"
	"github.com/gulisql/gulisql/internal/hive/lazy"
	"github.com/gulisql/gulisql/internal/hive/settings"
)

// hiveKeys has a line for each of Hive's settings: its name after "hive.", and its type, its values with | between them, or "fixed".
// A name that ends in a dot stands for a family that tunes a cluster, and whose members are not all listed.
// It is searched as it is, so nothing is loaded.
//
//go:embed hive_keys.txt
var hiveKeys string

const start = syntax.Pos(0)

// Set checks a SET of a setting or variable.
func Set(s *settings.Settings, name, value string) error {
	name = strings.TrimPrefix(name, settings.Conf)
	key, isHives := strings.CutPrefix(name, "hive.")
	if !isHives || !On(s) || isFalse(s.Get("hive.conf.validation")) {
		return nil
	}
	kind, known := kindOf(key)
	if !known {
		return unknownKey(name)
	} else if kind == "fixed" {
		return refuse(start, "%s cannot be changed while Hive runs", name).WithHint("leave it out")
	} else if wanted := lacking(kind, value); wanted != "" {
		return refuse(start, "%s cannot be %q", name, value).WithHint("it takes %s", wanted)
	}
	return nil
}

// Initial checks the settings that a session starts with.
func Initial(s *settings.Settings) error {
	if !On(s) {
		return nil
	}
	for _, name := range s.Names() {
		// Hive's command line reads those of its log before it has any settings.
		if name == "hive.root.logger" || strings.HasPrefix(name, "hive.log.") {
			continue
		} else if err := Set(s, name, s.Get(name)); err != nil {
			return err
		}
	}
	return nil
}

func kindOf(key string) (kind string, known bool) {
	if _, rest, found := strings.Cut(hiveKeys, "\n"+key+" "); found && !strings.ContainsAny(key, " \n") {
		kind, _, _ = strings.Cut(rest, "\n")
		return strings.TrimSpace(kind), true
	}
	for end := range key {
		if key[end] == '.' && strings.Contains(hiveKeys, "\n"+key[:end+1]+" ") {
			return "any", true
		}
	}
	return "", false
}

func unknownKey(name string) error {
	var names []string
	for line := range strings.Lines(hiveKeys) {
		if key, _, _ := strings.Cut(line, " "); key != "#" {
			names = append(names, "hive."+key)
		}
	}
	err := refuse(start, "Hive has no setting %s", name)
	if closest := syntax.Suggest(name, names); closest != "" {
		return err.WithHint("did you mean %s?", closest)
	}
	return err.WithHint("give a variable of your own a name without hive., or set hive.conf.validation=false")
}

var (
	duration = lazy.Regexp(`(?i)^\d+ *(d|day.*|h|hour.*|m|min.*|s|sec.*|ms|msec.*|us|usec.*|ns|nsec.*|l)?$`)
	size     = lazy.Regexp(`(?i)^\d+ *([kmgtp]b|b|bytes)?$`)
)

// lacking says what a kind of setting takes, or gives "" if the value is that.
func lacking(kind, value string) (wanted string) {
	var err error
	fits := true
	switch kind {
	case "any": // also for a boolean, where Hive reads any other word as the default
	case "int":
		_, err = strconv.ParseInt(value, 10, 32)
		wanted = "a whole number up to 2147483647"
	case "long":
		_, err = strconv.ParseInt(value, 10, 64)
		wanted = "a whole number"
	case "float":
		_, err = strconv.ParseFloat(strings.TrimRight(value, "fFdD"), 64)
		wanted = "a number"
	case "time":
		fits, wanted = duration().MatchString(strings.TrimPrefix(value, "-")), "a time such as 30s"
	case "size":
		fits, wanted = size().MatchString(value), "a size such as 256mb"
	default:
		values := strings.Split(kind, "|")
		fits, wanted = slices.Contains(values, strings.ToLower(value)), "one of "+strings.Join(values, ", ")
	}
	if fits && err == nil {
		return ""
	}
	return wanted
}

func isTrue(value string) bool  { return strings.EqualFold(value, "true") }
func isFalse(value string) bool { return strings.EqualFold(value, "false") }
