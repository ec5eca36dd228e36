package ddl

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/gulisql/gulisql/catalog"
	"github.com/gulisql/gulisql/internal/hive/types"
	"github.com/gulisql/gulisql/internal/store/table"
)

const avroLiteral, avroURL = "avro.schema.literal", "avro.schema.url"

// avroColumns gives the columns of an Avro table: those of its schema if it has one.
func avroColumns(t *catalog.Table) ([]catalog.Column, error) {
	property := func(key string) string { return cmp.Or(t.Properties[key], t.Storage.SerDeProperties[key]) }
	if literal := property(avroLiteral); literal != "" && literal != "none" {
		return schemaColumns(literal)
	} else if url := property(avroURL); url != "" && url != "none" {
		return nil, fmt.Errorf("%s is not supported; list the columns, or use %s", avroURL, avroLiteral)
	}
	resolved, err := table.Columns(t.Columns)
	columns := slices.Clone(t.Columns)
	for i, column := range resolved {
		columns[i].Type = widenSmallIntegers(column.Type).String()
	}
	return columns, err
}

// widenSmallIntegers turns into int the types that Avro lacks.
func widenSmallIntegers(t types.Type) types.Type {
	if t.Is(types.KindTinyint, types.KindSmallint) {
		return types.Int
	}
	for i, member := range t.Members {
		t.Members[i] = widenSmallIntegers(member)
	}
	return t
}

// avroSchema is a type in Avro's JSON, where it may also be a name or a list of choices.
type avroSchema struct {
	Name, Doc, LogicalType      string
	Type, Items, Values         *avroSchema
	Fields                      []avroSchema
	Precision, Scale, MaxLength int

	word    string
	choices []avroSchema
}

func (s *avroSchema) UnmarshalJSON(text []byte) error {
	type object avroSchema
	switch text[0] {
	case '"':
		return json.Unmarshal(text, &s.word)
	case '[':
		return json.Unmarshal(text, &s.choices)
	}
	return json.Unmarshal(text, (*object)(s))
}

func schemaColumns(literal string) (columns []catalog.Column, err error) {
	var schema avroSchema
	if err := json.Unmarshal([]byte(literal), &schema); err != nil {
		return nil, fmt.Errorf("%s is no Avro schema: %w", avroLiteral, err)
	}
	for _, field := range schema.Fields {
		t, err := field.Type.hiveType()
		if err != nil {
			return nil, fmt.Errorf("the field %s of %s: %w; list the table's columns instead", field.Name, avroLiteral, err)
		}
		columns = append(columns, catalog.Column{Name: strings.ToLower(field.Name), Type: t.String(), Comment: field.Doc})
	}
	return columns, nil
}

var avroPrimitives = map[string]types.Type{
	"boolean": types.Boolean, "int": types.Int, "long": types.Bigint, "float": types.Float, "double": types.Double,
	"string": types.String, "enum": types.String, "bytes": types.Binary, "fixed": types.Binary,
	"date": types.Date, "timestamp-millis": types.Timestamp,
}

func (s *avroSchema) hiveType() (types.Type, error) {
	if s == nil {
		return types.Void, errors.New("a type is missing")
	}
	kind := s.word
	if s.Type != nil {
		kind = cmp.Or(s.LogicalType, s.Type.word)
	}
	if t, ok := avroPrimitives[kind]; ok {
		return t, nil
	}
	switch kind {
	case "decimal":
		return types.New(kind, []int{s.Precision, s.Scale}, nil, nil)
	case "char", "varchar":
		return types.New(kind, []int{s.MaxLength}, nil, nil)
	case "array":
		element, err := s.Items.hiveType()
		return types.Array(element), err
	case "map":
		element, err := s.Values.hiveType()
		return types.Map(types.String, element), err
	case "record":
		return s.structType()
	}
	choices := slices.DeleteFunc(s.choices, func(choice avroSchema) bool { return choice.word == "null" })
	if len(choices) == 1 {
		return choices[0].hiveType()
	}
	return types.Void, fmt.Errorf("the Avro type %s is not supported", cmp.Or(kind, "union"))
}

func (s *avroSchema) structType() (types.Type, error) {
	names, members := make([]string, len(s.Fields)), make([]types.Type, len(s.Fields))
	for i, field := range s.Fields {
		member, err := field.Type.hiveType()
		if err != nil {
			return member, err
		}
		names[i], members[i] = strings.ToLower(field.Name), member
	}
	return types.New("struct", nil, members, names)
}
