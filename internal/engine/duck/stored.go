package duck

import (
	"slices"
	"strings"

	"github.com/duckdb/duckdb-go/v2/mapping"

	"github.com/gulisql/gulisql/internal/compile/plan"
	"github.com/gulisql/gulisql/internal/hive/types"
)

// storedType is a DuckDB type, as it comes from a file or a result.
type storedType struct {
	id               mapping.Type
	precision, scale int
	members          []storedType
	names            []string
}

// describe reads a handle, and destroys it.
func describe(handle mapping.LogicalType) storedType {
	defer mapping.DestroyLogicalType(&handle)
	s := storedType{id: mapping.GetTypeId(handle)}
	switch s.id {
	case mapping.TypeDecimal:
		s.precision, s.scale = int(mapping.DecimalWidth(handle)), int(mapping.DecimalScale(handle))
	case mapping.TypeList:
		s.members = []storedType{describe(mapping.ListTypeChildType(handle))}
	case mapping.TypeMap:
		s.members = []storedType{describe(mapping.MapTypeKeyType(handle)), describe(mapping.MapTypeValueType(handle))}
	case mapping.TypeStruct:
		for i := range mapping.StructTypeChildCount(handle) {
			s.names = append(s.names, strings.ToLower(mapping.StructTypeChildName(handle, i)))
			s.members = append(s.members, describe(mapping.StructTypeChildType(handle, i)))
		}
	}
	return s
}

// holds reports whether s is the form in which we keep values of type t.
func (s storedType) holds(t types.Type) bool {
	want := describe(logicalType(t))
	return s.sameLayout(want) || t.Kind == types.KindVoid
}

func (s storedType) sameLayout(u storedType) bool {
	return s.id == u.id && s.precision == u.precision && s.scale == u.scale && slices.EqualFunc(s.members, u.members, storedType.sameLayout)
}

var hiveTypes = map[mapping.Type]types.Type{
	mapping.TypeSQLNull: types.Void, mapping.TypeBoolean: types.Boolean,
	mapping.TypeTinyInt: types.Tinyint, mapping.TypeSmallInt: types.Smallint, mapping.TypeInteger: types.Int, mapping.TypeBigInt: types.Bigint,
	mapping.TypeUTinyInt: types.Smallint, mapping.TypeUSmallInt: types.Int, mapping.TypeUInteger: types.Bigint, mapping.TypeUBigInt: types.Decimal(20, 0),
	mapping.TypeFloat: types.Float, mapping.TypeDouble: types.Double,
	mapping.TypeVarchar: types.String, mapping.TypeEnum: types.String, mapping.TypeUUID: types.String, mapping.TypeBlob: types.Binary,
	mapping.TypeDate: types.Date, mapping.TypeTimestamp: types.Timestamp, mapping.TypeTimestampTZ: types.Timestamp,
	mapping.TypeTimestampS: types.Timestamp, mapping.TypeTimestampMS: types.Timestamp, mapping.TypeTimestampNS: types.Timestamp,
	mapping.TypeList: {Kind: types.KindArray}, mapping.TypeMap: {Kind: types.KindMap}, mapping.TypeStruct: {Kind: types.KindStruct},
	mapping.TypeDecimal: {Kind: types.KindDecimal},
}

// hiveType is the Hive type that holds every value of a file's column.
func (s storedType) hiveType() (types.Type, bool) {
	t, known := hiveTypes[s.id]
	if s.id == mapping.TypeDecimal {
		t = types.Decimal(s.precision, s.scale)
	}
	t.Names = s.names
	for _, member := range s.members {
		inner, ok := member.hiveType()
		t.Members, known = append(t.Members, inner), known && ok
	}
	return t, known
}

// inFile says how a file holds a column of this type.
func (s storedType) inFile() plan.Stored {
	t, known := s.hiveType()
	stored := plan.Stored{Unknown: !known, Exact: known && s.holds(t), Nanos: s.id == mapping.TypeTimestampNS}
	for _, member := range s.members {
		stored.Members = append(stored.Members, member.inFile())
	}
	return stored
}
