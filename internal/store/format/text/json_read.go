package text

import (
	"github.com/gulisql/gulisql/internal/hive/types"
	"github.com/gulisql/gulisql/internal/hive/value"
	"github.com/gulisql/gulisql/internal/hive/vector"
)

// readNode adds the value of a node to a vector. After an error that may have half a row.
type readNode func(out *vector.Vector, node int) error

// jsonColumn makes the readers of one column, from the parts that the JSON SerDes share.
type jsonColumn struct {
	*jsonTree
	unread *tally
	// convert gives the value of a scalar's text, which may be NULL.
	convert func(text string, t types.Type) (any, error)
}

// jsonScalar converts texts to one primitive type.
type jsonScalar struct {
	jsonColumn
	t    types.Type
	bits int // of an integer
}

func (c jsonColumn) scalar(t types.Type) *jsonScalar {
	s := &jsonScalar{jsonColumn: c, t: t}
	if t.IsInteger() {
		s.bits = t.Bits()
	}
	return s
}

// add has a quick way for the commonest texts, which every SerDe converts alike.
func (s *jsonScalar) add(out *vector.Vector, text string) error {
	switch {
	case s.t.Kind == types.KindString:
		out.AddText(text)
		return nil
	case s.bits > 0:
		if n, ok := value.ParseInteger(text, s.bits); ok {
			out.AddInt(n)
			return nil
		}
	case s.t.Kind == types.KindDouble:
		if f, ok := value.ParseFloat(text, 64); ok {
			out.AddFloat(f)
			return nil
		}
	case s.t.Kind == types.KindDecimal:
		if digits, ok := vector.ParseDecimal(text, s.t); ok {
			out.AddDecimal(digits)
			return nil
		}
	}
	v, err := s.convert(text, s.t)
	if v == nil && err == nil {
		s.unread.add(text)
	}
	out.Add(v)
	return err
}

// quickly puts before a SerDe's reader the plain strings and the short numbers, which all of them read alike.
//
//go:noinline
func (c jsonColumn) quickly(t types.Type, read readNode) readNode {
	tree := c.jsonTree
	switch t.Kind {
	case types.KindString:
		return func(out *vector.Vector, node int) error {
			n := &tree.nodes[node]
			if n.kind != jsonString || n.escapes {
				return read(out, node)
			}
			out.AddText(tree.line[n.raw.start+1 : n.raw.end-1])
			return nil
		}
	case types.KindInt, types.KindBigint:
		mostDigits := int32(t.Bits() / 32 * 9)
		return func(out *vector.Vector, node int) error {
			n := &tree.nodes[node]
			if !n.digits || n.raw.end-n.raw.start > mostDigits {
				return read(out, node)
			}
			var number int64
			for _, digit := range vector.Bytes(tree.line[n.raw.start:n.raw.end]) {
				number = 10*number + int64(digit-'0')
			}
			out.AddInt(number)
			return nil
		}
	}
	return read
}

// elements makes the reader of an array.
//
//go:noinline
func (c jsonColumn) elements(read readNode) readNode {
	return func(out *vector.Vector, node int) error {
		for member := node + 1; member < c.after(node); member = c.after(member) {
			if err := read(out.Members[0], member); err != nil {
				return err
			}
		}
		out.AddMembers()
		return nil
	}
}

// entries makes the reader of an object as a map.
func (c jsonColumn) entries(keyType types.Type, read readNode) readNode {
	key := jsonColumn{unread: new(tally), convert: c.convert}.scalar(keyType)
	return func(out *vector.Vector, node int) error {
		keys := out.Members[0]
		first, mayRepeat := keys.Len(), false
		for member := node + 1; member < c.after(node); member = c.after(member) {
			name, last := c.key(member), keys.Len()
			if err := key.add(keys, name); err != nil || keys.Nulls[last] {
				return mismatch(name, keyType)
			}
			mayRepeat = mayRepeat || last-first > smallMap
			for row := first; row < last && !mayRepeat; row++ {
				mayRepeat = vector.SameCell(keys, row, keys, last)
			}
			if err := read(out.Members[1], member); err != nil {
				return err
			}
		}
		if out.AddMembers(); mayRepeat {
			mergeRepeatedKeys(out)
		}
		return nil
	}
}

// mergeRepeatedKeys gives each key of the last map its first place and its last value.
func mergeRepeatedKeys(maps *vector.Vector) {
	var merged mapBuilder
	row := maps.Len() - 1
	for _, entry := range maps.Value(row).(value.Map) {
		place, _ := merged.place(entry.Key)
		*place = entry.Value
	}
	maps.Truncate(row)
	maps.Add(merged.done())
}
