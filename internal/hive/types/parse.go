package types

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
)

var synonyms = map[string]string{"integer": "int", "numeric": "decimal", "dec": "decimal", "real": "float", "double precision": "double"}

// New builds a type from its name, its numeric parameters, and its members with their names, and checks Hive's limits.
func New(name string, params []int, members []Type, names []string) (Type, error) {
	if standard, ok := synonyms[name]; ok {
		name = standard
	}
	index := slices.Index(kindNames[:], name)
	if index < 0 {
		return Type{}, fmt.Errorf("the type %s is not supported", name)
	}
	t := Type{Kind: Kind(index), Members: members}
	switch t.Kind {
	case KindDecimal:
		return newDecimal(params)
	case KindChar, KindVarchar:
		if longest := t.Longest().Length; len(params) != 1 || params[0] < 1 || params[0] > longest {
			return t, fmt.Errorf("%s needs a length from 1 to %d", name, longest)
		}
		t.Length = params[0]
	case KindStruct:
		t.Names = names
	case KindMap:
		if len(members) != 2 || !members[0].IsPrimitive() {
			return t, errors.New("a map needs a primitive key type and a value type")
		}
	}
	if t.IsPrimitive() != (len(members) == 0) || t.Kind == KindArray && len(members) > 1 {
		return t, fmt.Errorf("the type %s has the wrong number of members", name)
	}
	return t, nil
}

func newDecimal(params []int) (Type, error) {
	t := Decimal(10, 0)
	if len(params) > 0 {
		t.Precision = params[0]
	}
	if len(params) > 1 {
		t.Scale = params[1]
	}
	if t.Precision < 1 || t.Precision > MaxPrecision || t.Scale < 0 || t.Scale > t.Precision {
		return t, fmt.Errorf("a decimal needs a precision from 1 to %d, and a scale no larger than that", MaxPrecision)
	}
	return t, nil
}

// Parse reads a type as String spells it, which is how the catalog stores it.
// That is not HiveQL: a struct's field names stand unquoted, reserved words too. They come in lower case.
func Parse(text string) (Type, error) {
	t, err := ParseAsWritten(text)
	return t.Lower(), err
}

// Lower puts the names of fields into lower case, as they are everywhere but in a table's declaration.
func (t Type) Lower() Type {
	t.Names, t.Members = slices.Clone(t.Names), slices.Clone(t.Members)
	for i, name := range t.Names {
		t.Names[i] = strings.ToLower(name)
	}
	for i, member := range t.Members {
		t.Members[i] = member.Lower()
	}
	return t
}

// RepeatsName reports whether a struct in the type has two fields of one name.
func (t Type) RepeatsName() bool {
	return len(slices.Compact(slices.Sorted(slices.Values(t.Names)))) < len(t.Names) || slices.ContainsFunc(t.Members, Type.RepeatsName)
}

// ParseAsWritten is Parse, but keeps the case of the names.
func ParseAsWritten(text string) (Type, error) {
	t, rest, err := parsePrefix(text)
	if err == nil && rest != "" {
		err = fmt.Errorf("unexpected %q", rest)
	}
	if err != nil {
		return t, fmt.Errorf("type %q: %w", text, err)
	}
	return t, nil
}

func parsePrefix(text string) (t Type, rest string, err error) {
	end := strings.IndexAny(text+",", "(<>,")
	name, rest := text[:end], text[end:]
	var params []int
	if list, after, closed := strings.Cut(rest, ")"); closed && rest[0] == '(' {
		for param := range strings.SplitSeq(list[1:], ",") {
			number, err := strconv.Atoi(param)
			if err != nil {
				return t, "", err
			}
			params = append(params, number)
		}
		rest = after
	}
	var members []Type
	var names []string
	for opener := "<"; strings.HasPrefix(rest, opener); opener = "," {
		rest = rest[1:]
		if name == "struct" {
			var field string
			field, rest, _ = strings.Cut(rest, ":")
			names = append(names, field)
		}
		if t, rest, err = parsePrefix(rest); err != nil {
			return t, "", err
		}
		members = append(members, t)
	}
	if members != nil {
		var closed bool
		if rest, closed = strings.CutPrefix(rest, ">"); !closed {
			return t, "", errors.New("a > is missing")
		}
	}
	t, err = New(name, params, members, names)
	return t, rest, err
}
