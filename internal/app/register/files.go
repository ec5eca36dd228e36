package register

import (
	"fmt"
	"os"
	"path/filepath"

	"github.com/gulisql/gulisql/catalog"
	"github.com/gulisql/gulisql/internal/hive/hivepath"
	"github.com/gulisql/gulisql/internal/store/format"
	"github.com/gulisql/gulisql/internal/store/table"
)

// checkFiles refuses a folder from which a cluster would read other rows than we do, or none.
func (j Job) checkFiles(folder string, t *catalog.Table, p *catalog.Partition) error {
	entries, err := os.ReadDir(folder)
	if os.IsNotExist(err) {
		return nil
	} else if err != nil {
		return err
	}
	storage := t.Storage
	if p != nil {
		storage = p.Storage
	}
	layout, err := table.LayoutOf(storage, t.Properties, t.Columns)
	for i := 0; i < len(entries) && err == nil; i++ {
		switch name := entries[i].Name(); {
		case hivepath.IsHidden(name):
		case entries[i].IsDir():
			return fmt.Errorf("it has the subfolder %s, which Spark would pass over; %s", name, copyFirst)
		default:
			err = j.checkFile(filepath.Join(folder, name), t, layout)
		}
	}
	return err
}

func (j Job) checkFile(path string, t *catalog.Table, layout format.Layout) error {
	file := format.File{Path: path, Name: path}
	f, err := table.Identify(&file, layout.Storage, false)
	if err != nil {
		return fmt.Errorf("%s %w", path, err)
	} else if file.Size == 0 || f.Misread == nil {
		return nil
	}
	misread := format.Misreading{Why: "is Parquet, and the table is stored as " + layout.Declared.Name}
	if f == layout.Declared {
		misread, err = f.Misread(file, layout)
		if misread.Why == "" || err != nil {
			return err
		}
	}
	err = fmt.Errorf("%s %s; rewrite it with: INSERT OVERWRITE TABLE %[3]s SELECT * FROM %[3]s", path, misread.Why,
		fullName(t))
	if misread.Avoidable {
		j.warn(t, "needs care: "+err.Error())
		return nil
	}
	return err
}
