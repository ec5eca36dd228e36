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
	"github.com/gulisql/gulisql/internal/engine/metastore"
	"github.com/gulisql/gulisql/internal/hive/hivepath"
)

const pathCheckSetting = "hive.msck.path.validation"

// msck compares a table's partitions with its folders, and with REPAIR makes the catalog follow them.
func (r Runner) msck(s *syntax.Msck) (lines []string, err error) {
	t, err := realTable(r.Meta, s.Table, "MSCK")
	if err != nil {
		return nil, err
	}
	wanted, err := t.PartitionValues(s.Partition)
	if err != nil || len(wanted) == 0 {
		return nil, err
	}
	unknown, missing, err := r.compareFolders(t, wanted)
	if err != nil {
		return nil, err
	}
	var added []string
	for _, p := range unknown {
		if err := t.CheckNewPartitions(p.Values); err != nil && s.Repair && s.Add {
			return nil, err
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
		return nil, nil
	} else if s.Repair {
		if err := put(t); err != nil {
			return nil, err
		}
	}
	return lines, nil
}

// compareFolders finds the folders that are no partitions yet, and names the partitions that have no folder.
func (r Runner) compareFolders(t *metastore.Table, wanted []string) (unknown []catalog.Partition, missing []string, err error) {
	folders, err := foldersOf(t)
	if err != nil {
		return nil, nil, err
	}
	known := map[string]bool{} // by name and by folder
	for i, p := range t.Partitions {
		name, folder := t.PartitionName(p.Values), folders[1+i]
		known[name], known[folder] = true, true
		if _, err := os.Stat(folder); errors.Is(err, fs.ErrNotExist) && metastore.Matches(p.Values, wanted) {
			missing = append(missing, t.Name+":"+name)
		}
	}
	err = r.walkPartitions(folders[0], t.PartitionKeys, nil, func(folder string, values []string) error {
		p, name := catalog.Partition{Values: values}, t.PartitionName(values)
		if known[name] || known[folder] || !metastore.Matches(values, wanted) {
			return nil
		}
		standard, err := t.Store.Folder(t.Table, &p)
		if standard != folder {
			p.Location = r.Meta.HDFS.Display(folder)
		}
		unknown, known[name] = append(unknown, p), true
		return err
	})
	return unknown, missing, err
}

func (r Runner) walkPartitions(folder string, keys []catalog.Column, values []string, visit func(string, []string) error) error {
	if len(keys) == 0 {
		return visit(folder, values)
	}
	if err := r.Meta.HDFS.Allow(folder); err != nil {
		return err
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
			if err := r.walkPartitions(path, keys[1:], append(slices.Clip(values), text), visit); err != nil {
				return err
			}
		case !hivepath.IsHidden(entry.Name()) && strings.EqualFold(r.Settings.Get(pathCheckSetting), "throw"):
			return fmt.Errorf("%s is no folder named %s=value; move it away, or set %s=skip", r.Meta.HDFS.Display(path), keys[0].Name, pathCheckSetting)
		}
	}
	return nil
}
