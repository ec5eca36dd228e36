package statement

import (
	"fmt"
	"slices"
	"strings"

	"github.com/gulisql/gulisql/internal/compile/sqlerr"
	"github.com/gulisql/gulisql/internal/compile/syntax"
	"github.com/gulisql/gulisql/internal/hive/javaregex"
	"github.com/gulisql/gulisql/internal/hive/settings"
	"github.com/gulisql/gulisql/internal/hive/types"
	"github.com/gulisql/gulisql/internal/store/storage"
)

// CheckSettings refuses work that a setting would make come out differently in Hive.
func (c *Context) CheckSettings(pos syntax.Pos, work settings.Occasion) error {
	if err := c.Settings.Check(work); err != nil {
		return sqlerr.At(pos, "%s", err)
	}
	return nil
}

func (c *Context) checkReading(pos syntax.Pos, t *Table, columns []types.Column) error {
	const byPosition = "orc.force.positional.evolution"
	work := settings.Read
	switch {
	case storage.IsText(t.Storage):
		work |= settings.ReadText
	case t.SkipsLines():
		return sqlerr.At(pos, "skip.header.line.count and skip.footer.line.count are supported only for text, and %s is stored as %s", t.Name, t.Storage.Format).
			WithHint("ALTER TABLE %s UNSET TBLPROPERTIES IF EXISTS ('skip.header.line.count', 'skip.footer.line.count')", syntax.QuoteName(t.Name))
	case t.Storage.Format == "orc" && strings.EqualFold(t.Properties[byPosition], "false"):
		return sqlerr.At(pos, "the table property %s=false is not supported, because ORC columns are found by position", byPosition).
			WithHint("ALTER TABLE %s UNSET TBLPROPERTIES ('%s')", syntax.QuoteName(t.Name), byPosition)
	case t.Storage.Format == "orc":
		work |= settings.ReadORC
	case t.Storage.Format == "parquet" && slices.ContainsFunc(columns, func(column types.Column) bool { return column.Type.Contains(types.KindTimestamp) }):
		work |= settings.ReadParquetTime
	}
	return c.CheckSettings(pos, work)
}

// SkipsLines reports whether the first or last lines of the table's files are no rows.
func (t *Table) SkipsLines() bool {
	return strings.Trim(t.Properties["skip.header.line.count"]+t.Properties["skip.footer.line.count"], "0") != ""
}

// CheckBuckets refuses a table whose rows Hive would spread over buckets by its older hash.
func (t *Table) CheckBuckets() error {
	if version, set := t.Properties["bucketing_version"]; set && version != "2" && t.Storage.BucketCount > 1 {
		return fmt.Errorf("the table property bucketing_version=%s is not supported; use 2, and INSERT the rows so that they find their buckets", version)
	}
	return nil
}

// CheckNewPartitions refuses partitions whose values the settings forbid.
func (c *Context) CheckNewPartitions(partitions ...[]string) error {
	const name = "hive.metastore.partition.name.whitelist.pattern"
	pattern := c.Settings.Get(name)
	if pattern == "" {
		return nil
	}
	allowed, err := javaregex.Compile(pattern)
	if err != nil {
		return fmt.Errorf("%s: %w", name, err)
	}
	for _, text := range slices.Concat(partitions...) {
		if match, err := allowed.MatchWhole(text); err != nil {
			return err
		} else if match == nil {
			return fmt.Errorf("the partition value %q does not match %s, which is %s", text, name, pattern)
		}
	}
	return nil
}
