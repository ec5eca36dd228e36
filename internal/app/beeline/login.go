package beeline

import (
	"cmp"
	"errors"
	"maps"
	"strings"

	"github.com/gulisql/gulisql/internal/hive/settings"
)

const urlStart = "jdbc:hive2://"

// Login is how a session starts.
type Login struct {
	User, Database      string
	Settings, Variables map[string]string
}

// at adds what a URL says, where the flags have not said otherwise. How to reach the server does not matter.
// The error does not quote the URL, which may hold a password.
func (l Login) at(url string) (Login, error) {
	url, ok := strings.CutPrefix(strings.Trim(url, `'"`), urlStart)
	if !ok {
		return l, errors.New("the URL must start with " + urlStart + ", since only Hive is here")
	}
	url, variables, _ := strings.Cut(url, "#")
	url, conf, _ := strings.Cut(url, "?")
	url, options, _ := strings.Cut(url, ";")
	_, database, _ := strings.Cut(url, "/")
	full := Login{cmp.Or(l.User, pairs(options)["user"], "anonymous"), database, pairs(conf), pairs(variables)}
	if _, has := pairs(options)["initFile"]; has {
		return l, errors.New("initFile in the URL is not supported; use -i FILE")
	}
	maps.Copy(full.Settings, l.Settings)
	maps.Copy(full.Variables, l.Variables)
	return full, nil
}

func pairs(list string) map[string]string {
	all := map[string]string{}
	for pair := range strings.SplitSeq(list, ";") {
		if key, text, ok := strings.Cut(pair, "="); ok {
			all[strings.TrimPrefix(key, settings.Conf)] = text
		}
	}
	return all
}
