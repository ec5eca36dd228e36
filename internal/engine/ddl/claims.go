package ddl

import (
	"errors"
	"io/fs"
	"path/filepath"
	"slices"

	"github.com/gulisql/gulisql/catalog"
	"github.com/gulisql/gulisql/internal/engine/metastore"
	"github.com/gulisql/gulisql/internal/hive/hivepath"
	"github.com/gulisql/gulisql/internal/store/listing"
)

// claims names, for each folder, something that lies in it or under it. A table that lies where its name says is
// described only when that folder is asked about, since a warehouse may have thousands.
type claims struct {
	meta   *metastore.Resolver
	except *catalog.Table
	owners map[string]string
	homes  map[string][]home // by their folder
}

// home is a database of a store.
type home struct {
	store    *metastore.Store
	database string
}

func (cl claims) add(owner string, folders ...string) {
	for _, folder := range folders {
		for at := followed(folder); cl.owners[at] == ""; at = filepath.Dir(at) {
			cl.owners[at] = owner
		}
	}
}

// findClaims finds the folders of every database, and of every table but one, which may be nil.
func findClaims(meta *metastore.Resolver, except *catalog.Table) (claims, error) {
	cl := claims{meta: meta, except: except, owners: map[string]string{}, homes: map[string][]home{}}
	cl.add("the warehouse", meta.HDFS.Root, filepath.Join(meta.HDFS.Root, hivepath.FilesFolder))
	cl.add("the warehouse", filepath.Join(meta.HDFS.Root, hivepath.BucketsFolder))
	for _, store := range meta.Stores() {
		databases, err := store.Databases()
		if err != nil {
			return claims{}, err
		}
		for _, name := range databases {
			if err := cl.addDatabase(home{store, name}); err != nil {
				return claims{}, err
			}
		}
	}
	return cl, nil
}

// addDatabase passes over a location that leads nowhere, which is the trouble of its owner alone.
func (cl claims) addDatabase(h home) error {
	tables, err := h.store.PlacedTables(h.database)
	if err != nil {
		return err
	}
	d, err := h.store.Database(h.database)
	if damage := damageIn(err); damage != nil {
		cl.add("the damaged database "+h.database, possibleFolders(cl.meta, damage)...)
	} else if err != nil {
		return err
	} else if folder, err := h.store.DatabaseFolder(d); err == nil {
		cl.add("the database "+h.database, folder)
		folder = followed(folder)
		cl.homes[folder] = append(cl.homes[folder], h)
		tables = append(tables, linksIn(folder)...)
	}
	for _, table := range tables {
		if err := cl.addTable(h, table); err != nil {
			return err
		}
	}
	return nil
}

// linksIn names the tables that would lie behind the links in a database's folder.
func linksIn(folder string) (tables []string) {
	entries, _ := listing.Unsorted(folder)
	for _, entry := range entries {
		if entry.Type()&(fs.ModeSymlink|fs.ModeIrregular) != 0 {
			tables = append(tables, hivepath.Unescape(entry.Name()))
		}
	}
	slices.Sort(tables)
	return tables
}

// addTable does nothing if there is no such table.
func (cl claims) addTable(h home, name string) error {
	t, err := h.store.Table(h.database, name)
	switch damage, not := damageIn(err), cl.except; {
	case damage != nil:
		cl.add("the damaged table "+h.database+"."+name, possibleFolders(cl.meta, damage)...)
	case errors.As(err, new(*catalog.TableNotFoundError)):
	case err != nil:
		return err
	case not == nil || t.Database != not.Database || t.Name != not.Name || t.Location != not.Location:
		folders, _ := foldersOf(&metastore.Table{Table: t, Store: h.store})
		folders = slices.DeleteFunc(folders, func(folder string) bool { return folder == "" })
		cl.add("the table "+h.database+"."+name, folders...)
	}
	return nil
}

// ownerOf names something that lies in a folder or under it, or is "".
func (cl claims) ownerOf(folder string) string {
	folder = followed(folder)
	name := hivepath.Unescape(filepath.Base(folder))
	for _, h := range cl.homes[filepath.Dir(folder)] {
		if err := cl.addTable(h, name); err != nil {
			cl.add("the unreadable table "+h.database+"."+name, folder)
		}
	}
	return cl.owners[folder]
}

// reasonToKeep says why a folder's files must not be removed, or is "".
func (cl claims) reasonToKeep(folder string) string {
	if owner := cl.ownerOf(folder); owner != "" {
		return owner + " uses it"
	}
	target := followed(folder)
	if holder(cl.meta, folder) == cl.meta.Main && !within(followed(cl.meta.HDFS.Root), target) && holdsFiles(target) {
		return "it lies outside the warehouse"
	}
	return ""
}
