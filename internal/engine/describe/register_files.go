package describe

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
func checkFiles(folder string, t *catalog.Table, p *catalog.Partition) error {
	entries, err := os.ReadDir(folder)
	if os.IsNotExist(err) {
		return nil
	} else if err != nil {
		return err
	}
	layout, err := table.LayoutOf(t.Storage, t.Properties, t.Columns)
	if p != nil {
		layout.Storage = p.Storage
	}
	for i := 0; i < len(entries) && err == nil; i++ {
		switch name := entries[i].Name(); {
		case hivepath.IsHidden(name):
		case entries[i].IsDir():
			return fmt.Errorf("it has the subfolder %s, which Spark would pass over; %s", name, copyFirst)
		default:
			err = checkFile(filepath.Join(folder, name), t, layout)
		}
	}
	return err
}

func checkFile(path string, t *catalog.Table, layout format.Layout) error {
	own := table.FormatOf(layout.Storage)
	f, size, err := table.Identify(path, layout.Storage, false)
	if err != nil {
		return fmt.Errorf("%s %w", path, err)
	} else if size == 0 || f.Misread == nil {
		return nil
	}
	why := "is Parquet, and the table is stored as " + own.Name
	if f == own {
		if why, err = f.Misread(format.File{Path: path, Name: path, Size: size}, layout); why == "" || err != nil {
			return err
		}
	}
	rewrite := fmt.Sprintf("INSERT OVERWRITE TABLE %[1]s SELECT * FROM %[1]s", fullName(t))
	return fmt.Errorf("%s %s; rewrite it with: %s", path, why, rewrite)
}
