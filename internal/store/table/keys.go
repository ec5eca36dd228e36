package table

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/gulisql/gulisql/internal/hive/types"
)

// SplitKeys returns the places of the columns that an export's files hold, and of those that name its folders.
func SplitKeys(columns []types.Column, partitionBy []string) (data, keys []int, err error) {
	names := make([]string, len(columns))
	for i, column := range columns {
		names[i] = strings.ToLower(column.Name)
	}
	for _, name := range partitionBy {
		i := slices.Index(names, strings.ToLower(name))
		switch {
		case i < 0:
			return nil, nil, fmt.Errorf("cannot partition by %q: the columns are %s", name, strings.Join(names, ", "))
		case slices.Contains(names[i+1:], names[i]):
			return nil, nil, fmt.Errorf("cannot partition by %s: two columns have that name", name)
		case slices.Contains(keys, i):
			return nil, nil, fmt.Errorf("cannot partition by %s twice", name)
		case !columns[i].Type.IsPrimitive() || columns[i].Type.Kind == types.KindBinary:
			return nil, nil, fmt.Errorf("cannot partition by %s: a value of type %s cannot name a folder", name, columns[i].Type)
		}
		keys = append(keys, i)
	}
	for i := range columns {
		if !slices.Contains(keys, i) {
			data = append(data, i)
		}
	}
	if data == nil {
		return nil, nil, errors.New("cannot partition by every column: none would be left for the files")
	}
	return data, keys, nil
}
