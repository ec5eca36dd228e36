package avro

import (
	"encoding/binary"
	"math"
	"slices"
	"strings"
	"time"

	"github.com/gulisql/gulisql/internal/hive/javatime"
	"github.com/gulisql/gulisql/internal/hive/types"
	"github.com/gulisql/gulisql/internal/hive/value"
	"github.com/gulisql/gulisql/internal/hive/vector"
	"github.com/gulisql/gulisql/internal/store/format"
	"github.com/gulisql/gulisql/internal/store/format/wire"
)

// resolver reads what one schema has stored as another wants it.
type resolver struct {
	clock     javatime.Clock // by which the writer saw its timestamps
	proleptic bool
	// keepsInstants refuses an instant that a timestamp cannot tell from another.
	keepsInstants bool
}

type (
	// decode adds a value, which shares no memory with the input.
	decode func(in *wire.Bytes, out *vector.Vector)
	// decodeRecords adds one or more, at most so many, to the vectors of their fields, and says how many.
	decodeRecords func(in *wire.Bytes, out []*vector.Vector, most int) int
)

func (r resolver) row(stored, wanted *schema, columns []*vector.Vector) decodeRecords {
	read := r.record(stored.choices()[0], wanted, func(i int) bool { return columns[i] != nil })
	if stored.kind != "union" {
		return read
	}
	return func(in *wire.Bytes, out []*vector.Vector, _ int) int {
		if takeOne(in, stored.members).kind == "null" {
			wire.Fail("a whole row is null")
		}
		return read(in, out, 1)
	}
}

func (r resolver) record(stored, wanted *schema, isUsed func(int) bool) decodeRecords {
	all := make(steps, len(stored.fields))
	for i, f := range stored.fields {
		all[i] = step{place: unused, read: func(in *wire.Bytes, _ *vector.Vector) { skip(in, f.schema) }}
		all[i].expect(f.schema)
	}
	for i, f := range wanted.fields {
		place := slices.IndexFunc(stored.fields, f.reads)
		switch {
		case !isUsed(i):
		case place >= 0 && all[place].place == unused:
			all[place] = r.step(stored.fields[place].schema, f, i)
		case f.Default == nil:
			wire.Fail("it lacks the field %s, for which the table's schema has no default", f.Name)
		default:
			encoded := appendDefault(nil, f.schema, f.Default)
			read := resolver{clock: javatime.ClockOf(time.Local), proleptic: true}.value(f.schema, f.schema, f.Name)
			fill := func(_ *wire.Bytes, out *vector.Vector) { read(new(wire.Bytes(encoded)), out) }
			all = append(all, step{place: i, read: fill})
		}
	}
	return all.read
}

func (r resolver) step(stored *schema, wanted field, place int) step {
	s, choices := step{place: place, read: r.value(stored, wanted.schema, wanted.Name)}, wanted.schema.choices()
	usual := s.expect(stored)
	switch {
	case usual == nil || len(choices) != 1 || pick(usual, choices) < 0:
		s.form = anyForm
	case s.form == numberForm:
		s.addNumbers = r.integers(usual, choices[0].hiveType())
	case s.form == bytesForm:
		s.addBytes = notedBytesAs(usual, choices[0].hiveType())
	}
	return s
}

// reads reports whether a field takes its values from a stored one.
func (f field) reads(stored field) bool {
	return stored.Name == f.Name || slices.Contains(f.Aliases, stored.Name)
}

// promotions has the kinds that can be read as another.
var promotions = map[string][]string{
	"int": {"long", "float", "double"}, "long": {"float", "double"}, "float": {"double"}, "string": {"bytes"}, "bytes": {"string"},
}

// pick returns the place of the best of the choices for a stored type, or -1.
func pick(stored *schema, choices []*schema) int {
	for _, fits := range []func(*schema) bool{
		func(s *schema) bool {
			return s.kind == stored.kind && s.name == stored.name && s.logical == stored.logical
		},
		func(s *schema) bool { return s.kind == stored.kind },
		func(s *schema) bool { return slices.Contains(promotions[stored.kind], s.kind) },
	} {
		if i := slices.IndexFunc(choices, fits); i >= 0 {
			return i
		}
	}
	return -1
}

// value fails only when it meets a value that does not fit, as Avro does.
func (r resolver) value(stored, wanted *schema, name string) decode {
	if stored.kind == "union" {
		branches := make([]decode, len(stored.members))
		for i, choice := range stored.members {
			branches[i] = r.value(choice, wanted, name)
		}
		return func(in *wire.Bytes, out *vector.Vector) { takeOne(in, branches)(in, out) }
	}
	choices := wanted.choices()
	switch chosen := pick(stored, choices); {
	case stored.kind == "null" && (wanted.kind == "null" || len(choices) < len(wanted.members)):
		return func(_ *wire.Bytes, out *vector.Vector) { out.AddNull() }
	case chosen < 0:
		return func(*wire.Bytes, *vector.Vector) {
			wire.Fail("its field %s has a value of type %s, and the table has %s there", name, stored.kind, wanted.hiveType())
		}
	case len(choices) == 1:
		return r.plain(stored, choices[0], name)
	default:
		read := r.plain(stored, choices[chosen], name)
		return func(in *wire.Bytes, out *vector.Vector) { read(in, out.AddChoice(chosen)) }
	}
}

func (r resolver) plain(stored, wanted *schema, name string) decode {
	switch stored.kind {
	case "record":
		read := r.record(stored, wanted, func(int) bool { return true })
		return func(in *wire.Bytes, out *vector.Vector) {
			read(in, out.Members, 1)
			out.AddMembers()
		}
	case "array":
		read := r.value(stored.members[0], wanted.members[0], name)
		return func(in *wire.Bytes, out *vector.Vector) {
			eachItem(in, func() { read(in, out.Members[0]) })
			out.AddMembers()
		}
	case "map":
		return inHashOrder(stored.members[0], r.value(stored.members[0], wanted.members[0], name))
	case "enum":
		return func(in *wire.Bytes, out *vector.Vector) {
			out.AddText(takeOne(in, stored.symbols))
		}
	case "boolean":
		return func(in *wire.Bytes, out *vector.Vector) { out.AddBool(in.Byte() == 1) }
	case "float":
		return func(in *wire.Bytes, out *vector.Vector) {
			out.AddFloat(float64(math.Float32frombits(binary.LittleEndian.Uint32(in.Take(4)))))
		}
	case "double":
		return func(in *wire.Bytes, out *vector.Vector) {
			out.AddFloat(math.Float64frombits(binary.LittleEndian.Uint64(in.Take(8))))
		}
	case "int", "long":
		add, one := r.integers(stored, wanted.hiveType()), make([]int64, 1)
		return func(in *wire.Bytes, out *vector.Vector) {
			one[0] = in.Varint()
			add(out, one)
		}
	}
	add := bytesAs(stored, wanted.hiveType())
	if stored.kind == "fixed" {
		return func(in *wire.Bytes, out *vector.Vector) { add(out, in.Take(stored.size)) }
	}
	return func(in *wire.Bytes, out *vector.Vector) { add(out, takeBytes(in)) }
}

// inHashOrder reads a map as Hive does, into a HashMap.
func inHashOrder(values *schema, read decode) decode {
	return func(in *wire.Bytes, out *vector.Vector) {
		var keys []string
		starts := map[string]wire.Bytes{}
		eachItem(in, func() {
			key := vector.View(takeBytes(in))
			if _, seen := starts[key]; !seen {
				keys = append(keys, key)
			}
			starts[key] = *in
			skip(in, values)
		})
		value.SortAsHashMap(keys)
		for _, key := range keys {
			out.Members[0].AddBytes(vector.Bytes(key))
			read(new(starts[key]), out.Members[1])
		}
		out.AddMembers()
	}
}

func (r resolver) integers(stored *schema, t types.Type) func(*vector.Vector, []int64) {
	switch {
	case t.Kind == types.KindFloat:
		return eachAs(func(n int64) float64 { return float64(float32(n)) })
	case t.Kind == types.KindDouble:
		return eachAs(func(n int64) float64 { return float64(n) })
	case t.Kind == types.KindTimestamp:
		return r.timestamps(strings.HasSuffix(stored.logical, "-micros"))
	case t.Kind == types.KindDate && !r.proleptic:
		return eachAs(javatime.FromJulian)
	}
	return func(out *vector.Vector, numbers []int64) { copy(vector.AddCells[int64](out, len(numbers)), numbers) }
}

func eachAs[C vector.Cell](convert func(int64) C) func(*vector.Vector, []int64) {
	return func(out *vector.Vector, numbers []int64) {
		cells := vector.AddCells[C](out, len(numbers))
		for i, n := range numbers {
			cells[i] = convert(n)
		}
	}
}

//go:noinline
func (r resolver) timestamps(inMicros bool) func(*vector.Vector, []int64) {
	offsets := javatime.Offsets{Clock: r.clock}
	return func(out *vector.Vector, numbers []int64) {
		spans := vector.AddCells[value.Span](out, len(numbers))
		for i, n := range numbers {
			seconds, nanos := n/1e3, n%1e3*1e6
			if inMicros {
				seconds, nanos = n/1e6, n%1e6*1e3
			}
			instant := value.NewSpan(seconds, nanos)
			if r.keepsInstants {
				format.MustKeepInstant(instant.Seconds, r.clock)
			}
			spans[i] = value.Span{Seconds: offsets.Wall(instant.Seconds), Nanos: instant.Nanos}
		}
	}
}

func bytesAs(stored *schema, t types.Type) func(*vector.Vector, []byte) {
	scale := t.Scale
	if stored.logical == "decimal" {
		scale = min(stored.scale, vector.FarthestPlace)
	}
	if t.Kind == types.KindDecimal {
		return func(out *vector.Vector, digits []byte) { out.AddDigits(digits, scale) }
	}
	if t.Length > 0 {
		return func(out *vector.Vector, text []byte) { out.AddText(value.FitText(out.Hold(text), t)) }
	}
	return (*vector.Vector).AddBytes
}

func skip(in *wire.Bytes, s *schema) {
	switch s.kind {
	case "union":
		skip(in, takeOne(in, s.members))
	case "string", "bytes":
		takeBytes(in)
	case "int", "long", "enum":
		in.Varint()
	case "boolean":
		in.Take(1)
	case "float":
		in.Take(4)
	case "double":
		in.Take(8)
	case "fixed":
		in.Take(s.size)
	case "record":
		for _, f := range s.fields {
			skip(in, f.schema)
		}
	case "array", "map":
		eachItem(in, func() {
			if s.kind == "map" {
				takeBytes(in)
			}
			skip(in, s.members[0])
		})
	}
}
