package catalog

import (
	"fmt"
	"reflect"
	"slices"
	"strings"

	"github.com/gulisql/gulisql/internal/hive/hivepath"
)

type tableFile struct {
	header
	Table
	Groups []partitionGroup `json:"partitions,omitempty"`
}

// partitionGroup has the partitions of one layout. Every query loads them all,
// so each is a single string: its name, as Hive spells it on Unix.
type partitionGroup struct {
	Columns   []Column          `json:"columns"`
	Storage   Storage           `json:"storage"`
	Names     []string          `json:"names"`
	Locations map[string]string `json:"locations,omitempty"`
}

func (t *Table) keyNames() []string {
	keys := make([]string, len(t.PartitionKeys))
	for i, key := range t.PartitionKeys {
		keys[i] = key.Name
	}
	return keys
}

func newTableFile(t Table) tableFile {
	file, keys := tableFile{header: header{formatVersion}, Table: t}, t.keyNames()
	for _, p := range t.Partitions {
		group, name := file.groupFor(p), hivepath.Unix.PartitionName(keys, p.Values)
		group.Names = append(group.Names, name)
		if p.Location != "" {
			group.Locations[name] = p.Location
		}
	}
	for _, group := range file.Groups {
		slices.Sort(group.Names)
	}
	return file
}

func (f *tableFile) groupFor(p Partition) *partitionGroup {
	for i := range f.Groups {
		if g := &f.Groups[i]; slices.Equal(g.Columns, p.Columns) && reflect.DeepEqual(g.Storage, p.Storage) {
			return g
		}
	}
	f.Groups = append(f.Groups, partitionGroup{Columns: p.Columns, Storage: p.Storage, Locations: map[string]string{}})
	return &f.Groups[len(f.Groups)-1]
}

func (f *tableFile) table() (*Table, error) {
	type member struct {
		name  string
		group *partitionGroup
	}
	var members []member
	for i := range f.Groups {
		members = slices.Grow(members, len(f.Groups[i].Names))
		for _, name := range f.Groups[i].Names {
			members = append(members, member{name, &f.Groups[i]})
		}
	}
	slices.SortFunc(members, func(a, b member) int { return strings.Compare(a.name, b.name) })
	t := f.Table
	t.Partitions = slices.Grow(t.Partitions, len(members))
	for _, m := range members {
		values, ok := parseValues(m.name)
		if !ok || len(values) != len(t.PartitionKeys) {
			return nil, fmt.Errorf("partition %q does not fit the table", m.name)
		}
		t.Partitions = append(t.Partitions, Partition{values, m.group.Locations[m.name], slices.Clip(m.group.Columns), m.group.Storage})
	}
	return &t, nil
}

func parseValues(name string) (values []string, ok bool) {
	values = strings.Split(name, "/")
	for i, folder := range values {
		if _, values[i], ok = hivepath.ParsePartition(folder); !ok {
			return nil, false
		}
	}
	return values, true
}
