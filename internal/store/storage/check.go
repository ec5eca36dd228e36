package storage

import (
	"errors"
	"fmt"
	"strings"

	"github.com/gulisql/gulisql/catalog"
	"github.com/gulisql/gulisql/internal/store/serde"
)

// CheckFile refuses a file that a table of this storage would misread. Its error goes on from the file's name.
func CheckFile(path string, s catalog.Storage) error {
	switch kind, err := serde.Sniff(path); {
	case err != nil:
		return fmt.Errorf("cannot be read: %w", err)
	case kind == "text" && IsText(s), kind == "parquet" && !IsText(s):
		return nil
	case kind == "text":
		return fmt.Errorf("is text, and the table is stored as %s; load it into a text table, and INSERT from that one", strings.ToUpper(s.Format))
	case kind == "parquet":
		return errors.New("is Parquet, and the table is stored as text; use a table that is STORED AS PARQUET")
	default:
		return fmt.Errorf("is a real %s file, which is not supported; have it written as Parquet or text", strings.ToUpper(kind))
	}
}
