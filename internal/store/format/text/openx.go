package text

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/gulisql/gulisql/internal/hive/javatime"
	"github.com/gulisql/gulisql/internal/hive/types"
	"github.com/gulisql/gulisql/internal/hive/value"
	"github.com/gulisql/gulisql/internal/hive/vector"
	"github.com/gulisql/gulisql/internal/store/format"
)

// openx is OpenX's JsonSerDe, which bends a value to its column where Hive's own would fail.
type openx struct {
	columns    []types.Column
	mappings   map[string]string // the key of a column, or of a field at any depth
	timestamps timestampFormats

	ignoreMalformed, lowerKeys, dotsInKeys, explicitNull bool
}

func newOpenxJSON(p properties, layout format.Layout) (codec, error) {
	o := &openx{
		columns: layout.Columns, mappings: map[string]string{},
		ignoreMalformed: p.flag("ignore.malformed.json"), dotsInKeys: p.flag("dots.in.keys"), explicitNull: p.flag("explicit.null"),
	}
	_, caseIsSet := p["case.insensitive"]
	o.lowerKeys = !caseIsSet || p.flag("case.insensitive")
	for property, key := range p {
		if name, ok := strings.CutPrefix(property, "mapping."); ok {
			if o.lowerKeys {
				key = strings.ToLower(key)
			}
			o.mappings[name] = key
		}
	}
	for _, column := range layout.Columns {
		if column.Type.Contains(types.KindUnion) || column.Type.Contains(types.KindBinary) {
			return nil, fmt.Errorf("column %s: OpenX's JsonSerDe is not supported with binary or uniontype; declare it a string", column.Name)
		}
	}
	var err error
	o.timestamps, err = newTimestampFormats(p, format.Habits{})
	return o, err
}

// newContribJSON is the class from which OpenX's grew. It has the same parser, and takes a malformed line for NULLs.
func newContribJSON(p properties, layout format.Layout) (codec, error) {
	if p["rename_columns"] != "" {
		return nil, errors.New("rename_columns is not supported; use OpenX's JsonSerDe, with 'mapping.COLUMN'='KEY'")
	}
	return newOpenxJSON(properties{"ignore.malformed.json": "true"}, layout)
}

func (o *openx) key(name string) string {
	if key, ok := o.mappings[name]; ok {
		return key
	}
	return name
}

func (o *openx) appendRow(out []byte, columns []*vector.Vector, row int) ([]byte, error) {
	return appendObject(out, value.JSON{Renamed: o.mappings, OmitNull: !o.explicitNull}, columns, row, o.columns)
}

func (o *openx) decoder(wanted []bool, met *survey) (Decode, error) {
	tree, anyWanted := &jsonTree{lowerKeys: o.lowerKeys}, slices.Contains(wanted, true)
	readers := make([]readNode, len(wanted))
	for i, column := range o.columns {
		if wanted[i] {
			readers[i] = o.reader(jsonColumn{tree, &met.unread[i], o.readPrimitive}, column.Type)
		}
	}
	locate, nothing := o.locator(tree, format.RowType(o.columns).Names), make([]int, len(wanted))
	return func(line string, columns []*vector.Vector) error {
		nodes := nothing // a line that opens no object or array is a row of NULLs
		if !strings.HasPrefix(line, "{") {
			line = strings.TrimLeftFunc(line, isBlank)
		}
		isWhole := strings.HasPrefix(line, "{") || strings.HasPrefix(line, "[")
		if isWhole {
			err := tree.parse(value.Mend(line))
			if isWhole = err == nil; !isWhole && !o.ignoreMalformed {
				return fmt.Errorf("JsonSerDe needs one whole JSON object on each line: %w", err)
			}
		}
		if isWhole {
			nodes = locate(0)
		} else if anyWanted {
			met.misfits.add(line)
		}
		for i, read := range readers {
			if read == nil {
				continue
			}
			if nodes[i] == 0 {
				met.absent[i]++
				columns[i].AddNull()
			} else if err := read(columns[i], nodes[i]); err != nil {
				return fmt.Errorf("column %s: %w", o.columns[i].Name, err)
			}
		}
		return nil
	}, nil
}

// locator makes what finds the node of each field, or 0: in an object by its key, and in an array by its place.
//
//go:noinline
func (o *openx) locator(tree *jsonTree, names []string) func(node int) []int {
	// A field that a key stands for only without its dots is given as a complement.
	finder := fieldFinder{jsonTree: tree, byKey: map[string][]int{}, find: func(key string) (fields []int) {
		key = tree.folded(key)
		for i, name := range names {
			if key == o.key(name) {
				fields = append(fields, i)
			} else if o.dotsInKeys && strings.ReplaceAll(key, ".", "_") == name {
				fields = append(fields, ^i)
			}
		}
		return fields
	}}
	nodes := make([]int, len(names))
	return func(node int) []int {
		clear(nodes)
		all := tree.nodes[:tree.after(node)]
		for place, member := 0, node+1; member < len(all); place, member = place+1, int(all[member].next) {
			if all[node].kind == jsonArray {
				if place < len(nodes) {
					nodes[place] = member
				}
				continue
			}
			for _, i := range finder.fields(member, uint(place)) {
				if i >= 0 {
					nodes[i] = member
				} else if nodes[^i] == 0 {
					nodes[^i] = member
				}
			}
		}
		return nodes
	}
}

func (o *openx) reader(c jsonColumn, t types.Type) readNode {
	if t.IsPrimitive() {
		return c.quickly(t, o.scalarReader(c, t))
	}
	read := o.nestedReader(c, t)
	return func(out *vector.Vector, node int) error {
		kind := c.kind(node)
		if kind == jsonNull || c.isScalar(node) && standsForNull(c.text(node), t) {
			out.AddNull()
			return nil
		}
		switch {
		case t.Kind != types.KindArray && c.isScalar(node):
			return mismatch(string(value.AppendQuoted(nil, c.text(node))), t)
		case t.Kind == types.KindMap && kind == jsonArray:
			return mismatch(string(c.appendStandard(nil, node)), t)
		}
		return read(out, node)
	}
}

// standsForNull judges a scalar where the type is nested.
func standsForNull(text string, t types.Type) bool {
	return text == "" || t.Kind != types.KindArray && strings.TrimSpace(text) == ""
}

func (o *openx) nestedReader(c jsonColumn, t types.Type) readNode {
	switch t.Kind {
	case types.KindArray:
		readOne := o.reader(c, t.Element())
		readAll := c.elements(readOne)
		return func(out *vector.Vector, node int) error {
			if c.kind(node) == jsonArray {
				return readAll(out, node)
			}
			err := readOne(out.Members[0], node)
			out.AddMembers()
			return err
		}
	case types.KindMap:
		return c.entries(t.Key(), o.reader(c, t.Element()))
	}
	locate, readers := o.locator(c.jsonTree, t.Names), make([]readNode, len(t.Members))
	for i, member := range t.Members {
		readers[i] = o.reader(c, member)
	}
	return func(out *vector.Vector, node int) error {
		for i, field := range locate(node) {
			if field == 0 {
				out.Members[i].AddNull()
			} else if err := readers[i](out.Members[i], field); err != nil {
				return err
			}
		}
		out.AddMembers()
		return nil
	}
}

func (o *openx) scalarReader(c jsonColumn, t types.Type) readNode {
	scalar := c.scalar(t)
	return func(out *vector.Vector, node int) error {
		switch {
		case c.kind(node) == jsonNull:
			out.AddNull()
		case c.isScalar(node):
			return scalar.add(out, c.text(node))
		case t.IsText():
			out.AddText(value.FitText(out.Hold(c.appendStandard(out.Buffer(), node)), t))
		default:
			return mismatch(string(c.appendStandard(nil, node)), t)
		}
		return nil
	}
}

func (o *openx) readPrimitive(text string, t types.Type) (any, error) {
	switch {
	case t.IsInteger() && (strings.HasPrefix(text, "0x") || strings.HasPrefix(text, "0X")):
		if n, err := strconv.ParseInt(text[2:], 16, t.Bits()); err == nil {
			return n, nil
		}
	case t.Kind == types.KindDate:
		day, ok := openxDate.Parse(text, time.Time{})
		return value.OrNull(day, ok && hasFourDigitYear(day)), nil
	case t.Kind == types.KindTimestamp:
		if moment, ok := o.timestamps.match(text); ok {
			return value.OrNull(moment, hasFourDigitYear(moment)), nil
		} else if moment, ok := openxTimestamp(text); ok && hasFourDigitYear(moment) {
			return moment, nil
		}
	}
	return readJSONPrimitive(text, t, nil)
}

// openxDate reads the start of a text, as leniently as Java.
var openxDate, _ = javatime.Compile("yyyy-MM-dd")

// openxTimestamp reads ISO 8601 with a zone as its time in UTC. A number is seconds, but a whole one of 13 characters is milliseconds.
func openxTimestamp(text string) (time.Time, bool) {
	zones := []string{"Z07:00", "Z0700", "Z07"}
	if !strings.ContainsAny(text[min(len(text), len(time.DateOnly)):], "Z+-") {
		zones = []string{""}
	}
	for _, zone := range zones {
		if moment, err := time.Parse("2006-01-02T15:04:05"+zone, strings.Replace(text, " ", "T", 1)); err == nil {
			return moment.UTC(), true
		}
	}
	if n, err := strconv.ParseInt(text, 10, 64); err == nil && len(text) >= 13 {
		return time.UnixMilli(n).UTC(), true
	} else if err == nil {
		return time.Unix(n, 0).UTC(), true
	}
	seconds, ok := value.ParseFloat(text, 64)
	return time.UnixMilli(int64(seconds * 1000)).UTC(), ok && max(seconds, -seconds) < 1e15
}
