package format

import (
	"slices"

	"github.com/gulisql/gulisql/internal/compile/function"
	"github.com/gulisql/gulisql/internal/compile/plan"
	"github.com/gulisql/gulisql/internal/hive/types"
	"github.com/gulisql/gulisql/internal/hive/value"
	"github.com/gulisql/gulisql/internal/hive/vector"
)

// Adapt converts a file's column to the table's type, or returns nil.
func Adapt(e plan.Expr, to types.Type, byName bool) plan.Expr {
	if e == nil {
		return nil
	}
	from := e.Type()
	if from.IsInteger() && to.IsInteger() && to.Kind < from.Kind {
		// A reader of Hive's gives NULL where CAST would wrap.
		fitting := vector.Map1(func(n int64) (int64, bool) { return n, value.Wrap(n, to) == n })
		return &plan.Go{Name: "narrow", Kernel: fitting, Args: []plan.Expr{e}, T: to}
	} else if to.IsPrimitive() || from.Equal(to) {
		converted, _ := function.Cast(e, to)
		return converted
	}
	convert := Converter(from, to, byName)
	if convert == nil {
		return nil
	}
	kernel := vector.OfValues(func(args []any) (any, error) { return convert(args[0]), nil })
	return &plan.Go{Name: "adapt", Kernel: kernel, Args: []plan.Expr{e}, T: to, Own: true}
}

// Converter is like value.Cast, but a struct may have gained or lost fields since the file was written.
func Converter(from, to types.Type, byName bool) func(any) any {
	var convert func(any) any
	switch {
	case to.IsPrimitive() || from.Kind == types.KindVoid || to.Kind == types.KindMap && !to.Contains(types.KindStruct):
		if types.Castable(from, to) {
			convert = func(v any) any { return value.Cast(v, from, to) }
		}
	case from.Kind == types.KindStruct && to.Kind == types.KindUnion:
		convert = Converter(from, types.Struct(from.Names, append([]types.Type{types.Tinyint}, to.Members...)), false)
	case from.Kind == types.KindStruct && to.Kind == types.KindStruct:
		convert = structConverter(from, to, byName)
	case from.Kind == to.Kind:
		convert = collectionConverter(from, to, byName)
	case to.Kind == types.KindStruct && len(to.Members) == 1:
		// Old writers leave out the struct around a list's single field.
		if only := Converter(from, to.Members[0], byName); only != nil {
			convert = func(v any) any { return []any{only(v)} }
		}
	}
	if convert == nil {
		return nil
	}
	return func(v any) any {
		if v == nil {
			return nil
		}
		return convert(v)
	}
}

func structConverter(from, to types.Type, byName bool) func(any) any {
	places, fields := make([]int, len(to.Members)), make([]func(any) any, len(to.Members))
	for i, member := range to.Members {
		if places[i] = i; byName {
			places[i] = slices.Index(from.Names, to.Names[i])
		}
		if 0 <= places[i] && places[i] < len(from.Members) {
			if fields[i] = Converter(from.Members[places[i]], member, byName); fields[i] == nil {
				return nil
			}
		}
	}
	return func(v any) any {
		converted := make([]any, len(fields))
		for i, field := range fields {
			if field != nil {
				converted[i] = field(v.([]any)[places[i]])
			}
		}
		return converted
	}
}

func collectionConverter(from, to types.Type, byName bool) func(any) any {
	key, element := Converter(from.Key(), to.Key(), byName), Converter(from.Element(), to.Element(), byName)
	if key == nil || element == nil {
		return nil
	}
	return func(v any) any {
		if entries, ok := v.(value.Map); ok {
			converted := value.Map{}
			for _, entry := range entries {
				converted = converted.Put(key(entry.Key), element(entry.Value))
			}
			return converted
		}
		converted := make([]any, len(v.([]any)))
		for i, item := range v.([]any) {
			converted[i] = element(item)
		}
		return converted
	}
}
