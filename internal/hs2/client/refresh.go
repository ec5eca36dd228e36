package client

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/gulisql/gulisql/internal/hive/lazy"
)

// remembered finds in a plan what a Spark session keeps a list of files for: a table that it reads or writes itself,
// and a temporary view.
var remembered = lazy.Regexp(`\bRelation (?:spark_catalog\.)?(\w+)\.(\w+)\[` +
	"|InsertIntoHadoopFsRelationCommand .*?, (?:`spark_catalog`\\.)?`(\\w+)`\\.`(\\w+)`" +
	"|\\bView \\((?:`(global_temp)`\\.)?`([^`]+)`, ")

// Refresh makes Spark list anew the files of each table that a statement uses, through views too. A session would else
// miss what others have written since it first used the table, and no setting of the session's turns that off.
func (e *Engine) Refresh(ctx context.Context, statement string) error {
	first := firstWord(statement)
	if e.spark && first == "execute" {
		return errors.New("EXECUTE IMMEDIATE is not supported, as it could read old rows; write the statement itself, with ${name} for what varies")
	} else if !e.spark || !IsQuery(statement) && !slices.Contains([]string{"insert", "create", "replace", "cache", "merge", "update", "delete", "map", "reduce", "set"}, first) {
		return nil
	}
	plan, err := e.rows(ctx, "EXPLAIN EXTENDED "+statement)
	if err != nil && !errors.As(err, new(refusal)) {
		return err
	}
	text, tables := fmt.Sprint(plan), map[string]bool{}
	for _, found := range remembered().FindAllStringSubmatch(text, -1) {
		parts := slices.DeleteFunc(found[1:], func(part string) bool { return part == "" })
		tables["`"+strings.Join(parts, "`.`")+"`"] = true
	}
	// What is remembered of a table may be just why there is no plan.
	if maps.Copy(e.used, tables); !strings.Contains(text, "== Physical Plan ==") {
		tables = e.used
	}
	for _, table := range slices.Sorted(maps.Keys(tables)) {
		if _, err := e.rows(ctx, "REFRESH TABLE "+table); err != nil {
			if delete(e.used, table); !strings.Contains(err.Error(), "_NOT_FOUND]") {
				return fmt.Errorf("looking for new files of %s: %w", table, err)
			}
		}
	}
	return nil
}
