package format

import (
	"fmt"
	"math"
	"slices"
	"strconv"

	"github.com/gulisql/gulisql/internal/compile/function"
	"github.com/gulisql/gulisql/internal/compile/plan"
	"github.com/gulisql/gulisql/internal/hive/types"
	"github.com/gulisql/gulisql/internal/hive/value"
	"github.com/gulisql/gulisql/internal/hive/vector"
)

// Exprs returns columns as expressions.
func Exprs(columns []*plan.Column) []plan.Expr {
	exprs := make([]plan.Expr, len(columns))
	for i, column := range columns {
		exprs[i] = column
	}
	return exprs
}

// Adapted is the result of a scan of files that describe themselves. It takes each of the table's columns from its place
// among the values, of which nil cannot be read. The relation's last column is the place of the file.
func (s Scan) Adapted(rel plan.Rel, values []plan.Expr, places []int, byName bool) (plan.Rel, error) {
	project, inFile := &plan.Project{Input: rel}, rel.Columns()
	for i, column := range s.Table {
		var e plan.Expr = &plan.Const{T: column.T}
		if place := places[i]; place >= 0 {
			if e = adapt(values[place], column.T, byName); e == nil {
				return nil, fmt.Errorf("column %s of %s cannot be read as %s", inFile[place].Name, s.Files[0].Name, column.T)
			}
		}
		project.Defs = append(project.Defs, plan.Define(column.Name, e))
	}
	project.Defs = append(project.Defs, plan.Define("file", inFile[len(inFile)-1]))
	return project, nil
}

// RowsOfLayout is the result of a scan of files that a SerDe reads, whose splits fill the layout's columns.
func (s Scan) RowsOfLayout(splitsOf func(File) ([]vector.Split, error)) plan.Rel {
	rows := s.Rows(s.Columns, s.GuessRows(), splitsOf)
	project := &plan.Project{Input: rows}
	for i, column := range s.Table {
		var e plan.Expr = &plan.Const{T: column.T}
		if i < len(s.Columns) {
			e = convert(rows.Cols[i], column.T)
		}
		project.Defs = append(project.Defs, plan.Define(column.Name, e))
	}
	project.Defs = append(project.Defs, plan.Define("file", rows.Cols[len(rows.Cols)-1]))
	return project
}

// convert leads from a partition's type for a column to the table's.
func convert(column *plan.Column, to types.Type) plan.Expr {
	from := column.T
	if from.Equal(to) {
		return column
	}
	change := converter(from, to, false)
	if change == nil && !to.IsText() {
		return &plan.Const{T: to}
	} else if change == nil {
		change = func(v any) any { return value.FitText(value.Text(v, from), to) }
	}
	kernel := vector.OfPresentValues(func(args []any) (any, error) { return change(args[0]), nil })
	return &plan.Go{Name: "convert", Kernel: kernel, Args: []plan.Expr{column}, T: to, SeesBytes: true, Own: true}
}

// adapt converts a file's column to the table's type, or returns nil.
func adapt(e plan.Expr, to types.Type, byName bool) plan.Expr {
	if e == nil {
		return nil
	}
	from := e.Type()
	if kernel := strictInteger(from, to); kernel != nil {
		return &plan.Go{Name: "narrow", Kernel: kernel, Args: []plan.Expr{e}, T: to}
	} else if to.IsPrimitive() || from.Equal(to) {
		converted, _ := function.Cast(e, to)
		return converted
	}
	convert := converter(from, to, byName)
	if convert == nil {
		return nil
	}
	kernel := vector.OfValues(func(args []any) (any, error) { return convert(args[0]), nil })
	return &plan.Go{Name: "adapt", Kernel: kernel, Args: []plan.Expr{e}, T: to, Own: true}
}

// strictInteger gives NULL, as Hive's readers do, where CAST would wrap, cut or trim. It is nil for other types.
func strictInteger(from, to types.Type) vector.Kernel {
	switch {
	case !to.IsInteger():
	case from.IsInteger() && to.Kind < from.Kind:
		return vector.Map1(func(n int64) (int64, bool) { return n, value.Wrap(n, to) == n })
	case from.IsFloating():
		limit := math.Ldexp(1, to.Bits()-1)
		return vector.Map1(func(f float64) (int64, bool) { return int64(f), -limit <= math.Trunc(f) && f < limit })
	case from.IsText():
		return vector.Map1(func(text string) (int64, bool) {
			n, err := strconv.ParseInt(text, 10, to.Bits())
			return n, err == nil
		})
	}
	return nil
}

// converter is like value.Cast, but a struct may have gained or lost fields since the file was written.
func converter(from, to types.Type, byName bool) func(any) any {
	var convert func(any) any
	switch {
	case to.IsPrimitive() || from.Kind == types.KindVoid || to.Kind == types.KindMap && !to.Contains(types.KindStruct):
		if types.Castable(from, to) {
			convert = func(v any) any { return value.Cast(v, from, to) }
		}
	case from.Kind == types.KindStruct && to.Kind == types.KindUnion:
		convert = converter(from, types.Struct(from.Names, append([]types.Type{types.Tinyint}, to.Members...)), false)
	case from.Kind == types.KindStruct && to.Kind == types.KindStruct:
		convert = structConverter(from, to, byName)
	case from.Kind == to.Kind:
		convert = collectionConverter(from, to, byName)
	case to.Kind == types.KindStruct && len(to.Members) == 1:
		// Old writers leave out the struct around a list's single field.
		if only := converter(from, to.Members[0], byName); only != nil {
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
			if fields[i] = converter(from.Members[places[i]], member, byName); fields[i] == nil {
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
	key, element := converter(from.Key(), to.Key(), byName), converter(from.Element(), to.Element(), byName)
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

// Renamed is a Misread for a file whose columns we find by position, where a cluster goes by their names.
func Renamed(inFile types.Type, layout Layout) string {
	var alike func(a, b types.Type) bool
	alike = func(a, b types.Type) bool {
		names, members := min(len(a.Names), len(b.Names)), min(len(a.Members), len(b.Members))
		return slices.Equal(a.Names[:names], b.Names[:names]) && slices.EqualFunc(a.Members[:members], b.Members[:members], alike)
	}
	if alike(inFile, RowType(layout.Columns)) {
		return ""
	}
	return "has other names for its columns than the table, so a cluster would read NULL"
}
