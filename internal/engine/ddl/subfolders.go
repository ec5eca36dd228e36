package ddl

import (
	"fmt"

	"github.com/gulisql/gulisql/internal/engine/metastore"
)

// CheckUnclaimed refuses to have subfolders of a table overwritten if a table, partition or database lies in one.
func CheckUnclaimed(meta *metastore.Resolver, subfolders []string) error {
	if len(subfolders) == 0 {
		return nil
	}
	cl, err := findClaims(meta, nil)
	if err != nil {
		return err
	}
	for _, folder := range subfolders {
		if owner := cl[followed(folder)]; owner != "" {
			return fmt.Errorf("an overwrite would remove the subfolder %s, and %s uses it; give one of them another location", meta.HDFS.Display(folder), owner)
		}
	}
	return nil
}
