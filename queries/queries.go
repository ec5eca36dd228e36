// Package queries holds the saved HiveQL scripts, which run on gulisql and on Hive alike.
//
// A script's first line says what it answers. Its parameters are the `set hivevar:` lines at the top.
package queries

import "embed"

// Files has one NAME.hql for each saved query, and one NAME.md for each saved notebook.
//
//go:embed *.hql *.md
var Files embed.FS
