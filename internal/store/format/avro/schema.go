package avro

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/gulisql/gulisql/catalog"
	"github.com/gulisql/gulisql/internal/hive/types"
	"github.com/gulisql/gulisql/internal/store/format/wire"
)

// schema is an Avro type.
type schema struct {
	kind     string // as the specification names it, or "union"
	name     string // without its namespace
	fullName string
	logical  string
	// size is that of a fixed, or the length of a char or varchar.
	size, precision, scale int
	symbols                []string
	fields                 []field
	members                []*schema // an array's or map's one, or a union's choices
	nodes                  int       // in all, with each named type spelled out
}

type field struct {
	Name, Doc     string
	Aliases       []string
	Type, Default json.RawMessage
	schema        *schema
}

// written is a schema as a JSON object. Hive takes its numbers in quotes too.
type written struct {
	Type, Items, Values               json.RawMessage
	Name, Namespace, LogicalType      string
	Size, Precision, Scale, MaxLength json.Number
	Symbols                           []string
	Fields                            []field
}

var primitives = map[string]types.Type{
	"null": types.Void, "boolean": types.Boolean, "int": types.Int, "long": types.Bigint, "float": types.Float, "double": types.Double,
	"string": types.String, "bytes": types.Binary,
}

// namedTypes has nil for one whose definition has not ended.
type namedTypes map[string]*schema

func parseRecord(text string) (s *schema, err error) {
	if err := wire.Guard(func() { s = namedTypes{}.parse([]byte(text), "") }); err != nil {
		return nil, fmt.Errorf("the Avro schema is wrong: %w", err)
	}
	if choices := s.choices(); len(choices) != 1 || choices[0].kind != "record" {
		return nil, errors.New("the Avro schema of a table must be a record")
	}
	return s, nil
}

func (named namedTypes) parse(text json.RawMessage, namespace string) *schema {
	const mostNodes = 100_000
	var word string
	var choices []json.RawMessage
	s := &schema{kind: "union"}
	switch {
	case json.Unmarshal(text, &word) == nil:
		return named.find(word, namespace)
	case json.Unmarshal(text, &choices) == nil:
		for _, choice := range choices {
			s.members = append(s.members, named.parse(choice, namespace))
		}
	default:
		var w written
		if err := json.Unmarshal(text, &w); err != nil {
			wire.Fail("%w", err)
		}
		s = named.object(w, namespace)
	}
	for _, member := range s.members {
		s.nodes += 1 + member.nodes
	}
	if s.nodes > mostNodes {
		wire.Fail("it has more than %d parts", mostNodes)
	}
	return s
}

func (named namedTypes) find(name, namespace string) *schema {
	if _, ok := primitives[name]; ok {
		return &schema{kind: name}
	}
	for _, full := range []string{namespace + "." + name, name} {
		if s, known := named[full]; s != nil {
			return s
		} else if known {
			wire.Fail("the type %s holds itself, which is not supported", name)
		}
	}
	wire.Fail("there is no type %q", name)
	return nil
}

func (named namedTypes) object(w written, namespace string) *schema {
	number := func(n json.Number) int {
		return wire.Size(wire.Must(strconv.Atoi(cmp.Or(n.String(), "0"))), wire.MostBytes)
	}
	s := &schema{
		logical: strings.ToLower(w.LogicalType), symbols: w.Symbols, fields: w.Fields,
		size: number(cmp.Or(w.Size, w.MaxLength)), precision: number(w.Precision), scale: number(w.Scale),
	}
	if json.Unmarshal(w.Type, &s.kind) != nil {
		wire.Fail("a type has no name")
	}
	switch s.kind {
	case "array":
		s.members = []*schema{named.parse(w.Items, namespace)}
	case "map":
		s.members = []*schema{named.parse(w.Values, namespace)}
	case "record", "error", "enum", "fixed":
		if s.name, namespace = w.Name, cmp.Or(w.Namespace, namespace); strings.Contains(w.Name, ".") {
			namespace, s.name = w.Name[:strings.LastIndex(w.Name, ".")], w.Name[strings.LastIndex(w.Name, ".")+1:]
		}
		s.fullName = strings.TrimPrefix(namespace+"."+s.name, ".")
		named[s.fullName] = nil
		for i := range s.fields {
			s.fields[i].schema = named.parse(s.fields[i].Type, namespace)
			s.nodes += 1 + s.fields[i].schema.nodes
		}
		named[s.fullName], s.kind = s, strings.Replace(s.kind, "error", "record", 1)
	default:
		if found := named.find(s.kind, namespace); found.name != "" {
			return &schema{kind: "union", members: []*schema{found}}
		}
	}
	return s
}

// choices are what a value may be if it is not null.
func (s *schema) choices() []*schema {
	if s.kind != "union" {
		return []*schema{s}
	}
	return slices.DeleteFunc(slices.Clone(s.members), func(choice *schema) bool { return choice.kind == "null" })
}

// hiveType fails as package wire does.
func (s *schema) hiveType() types.Type {
	switch s.kind + " " + s.logical {
	case "bytes decimal", "fixed decimal":
		return wire.Must(types.New("decimal", []int{s.precision, s.scale}, nil, nil))
	case "string char", "string varchar":
		return wire.Must(types.New(s.logical, []int{s.size}, nil, nil))
	case "int date":
		return types.Date
	case "long timestamp-millis":
		return types.Timestamp
	}
	switch s.kind {
	case "enum":
		return types.String
	case "fixed":
		return types.Binary
	case "array":
		return types.Array(s.members[0].hiveType())
	case "map":
		return types.Map(types.String, s.members[0].hiveType())
	case "record":
		var t types.Type
		for _, f := range s.fields {
			t.Names, t.Members = append(t.Names, strings.ToLower(f.Name)), append(t.Members, f.schema.hiveType())
		}
		return wire.Must(types.New("struct", nil, t.Members, t.Names))
	case "union":
		t := types.Type{Kind: types.KindUnion}
		for _, choice := range s.choices() {
			t.Members = append(t.Members, choice.hiveType())
		}
		if len(t.Members) < 2 {
			return append(t.Members, types.Void)[0]
		}
		return t
	}
	return primitives[s.kind]
}

// Columns returns those of a table that has the schema.
func Columns(text string) (columns []catalog.Column, err error) {
	s, err := parseRecord(text)
	if err != nil {
		return nil, err
	}
	err = wire.Guard(func() {
		record := s.choices()[0]
		t := record.hiveType()
		for i, f := range record.fields {
			columns = append(columns, catalog.Column{Name: t.Names[i], Type: t.Members[i].String(), Comment: f.Doc})
		}
	})
	return columns, err
}
