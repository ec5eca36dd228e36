package duck

import (
	"slices"

	"github.com/duckdb/duckdb-go/v2/mapping"

	"github.com/gulisql/gulisql/internal/hive/types"
)

// storedType is a DuckDB type, as it comes from a result.
type storedType struct {
	id               mapping.Type
	precision, scale int
	members          []storedType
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
