package remote

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"
)

// sparkSettings make Spark follow Hive's rules, and suit this client.
var sparkSettings = map[string]string{
	"spark.sql.ansi.enabled":                    "false",
	"spark.sql.storeAssignmentPolicy":           "LEGACY",
	"spark.sql.mapKeyDedupPolicy":               "LAST_WIN",
	"spark.sql.legacy.timeParserPolicy":         "LEGACY",
	"spark.sql.legacy.createHiveTableByDefault": "true",
	"spark.sql.sources.partitionOverwriteMode":  "dynamic",
	"spark.sql.variable.substitute":             "false",  // the session has done that, and Spark would blank an unset one
	"spark.sql.thriftServer.incrementalCollect": "true",   // else the server holds a whole result in memory
	"spark.sql.debug.maxToStringFields":         "100000", // else DESCRIBE cuts a wide struct short
}

func (e *Engine) wantedSettings() map[string]string {
	wanted := map[string]string{}
	if e.spark {
		maps.Copy(wanted, sparkSettings)
	}
	maps.Copy(wanted, e.settings)
	return wanted
}

func (e *Engine) applySettings(ctx context.Context) error { return e.setAll(ctx, e.wantedSettings()) }

func (e *Engine) setAll(ctx context.Context, settings map[string]string) error {
	for _, name := range slices.Sorted(maps.Keys(settings)) {
		if _, err := e.rows(ctx, "SET "+name+"="+settings[name]); err != nil {
			return fmt.Errorf("setting %s: %w", name, err)
		}
	}
	return nil
}

// Set changes a setting of the server's.
func (e *Engine) Set(ctx context.Context, name, text string) error {
	_, err := e.Rows(ctx, "SET "+name+"="+text)
	if err == nil {
		e.settings[name] = text
	}
	return err
}

// Reset puts the named settings, or else all, back to the server's own and to those of initial.
func (e *Engine) Reset(ctx context.Context, initial map[string]string, names ...string) error {
	if _, err := e.Rows(ctx, "RESET "+strings.Join(names, " ")); err != nil {
		return err
	}
	maps.DeleteFunc(e.settings, func(name, _ string) bool { return len(names) == 0 || slices.Contains(names, name) })
	for name, text := range initial {
		if _, kept := e.settings[name]; !kept {
			e.settings[name] = text
		}
	}
	return e.applySettings(ctx)
}

// With does some work under other settings.
func (e *Engine) With(ctx context.Context, settings map[string]string, work func() error) error {
	if err := e.Connect(ctx); err != nil {
		return err
	}
	err := e.setAll(ctx, settings)
	if err == nil {
		err = work()
	}
	wanted := e.wantedSettings()
	for name := range settings {
		restore := "RESET " + name
		if text, ok := wanted[name]; ok {
			restore = "SET " + name + "=" + text
		}
		if _, failed := e.rows(context.WithoutCancel(ctx), restore); !errors.Is(failed, ErrLost) {
			err = errors.Join(err, failed)
		}
	}
	return err
}
