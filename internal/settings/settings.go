// Package settings holds what SET changes: Hive's settings and variables.
package settings

import (
	"fmt"
	"maps"
	"os"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

// defaults lists the settings that gulisql honours, with the values that Hive 3.1.3 starts with.
// Any other may be set, and changes nothing.
var defaults = map[string]string{
	"gulisql.debug":                            "false",
	"gulisql.memory.limit":                     "",
	"hive.cli.errors.ignore":                   "false",
	"hive.cli.print.current.db":                "true",
	"hive.cli.print.escape.crlf":               "false",
	"hive.cli.print.header":                    "false",
	"hive.default.fileformat":                  "TextFile",
	"hive.exec.drop.ignorenonexistent":         "true",
	"hive.exec.dynamic.partition":              "true",
	"hive.exec.schema.evolution":               "true",
	"hive.msck.path.validation":                "throw",
	"hive.exec.dynamic.partition.mode":         "strict",
	"hive.exec.max.dynamic.partitions":         "1000",
	"hive.exec.max.dynamic.partitions.pernode": "100",
	"hive.groupby.orderby.position.alias":      "false",
	"hive.groupby.position.alias":              "false",
	"hive.int.timestamp.conversion.in.seconds": "false",
	"hive.lazysimple.extended_boolean_literal": "false",
	"hive.orderby.position.alias":              "true",
	"hive.resultset.use.unique.column.names":   "true",
	"hive.strict.checks.cartesian.product":     "false",
	"hive.strict.checks.no.partition.filter":   "false",
	"hive.strict.checks.orderby.no.limit":      "false",
	"hive.support.quoted.identifiers":          "column",
	"hive.variable.substitute":                 "true",

	"hive.metastore.disallow.incompatible.col.type.changes": "true",
}

// The prefixes by which SET and ${...} name each kind of variable.
const (
	Variable = "hivevar:"
	Conf     = "hiveconf:"
	System   = "system:"
	Env      = "env:"
)

// IsClients reports whether a name is that of a variable, or of a setting that no server needs to hear of.
func IsClients(name string) bool {
	name = strings.TrimPrefix(name, Conf)
	return strings.Contains(name, ":") || strings.HasPrefix(name, "hive.cli.") || strings.HasPrefix(name, "gulisql.")
}

// Settings is one session's settings and variables.
type Settings struct {
	values  map[string]string // by name, with the prefix unless that is Conf
	initial map[string]string
}

// New starts from Hive's defaults, and the settings and variables of the command line.
func New(conf, variables map[string]string) (*Settings, error) {
	s := &Settings{values: maps.Clone(defaults)}
	s.values[System+"user.name"] = UserName()
	s.values[System+"java.io.tmpdir"] = os.TempDir()
	for name, text := range variables {
		s.values[Variable+name] = text
	}
	for name, text := range conf {
		if err := s.Set(name, text); err != nil {
			return nil, err
		}
	}
	s.initial = maps.Clone(s.values)
	return s, nil
}

// Lookup returns a setting, or a variable if the name has its prefix.
func (s *Settings) Lookup(name string) (string, bool) {
	if variable, ok := strings.CutPrefix(name, Env); ok {
		return os.LookupEnv(variable)
	}
	text, ok := s.values[strings.TrimPrefix(name, Conf)]
	return text, ok
}

// Get returns a setting, or "".
func (s *Settings) Get(name string) string {
	text, _ := s.Lookup(name)
	return text
}

// Bool returns a setting that is true or false.
func (s *Settings) Bool(name string) bool { return strings.EqualFold(s.Get(name), "true") }

// Int returns a setting that is a number.
func (s *Settings) Int(name string) int {
	n, _ := strconv.Atoi(s.Get(name)) // Set has checked it
	return n
}

// Strict reports whether one of Hive's strict checks is on. Once hive.mapred.mode is set, it decides for them all.
func (s *Settings) Strict(check string) bool {
	if mode, set := s.Lookup("hive.mapred.mode"); set {
		return strings.EqualFold(mode, "strict")
	}
	return s.Bool("hive.strict.checks." + check)
}

var memorySize = regexp.MustCompile(`(?i)^(?:[1-9]\d{0,5} ?[MG]i?B)?$`)

// Set changes a setting, or a variable if the name has its prefix.
func (s *Settings) Set(name, text string) error {
	if strings.HasPrefix(name, Env) {
		return fmt.Errorf("%s is the environment's, and cannot be set", name)
	}
	name = strings.TrimPrefix(name, Conf)
	if _, err := strconv.Atoi(defaults[name]); err == nil {
		if _, err := strconv.Atoi(text); err != nil {
			return fmt.Errorf("%s takes a number, not %q", name, text)
		}
	}
	if name == "gulisql.memory.limit" && !memorySize.MatchString(text) {
		return fmt.Errorf("%s takes a size such as 500MB or 2GB, not %q", name, text)
	}
	s.values[name] = text
	return nil
}

// Reset puts the named settings, or else all, back to how the session began. Variables stay.
func (s *Settings) Reset(names ...string) {
	if len(names) == 0 {
		names = slices.DeleteFunc(s.Names(), func(name string) bool { return strings.Contains(name, ":") })
	}
	for _, name := range names {
		if text, ok := s.initial[name]; ok {
			s.values[name] = text
		} else {
			delete(s.values, name)
		}
	}
}

// Names lists every setting and variable, in order.
func (s *Settings) Names() []string { return slices.Sorted(maps.Keys(s.values)) }
