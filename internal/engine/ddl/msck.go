package ddl

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/gulisql/gulisql/catalog"
	"github.com/gulisql/gulisql/internal/compile/syntax"
	"github.com/gulisql/gulisql/internal/engine/statement"
	"github.com/gulisql/gulisql/internal/hive/hivepath"
	"github.com/gulisql/gulisql/internal/hive/value"
)

const pathCheckSetting = "hive.msck.path.validation"

// msck compares a table's partitions with its folders, and with REPAIR makes the catalog follow them.
func msck(c *statement.Context, s *syntax.Msck) error {
	t, err := realTable(c, s.Table, "MSCK")
	if err != nil {
		return err
	}
	wanted, err := t.PartitionValues(s.Partition)
	if err != nil || len(wanted) == 0 {
		return err
	}
	unknown, missing, err := compareFolders(c, t, wanted)
	if err != nil {
		return err
	}
	var lines, added []string
	for _, p := range unknown {
		if err := c.CheckNewPartitions(p.Values); err != nil && s.Repair && s.Add {
			return err
		}
		added = append(added, t.Name+":"+t.PartitionName(p.Values))
	}
	if added != nil {
		lines = append(lines, "Partitions not in metastore:\t"+strings.Join(added, "\t"))
	}
	if missing != nil {
		lines = append(lines, "Partitions missing from filesystem:\t"+strings.Join(missing, "\t"))
	}
	if s.Repair && s.Add {
		t.Partitions = append(t.Partitions, unknown...)
		for _, name := range added {
			lines = append(lines, "Repair: Added partition to metastore "+name)
		}
	}
	if s.Repair && s.Drop {
		t.Partitions = slices.DeleteFunc(t.Partitions, func(p catalog.Partition) bool {
			return slices.Contains(missing, t.Name+":"+t.PartitionName(p.Values))
		})
		for _, name := range missing {
			lines = append(lines, "Repair: Dropped partition from metastore "+t.Database+"."+name)
		}
	}
	if lines == nil {
		return nil
	} else if s.Repair {
		if err := put(t); err != nil {
			return err
		}
	}
	return value.SendLines(c.Sink, "result", lines...)
}

// compareFolders finds the folders that are no partitions yet, and names the partitions that have no folder.
func compareFolders(c *statement.Context, t *statement.Table, wanted []string) (unknown []catalog.Partition, missing []string, err error) {
	folders, err := foldersOf(t)
	if err != nil {
		return nil, nil, err
	}
	known := map[string]bool{} // by name and by folder
	for i, p := range t.Partitions {
		name, folder := t.PartitionName(p.Values), folders[1+i]
		known[name], known[folder] = true, true
		if _, err := os.Stat(folder); errors.Is(err, fs.ErrNotExist) && statement.Matches(p.Values, wanted) {
			missing = append(missing, t.Name+":"+name)
		}
	}
	err = walkPartitions(c, folders[0], t.PartitionKeys, nil, func(folder string, values []string) error {
		p, name := catalog.Partition{Values: values}, t.PartitionName(values)
		if known[name] || known[folder] || !statement.Matches(values, wanted) {
			return nil
		}
		standard, err := t.Store.Folder(t.Table, &p)
		if standard != folder {
			p.Location = c.HDFS.Display(folder)
		}
		unknown, known[name] = append(unknown, p), true
		return err
	})
	return unknown, missing, err
}

func walkPartitions(c *statement.Context, folder string, keys []catalog.Column, values []string, visit func(string, []string) error) error {
	if len(keys) == 0 {
		return visit(folder, values)
	}
	entries, err := os.ReadDir(folder)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	for _, entry := range entries {
		path := filepath.Join(folder, entry.Name())
		key, text, ok := hivepath.ParsePartition(entry.Name())
		info, err := os.Stat(path) // follows a link
		switch {
		case err == nil && info.IsDir() && ok && text != "" && strings.EqualFold(key, keys[0].Name):
			if err := walkPartitions(c, path, keys[1:], append(slices.Clip(values), text), visit); err != nil {
				return err
			}
		case !hivepath.IsHidden(entry.Name()) && strings.EqualFold(c.Settings.Get(pathCheckSetting), "throw"):
			return fmt.Errorf("%s is no folder named %s=value; move it away, or set %s=skip", c.HDFS.Display(path), keys[0].Name, pathCheckSetting)
		}
	}
	return nil
}
