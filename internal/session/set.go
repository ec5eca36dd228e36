package session

import (
	"context"
	"slices"
	"strings"

	"github.com/gulisql/gulisql/internal/compile/sqlerr"
	"github.com/gulisql/gulisql/internal/engine/strict"
	"github.com/gulisql/gulisql/internal/hive/lazy"
	"github.com/gulisql/gulisql/internal/hive/settings"
	"github.com/gulisql/gulisql/internal/hive/value"
	"github.com/gulisql/gulisql/internal/hive/vector"
)

var runsOn = lazy.Regexp(`(?i)\S.*\n\s*(?:select|with|from|insert|create|drop|alter|load|source|set|use|add|msck|truncate)\s`)

func (s *Session) set(ctx context.Context, text string, sink value.Sink) error {
	name, setting, assigns := strings.Cut(text, "=")
	name, setting = strings.TrimSpace(name), strings.TrimSpace(setting)
	_, isVariable := s.settings.Lookup(settings.Variable + name)
	onServer := s.server != nil && !settings.IsClients(name)
	if !assigns && onServer && !isVariable {
		return s.runOnServer(ctx, "SET "+strings.TrimPrefix(name, settings.Conf), sink)
	} else if !assigns {
		return s.showSettings(name, sink)
	}
	if variable, ok := strings.CutPrefix(name, settings.Variable); ok {
		if _, pinned := s.pinned[variable]; pinned {
			return nil
		}
	}
	if onServer {
		if err := s.server.Set(ctx, strings.TrimPrefix(name, settings.Conf), setting); err != nil {
			return err
		}
	} else if strict.On(s.settings) && !strings.HasPrefix(name, settings.Variable) && runsOn().MatchString(setting) {
		return sqlerr.At(0, "the value of %s takes in the next statement, which would never run", name).WithHint("end the line with a semicolon")
	} else if err := strict.Set(s.settings, name, setting); err != nil {
		return err
	}
	return s.settings.Set(name, setting)
}

func (s *Session) showSettings(name string, sink value.Sink) error {
	names := []string{name}
	switch name {
	case "":
		names = s.settings.Names()
	case "-v":
		names = s.settings.NamesWithDefaults()
	}
	for i, name := range names {
		setting, ok := s.settings.Lookup(name)
		if !ok {
			setting, ok = s.settings.Lookup(settings.Variable + name)
		}
		if !ok {
			setting, ok = settings.Default(name)
		}
		if names[i] = name + "=" + setting; !ok {
			names[i] = name + " is undefined"
		}
	}
	return send(vector.FromLines("", names...), sink)
}

func (s *Session) reset(ctx context.Context, names []string) error {
	s.settings.Reset(names...)
	servers := slices.DeleteFunc(slices.Clone(names), settings.IsClients)
	if s.server == nil || len(servers) == 0 && len(names) > 0 {
		return nil
	}
	return s.server.Reset(ctx, s.serverSettings(), servers...)
}

// serverSettings are those of the command line that are meant for a server.
func (s *Session) serverSettings() map[string]string {
	meant := map[string]string{}
	for name, text := range s.options.Settings {
		if !settings.IsClients(name) {
			meant[strings.TrimPrefix(name, settings.Conf)] = text
		}
	}
	return meant
}
