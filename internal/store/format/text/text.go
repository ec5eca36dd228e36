// Package text reads and writes the files of Hive's text tables, by their SerDes.
package text

import "github.com/gulisql/gulisql/internal/store/format"

// Format is text, compressed or not.
var Format = &format.Format{
	Name:      "text",
	StoredAs:  []string{"textfile", "jsonfile"},
	UsesSerDe: true,
	Scan:      scan,
	Write:     write,
	Check:     check,
	Advise:    advise,
}

// check passes a SerDe of another format, which ALTER TABLE can leave until its next step.
func check(layout format.Layout) (err error) {
	if Known(layout.Storage.SerDe) {
		_, err = New(layout)
	}
	return err
}
