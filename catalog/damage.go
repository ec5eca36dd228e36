package catalog

import (
	"errors"
	"fmt"
	"os"
	"regexp"
	"strconv"
)

// DamagedError reports a file of the metadata that cannot be understood. Its table or database can still be dropped.
type DamagedError struct {
	File string
	// Table is empty for a database's own file, and both are for the warehouse's.
	Database, Table string
	Err             error

	asked string // the file of the table that a damaged database kept from being read
}

func (e *DamagedError) Error() string {
	advice := "restore it from a copy"
	switch {
	case e.Table != "":
		advice += fmt.Sprintf(", or run DROP TABLE %s.%s, which keeps the data files, and create the table again", e.Database, e.Table)
	case e.Database != "":
		advice += `, or make its text {"version": 1} if the database had no LOCATION`
		if e.Database != DefaultDatabase {
			advice += fmt.Sprintf(", or run DROP DATABASE %s CASCADE, which keeps the data files", e.Database)
		}
	}
	return fmt.Sprintf("%s is damaged: %v; %s", e.File, e.Err, advice)
}

func (e *DamagedError) Unwrap() error { return e.Err }

var locationField = regexp.MustCompile(`"(?:location|[^"=\n]+=[^"\n]*)": *("(?:[^"\\\n]|\\.)+")`)

// Locations lists those that can still be read of the table or database that was asked for.
func (e *DamagedError) Locations() (locations []string) {
	text, _ := os.ReadFile(e.File)
	if more, err := os.ReadFile(e.asked); err == nil {
		text = append(append(text, '\n'), more...)
	}
	for _, match := range locationField.FindAllSubmatch(text, -1) {
		if location, err := strconv.Unquote(string(match[1])); err == nil {
			locations = append(locations, location)
		}
	}
	return locations
}

func isDamage(err error) bool { return errors.As(err, new(*DamagedError)) }

// blame says whose file is damaged, if that is the error.
func blame(err error, database, table string) error {
	if damage, ok := errors.AsType[*DamagedError](err); ok {
		damage.Database, damage.Table = database, table
	}
	return err
}

// checkIdentity finds a file that is good JSON, yet no description of the table that it is named after.
func checkIdentity(t *Table, database, name string) error {
	if tablePath(t.Database, t.Name) != tablePath(database, name) {
		return fmt.Errorf("it describes %q", t.Database+"."+t.Name)
	} else if t.Kind != Managed && t.Kind != External && t.Kind != View {
		return fmt.Errorf("it has the unknown kind %q", t.Kind)
	}
	return nil
}
