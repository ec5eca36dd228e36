package avro

import (
	"encoding/json"
	"fmt"

	"github.com/gulisql/gulisql/internal/hive/types"
	"github.com/gulisql/gulisql/internal/store/format"
)

type object = map[string]any

// schemaFor makes the schema of a table that has only columns. As in Hive, all may be null but a map's keys.
func schemaFor(columns []types.Column) string {
	var records int
	row := generate(format.RowType(columns), &records).(object)
	row["name"] = "baseRecord"
	text, _ := json.Marshal(row) // it has only strings and numbers
	return string(text)
}

func nullable(t types.Type, records *int) any {
	choices := []any{"null"}
	switch t.Kind {
	case types.KindVoid:
		return "null"
	case types.KindUnion:
		for _, member := range t.Members {
			choices = append(choices, generate(member, records))
		}
		return choices
	}
	return append(choices, generate(t, records))
}

func generate(t types.Type, records *int) any {
	switch t.Kind {
	case types.KindTinyint, types.KindSmallint:
		return "int"
	case types.KindBigint:
		return "long"
	case types.KindBinary:
		return "bytes"
	case types.KindChar, types.KindVarchar:
		return object{"type": "string", "logicalType": t.Kind.String(), "maxLength": t.Length}
	case types.KindDecimal:
		return object{"type": "bytes", "logicalType": "decimal", "precision": t.Precision, "scale": t.Scale}
	case types.KindDate:
		return object{"type": "int", "logicalType": "date"}
	case types.KindTimestamp:
		return object{"type": "long", "logicalType": "timestamp-millis"}
	case types.KindArray:
		return object{"type": "array", "items": nullable(t.Element(), records)}
	case types.KindMap:
		return object{"type": "map", "values": nullable(t.Element(), records)}
	case types.KindStruct:
		var fields []object
		for i, member := range t.Members {
			fields = append(fields, object{"name": t.Names[i], "type": nullable(member, records), "default": nil})
		}
		*records++
		return object{"type": "record", "name": fmt.Sprint("record_", *records-1), "fields": fields}
	}
	return t.Kind.String()
}

// CheckType refuses a map whose keys are not strings.
func CheckType(t types.Type) error {
	if t.Kind == types.KindMap && t.Key().Kind != types.KindString {
		return fmt.Errorf("Avro has no %s, as the keys of its maps are strings", t) //nolint:staticcheck // a name
	}
	for _, member := range t.Members {
		if err := CheckType(member); err != nil {
			return err
		}
	}
	return nil
}
