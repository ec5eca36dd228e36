package describe

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/apache/arrow-go/v18/parquet"
	"github.com/apache/arrow-go/v18/parquet/file"
	"github.com/apache/arrow-go/v18/parquet/schema"

	"github.com/gulisql/gulisql/catalog"
	"github.com/gulisql/gulisql/internal/hive/hivepath"
	"github.com/gulisql/gulisql/internal/hive/types"
	"github.com/gulisql/gulisql/internal/store/table"
)

// checkFiles refuses a folder from which a cluster would read other rows than we do, with no error.
func checkFiles(folder string, t *catalog.Table) error {
	entries, err := os.ReadDir(folder)
	if os.IsNotExist(err) {
		return nil
	} else if err != nil {
		return err
	}
	byName := t.Storage.Format == "avro" || t.Storage.Format == "parquet" && !strings.EqualFold(t.Properties["parquet.column.index.access"], "true")
	for _, entry := range entries {
		switch {
		case hivepath.IsHidden(entry.Name()):
		case entry.IsDir():
			return fmt.Errorf("it has the subfolder %s, which Spark would pass over; %s", entry.Name(), copyFirst)
		case !byName && !table.FormatOf(t.Storage).UsesSerDe:
			if err := checkNames(filepath.Join(folder, entry.Name()), t.Columns); err != nil {
				return err
			}
		}
	}
	return nil
}

// checkNames is for a file that we read by position, as a cluster reads Parquet by name.
func checkNames(path string, declared []catalog.Column) error {
	columns, err := table.Columns(declared)
	if err != nil {
		return err
	}
	reader, err := file.OpenParquetFile(path, false)
	if err != nil {
		return fmt.Errorf("%s is not Parquet: %w", path, err)
	}
	defer func() { _ = reader.Close() }()
	root := reader.MetaData().Schema.Root()
	for i, column := range columns[:min(len(columns), root.NumFields())] {
		inFile := append([]string{root.Field(i).Name()}, namesInFile(root.Field(i))...)
		if !slices.EqualFunc(inFile, append([]string{column.Name}, namesInType(column.Type)...), strings.EqualFold) {
			return fmt.Errorf("its column %s has other names in %s, so a cluster would read NULL; %s", column.Name, path, copyFirst)
		}
	}
	return nil
}

// namesInType lists the fields of every struct within a type, depth first.
func namesInType(t types.Type) (names []string) {
	for i, member := range t.Members {
		if t.Kind == types.KindStruct {
			names = append(names, t.Names[i])
		}
		names = append(names, namesInType(member)...)
	}
	return names
}

// namesInFile does the same for Parquet, where a list or a map is a repeated group within a group.
func namesInFile(node schema.Node) (names []string) {
	group, ok := node.(*schema.GroupNode)
	for i := 0; ok && i < group.NumFields(); i++ {
		field := group.Field(i)
		if group.RepetitionType() != parquet.Repetitions.Repeated && field.RepetitionType() != parquet.Repetitions.Repeated {
			names = append(names, field.Name())
		}
		names = append(names, namesInFile(field)...)
	}
	return names
}
