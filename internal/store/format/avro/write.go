package avro

import (
	"cmp"
	"encoding/binary"
	"fmt"
	"math"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/gulisql/gulisql/internal/hive/javatime"
	"github.com/gulisql/gulisql/internal/hive/types"
	"github.com/gulisql/gulisql/internal/hive/value"
	"github.com/gulisql/gulisql/internal/hive/vector"
	"github.com/gulisql/gulisql/internal/store/format"
	"github.com/gulisql/gulisql/internal/store/format/wire"
)

const blockSize = 256 << 10

func write(layout format.Layout) (w format.Writing, err error) {
	row, codecName := format.RowType(layout.Columns), "null"
	if err := cmp.Or(format.CheckStorable(layout.Columns), format.CheckNoInstants(layout.Columns), CheckType(row)); err != nil {
		return w, err
	}
	text, s, err := schemaOf(layout)
	if err != nil {
		return w, err
	} else if err := checkNames(s); err != nil {
		return w, err
	}
	if layout.Compresses() {
		codecName = cmp.Or(layout.Properties["avro.output.codec"], "deflate")
	}
	packing, err := codecNamed(codecName)
	about := []string{schemaKey, text, codecKey, codecName, prolepticKey, "true", format.LegacyKey, "false"}
	if zone := javatime.LocalName(); zone != "" {
		about = append(about, zoneKey, zone)
	}
	head := binary.AppendVarint([]byte(magic), int64(len(about)/2))
	for _, text := range about {
		head = appendText(head, text)
	}
	appendRow := func(out []byte, columns []*vector.Vector, row int) (_ []byte, err error) {
		err = wire.Guard(func() {
			out = appendValue(out, s, &vector.Vector{T: types.Struct(nil, nil), Members: columns}, row, "")
		})
		return out, err
	}
	w.NewEncoder = func() format.Encoder {
		marker := format.NewMarker(markerSize)
		pack := func(rows []byte, ends []int) []byte {
			return append(appendText(binary.AppendVarint(nil, int64(len(ends))), vector.View(packing.Pack(nil, rows))), marker...)
		}
		return &format.RowEncoder{
			Head: slices.Concat(head, []byte{0}, marker), PieceSize: blockSize, AppendRow: watchTimes(layout, appendRow), Pack: pack,
		}
	}
	return w, err
}

// checkNames keeps to what Java's readers take.
func checkNames(s *schema) error {
	members := slices.Clone(s.members)
	for _, f := range s.fields {
		for i, r := range f.Name {
			if r != '_' && !unicode.IsLetter(r) && (i == 0 || !unicode.IsDigit(r)) {
				return fmt.Errorf("Avro cannot name a field %q; use letters, digits and _", f.Name) //nolint:staticcheck // a name
			}
		}
		members = append(members, f.schema)
	}
	for _, member := range members {
		if err := checkNames(member); err != nil {
			return err
		}
	}
	return nil
}

func appendText(out []byte, text string) []byte {
	return append(binary.AppendVarint(out, int64(len(text))), text...)
}

// appendValue takes a vector without Nulls for a whole row.
func appendValue(out []byte, s *schema, v *vector.Vector, row int, name string) []byte {
	chosen, isNull := 0, v.Nulls != nil && v.Nulls[row]
	if v.T.Kind == types.KindUnion && !isNull {
		chosen = int(v.Members[0].Ints[row])
		v = v.Members[1+chosen]
		isNull = v.Nulls[row]
	}
	for i := 0; s.kind == "union" && i < len(s.members); i++ {
		if choice := s.members[i]; isNull && choice.kind == "null" || !isNull && choice.kind != "null" && chosen == 0 {
			out, s = binary.AppendVarint(out, int64(i)), choice
		} else if choice.kind != "null" {
			chosen--
		}
	}
	switch {
	case s.kind == "null":
		return out
	case isNull:
		wire.Fail("the field %s is NULL in a row, and its Avro schema has no null", name)
	}
	switch s.kind {
	case "record":
		for i, f := range s.fields {
			out = appendValue(out, f.schema, v.Members[i], row, f.Name)
		}
		return out
	case "array", "map":
		items := v.Ranges[row]
		if items.End > items.Start {
			out = binary.AppendVarint(out, int64(items.End-items.Start))
		}
		for item := items.Start; item < items.End; item++ {
			if s.kind == "map" {
				out = appendString(out, v.Members[0].Texts[item])
			}
			out = appendValue(out, s.members[0], v.Members[len(v.Members)-1], item, name)
		}
		return append(out, 0)
	}
	return appendPrimitive(out, s, v, row, name)
}

func appendString(out []byte, text string) []byte {
	if !utf8.ValidString(text) {
		wire.Fail("a string holds %w, which Avro cannot store", value.ErrStrayBytes)
	}
	return appendText(out, text)
}

func appendPrimitive(out []byte, s *schema, v *vector.Vector, row int, name string) []byte {
	switch v.T.Kind {
	case types.KindBoolean:
		return append(out, wire.Flag(v.Bools[row]))
	case types.KindFloat:
		return binary.LittleEndian.AppendUint32(out, math.Float32bits(float32(v.Floats[row])))
	case types.KindDouble:
		return binary.LittleEndian.AppendUint64(out, math.Float64bits(v.Floats[row]))
	case types.KindTimestamp:
		return binary.AppendVarint(out, instantOf(v.Spans[row]))
	case types.KindDecimal:
		digits := vector.View(v.Decimals[row].AppendBigEndian(nil, 0))
		if s.kind == "fixed" {
			digits = strings.Repeat(string([]byte{byte(v.Decimals[row].High >> 63)}), max(0, s.size-len(digits))) + digits
		}
		return appendBytes(out, s, digits, name)
	case types.KindBinary:
		return appendBytes(out, s, v.Texts[row], name)
	}
	switch s.kind {
	case "string":
		return appendString(out, v.Texts[row])
	case "enum":
		place := slices.Index(s.symbols, v.Texts[row])
		if place < 0 {
			wire.Fail("the field %s is one of %s, and a row has %q", name, strings.Join(s.symbols, ", "), v.Texts[row])
		}
		return binary.AppendVarint(out, int64(place))
	}
	return binary.AppendVarint(out, v.Ints[row])
}

func appendBytes(out []byte, s *schema, bytes, name string) []byte {
	if s.kind != "fixed" {
		return appendText(out, bytes)
	} else if len(bytes) != s.size {
		wire.Fail("the field %s takes %d bytes, and a row has %d", name, s.size, len(bytes))
	}
	return append(out, bytes...)
}
