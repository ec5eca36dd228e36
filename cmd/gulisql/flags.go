package main

import (
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/gulisql/gulisql/internal/hive/hivepath"
)

// pairs is a KEY=VALUE flag that may be repeated. Unlike pflag's own, it leaves commas and quotes alone.
type pairs map[string]string

func (p *pairs) Set(pair string) error {
	key, text, ok := strings.Cut(pair, "=")
	if !ok || key == "" {
		return errors.New("expected KEY=VALUE")
	}
	if *p == nil {
		*p = pairs{}
	}
	(*p)[key] = text
	return nil
}

func (*pairs) String() string { return "" }
func (*pairs) Type() string   { return "KEY=VALUE" }

// choice is a flag that takes one of a few words.
type choice struct {
	value   string
	allowed []string
}

func (c *choice) Set(word string) error {
	if !slices.Contains(c.allowed, word) {
		return errors.New("expected " + c.help())
	}
	c.value = word
	return nil
}

func (c *choice) help() string   { return "one of " + strings.Join(c.allowed, ", ") }
func (c *choice) String() string { return c.value }
func (*choice) Type() string     { return "NAME" }

// expanded fills in the wildcards of paths, which the shells of Windows leave to the program.
func expanded(paths []string) (all []string) {
	for _, path := range paths {
		path = hivepath.Typed(path)
		matches, _ := filepath.Glob(path)
		if _, err := os.Lstat(path); err == nil || matches == nil {
			matches = []string{path}
		}
		all = append(all, matches...)
	}
	return all
}

// withTwoDashes respells the long flags that Hive takes with one dash too.
func withTwoDashes(args []string) []string {
	respelled := append([]string{}, args...) // never nil, for which cobra would read os.Args
	for i, arg := range args {
		name, _, _ := strings.Cut(arg, "=")
		if slices.Contains([]string{"-hivevar", "-hiveconf", "-define", "-database", "-silent", "-verbose", "-help"}, name) && !slices.Contains(args[:i], "dfs") && !slices.Contains(args[:i], "hadoop") {
			respelled[i] = "-" + arg
		}
	}
	return respelled
}
