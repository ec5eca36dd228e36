package test

import (
	"errors"
	"fmt"
	"reflect"
	"strings"

	"github.com/gulisql/gulisql/internal/compile/syntax"
)

var errLeavesScratch = errors.New("on a cluster a test must stay in its scratch database")

// staysInScratch refuses a statement that names a database, or a path of the cluster's.
func staysInScratch(statement syntax.Statement) error {
	if what := outside(reflect.ValueOf(statement), ""); what != "" {
		return fmt.Errorf("%w, and this statement %s", errLeavesScratch, what)
	}
	return nil
}

// outside goes through every field of the tree, so that a new kind of statement cannot be forgotten.
func outside(v reflect.Value, field string) (what string) {
	switch v.Kind() {
	case reflect.String:
		if v.String() != "" && field == "Database" {
			return "names the database " + v.String()
		} else if v.String() != "" && field == "Location" {
			return "names the path " + v.String()
		}
	case reflect.Pointer, reflect.Interface:
		if !v.IsNil() {
			return outside(v.Elem(), field)
		}
	case reflect.Slice:
		for i := 0; i < v.Len() && what == ""; i++ {
			what = outside(v.Index(i), field)
		}
	case reflect.Struct:
		if v.CanInterface() {
			what = outsideNode(v.Interface(), field)
		}
		for i := 0; i < v.NumField() && what == ""; i++ {
			what = outside(v.Field(i), v.Type().Field(i).Name)
		}
	}
	return what
}

func outsideNode(node any, field string) string {
	switch n := node.(type) {
	case syntax.Ident:
		if n.Name != "" && field == "Database" {
			return "names the database " + n.Name
		}
	case syntax.CreateDatabase, syntax.AlterDatabase, syntax.DropDatabase, syntax.DescribeDatabase:
		return "names a database"
	case syntax.Directory, syntax.Export, syntax.Import:
		return "names a path"
	case syntax.Load:
		if !n.Local {
			return "moves the files of " + n.Path
		}
	case syntax.Command:
		if n.Name == "dfs" {
			return "works on the cluster's files"
		}
	case syntax.CreateFunction:
		return ofFunction(n.Name)
	case syntax.DropFunction:
		return ofFunction(n.Name)
	}
	return ""
}

func ofFunction(name syntax.Ident) string {
	if database, _, qualified := strings.Cut(name.Name, "."); qualified {
		return "names the database " + database
	}
	return ""
}
