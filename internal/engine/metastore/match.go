package metastore

import (
	"errors"
	"slices"

	"github.com/gulisql/gulisql/catalog"
	"github.com/gulisql/gulisql/internal/compile/sqlerr"
	"github.com/gulisql/gulisql/internal/compile/syntax"
	"github.com/gulisql/gulisql/internal/hive/hivepath"
	"github.com/gulisql/gulisql/internal/store/table"
)

// Matches reports whether a partition has the wanted values, of which "" stands for any.
func Matches(values, wanted []string) bool {
	return slices.EqualFunc(values, wanted, func(have, want string) bool { return want == "" || have == want })
}

// MatchPartitions returns the partitions that have the wanted values, of which "" stands for any.
func (t *Table) MatchPartitions(wanted []string) (found []*catalog.Partition) {
	for i := range t.Partitions {
		if Matches(t.Partitions[i].Values, wanted) {
			found = append(found, &t.Partitions[i])
		}
	}
	return found
}

// PartitionName spells a partition as SHOW PARTITIONS does.
func (t *Table) PartitionName(values []string) string {
	return hivepath.Unix.PartitionName(table.Names(t.PartitionKeys), values)
}

// ErrNoPartition is the cause in the error of NoPartition.
var ErrNoPartition = errors.New("no partition")

// NoPartition is the error for a partition that does not exist.
func (t *Table) NoPartition(pos syntax.Pos, values []string) error {
	return sqlerr.At(pos, "the table %s has %w %s", t.Name, ErrNoPartition, t.PartitionName(values)).
		WithHint("SHOW PARTITIONS %s lists them", t.Name)
}

// WholePartition is like PartitionValues, but the clause must give every key a value.
func (t *Table) WholePartition(spec syntax.PartitionSpec) ([]string, error) {
	values, err := t.PartitionValues(spec)
	if i := slices.Index(values, ""); i >= 0 {
		return nil, sqlerr.At(spec[0].Pos, "the partition needs a value for %s", t.PartitionKeys[i].Name)
	}
	return values, err
}

// NamedPartition returns the one partition that a clause names.
func (t *Table) NamedPartition(spec syntax.PartitionSpec) (*catalog.Partition, error) {
	values, err := t.WholePartition(spec)
	if err != nil {
		return nil, err
	} else if p := t.FindPartition(values); p != nil {
		return p, nil
	}
	return nil, t.NoPartition(spec[0].Pos, values)
}
