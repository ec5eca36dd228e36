package function

import (
	"regexp"
	"slices"
	"strings"

	"github.com/gulisql/gulisql/internal/hive/types"
	"github.com/gulisql/gulisql/internal/hive/value"
)

func urlFunctions() []Function {
	return slices.Concat(area("JSON, XML and URLs",
		Function{Name: "parse_url", Usage: "parse_url(url, part[, key])", Help: "A URL's HOST, PATH, QUERY, REF, PROTOCOL, AUTHORITY, FILE or USERINFO, or one key of its QUERY.",
			Bind: inGo(types.String, parseURL, text, text, text.or(nil))},
	), area("Table functions",
		Function{Name: "parse_url_tuple", Kind: Table, Usage: "parse_url_tuple(url, part, ...)", Help: "One row with parts of a URL, such as 'HOST' or 'QUERY:key'.", Bind: tuple(urlParts)},
	))
}

func parseURL(args []any) (any, error) {
	part := args[1].(string)
	if len(args) == 3 {
		return urlParts(args[0].(string))(part + ":" + args[2].(string)), nil
	}
	return value.OrNull(urlParts(args[0].(string))(part), !strings.Contains(part, ":")), nil
}

// urlForm cuts a URL as java.net.URL does, which decodes nothing and checks little. net/url does both.
var urlForm = regexp.MustCompile(`(?s)^(?P<PROTOCOL>(?i:https?|ftp|file|mailto)):` +
	`(?://(?P<AUTHORITY>(?:(?P<USERINFO>[^/?#@]*)@)?(?P<HOST>\[[^/?#\]]*\]|[^/?#:]*)(?::\d*)?))?` +
	`(?P<FILE>(?P<PATH>[^?#]*)(?:\?(?P<QUERY>[^#]*))?)(?:#(?P<REF>.*))?$`)

func urlParts(url string) func(part string) any {
	url = strings.TrimSpace(url)
	spans := urlForm.FindStringSubmatchIndex(url)
	group := func(name string) any {
		if i := urlForm.SubexpIndex(name); spans != nil && i > 0 && spans[2*i] >= 0 {
			return url[spans[2*i]:spans[2*i+1]]
		}
		return nil
	}
	if path, _ := group("PATH").(string); group("AUTHORITY") != nil && path != "" && path[0] != '/' {
		spans = nil // the port is no number
	}
	return func(part string) any {
		if key, ok := strings.CutPrefix(part, "QUERY:"); ok {
			query, _ := group("QUERY").(string)
			for pair := range strings.SplitSeq(query, "&") {
				if found, ok := strings.CutPrefix(pair, key+"="); ok {
					return found
				}
			}
			return nil
		}
		found, ok := group(part).(string)
		if part == "PROTOCOL" {
			found = strings.ToLower(found)
		}
		return value.OrNull(found, ok || part == "HOST" && spans != nil)
	}
}
