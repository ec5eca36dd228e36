package text

import (
	"cmp"
	"encoding/base64"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"strconv"
	"strings"

	"github.com/gulisql/gulisql/internal/hive/types"
	"github.com/gulisql/gulisql/internal/hive/value"
	"github.com/gulisql/gulisql/internal/hive/vector"
	"github.com/gulisql/gulisql/internal/store/format"
)

// jsonLines is Hive's JsonSerDe: one object on each line.
type jsonLines struct {
	columns    []types.Column
	timestamps timestampFormats
	// cloudera's class reads a line feed as \n, and a nested column of another shape as NULL.
	cloudera bool
	// The ways of Hive 4, each of which but the first has a property.
	loose, stringifies, blankIsNull, base64 bool
}

// JSONBinaryFormat is the property by which Hive 4 reads and writes binary as base64, or as a rawstring.
const JSONBinaryFormat = "json.binary.format"

// IsJSON reports whether a SerDe reads JSON.
func IsJSON(serde string) bool { return strings.HasSuffix(strings.ToLower(serde), ".jsonserde") }

// IsHiveJSON reports whether it is Hive's own, by either of its names.
func IsHiveJSON(serde string) bool {
	return serde == jsonClass || serde == coreJSONClass
}

func newHiveJSON(p properties, layout format.Layout) (codec, error) {
	for _, column := range layout.Columns {
		if column.Type.Contains(types.KindUnion) {
			return nil, fmt.Errorf("column %s: JsonSerDe does not support uniontype; declare it a struct", column.Name)
		}
	}
	timestamps, err := newTimestampFormats(p, layout.Habits)
	j := &jsonLines{columns: layout.Columns, timestamps: timestamps, loose: layout.Habits.LooseJSON}
	j.stringifies = j.loose && strings.EqualFold(cmp.Or(p["json.stringify.complex.fields"], "true"), "true")
	j.blankIsNull = j.loose && p.flag("text.null.empty.line")
	j.base64 = layout.Habits.Base64JSON && !strings.EqualFold(p[JSONBinaryFormat], "rawstring")
	return j, err
}

func newClouderaJSON(_ properties, layout format.Layout) (codec, error) {
	layout.Habits = format.Habits{}
	c, err := newHiveJSON(nil, layout)
	if err == nil {
		c.(*jsonLines).cloudera = true
	}
	return c, err
}

func (j *jsonLines) appendRow(out []byte, columns []*vector.Vector, row int) ([]byte, error) {
	var form value.JSON
	if j.base64 {
		form.Primitive = appendBase64
	}
	return appendObject(out, form, columns, row, j.columns)
}

// isKeyOf reports whether a key stands for a column or field: by its name, or as _col0 for the first.
func isKeyOf(key, name string, place int) bool {
	digits, numbered := strings.CutPrefix(key, "_col")
	return strings.EqualFold(key, name) || numbered && !strings.HasPrefix(name, "_col") && digits == strconv.Itoa(place)
}

func (j *jsonLines) decoder(wanted []bool, met *survey) (Decode, error) {
	tree := &jsonTree{standard: true}
	readers := make([]readNode, len(wanted))
	for i, column := range j.columns {
		if !wanted[i] {
			continue
		}
		c := jsonColumn{tree, &met.unread[i], j.primitive}
		if readers[i] = j.reader(c, column.Type); j.cloudera && !column.Type.IsPrimitive() {
			readers[i] = c.orNull(readers[i])
		}
	}
	readRow := fieldsByKey(tree, format.RowType(j.columns).Names, readers, met.absent)
	return func(line string, columns []*vector.Vector) error {
		if line == "" && j.blankIsNull {
			line = "{}"
		}
		if line = value.Mend(line); tree.parse(line) != nil || tree.kind(0) != jsonObject {
			return fmt.Errorf("JsonSerDe needs one whole JSON object on each line: %w", whyNoObject(line))
		}
		if column, err := readRow(columns, 0); err != nil {
			return fmt.Errorf("column %s: %w", j.columns[column].Name, err)
		}
		return nil
	}, nil
}

// orNull reads NULL in place of a failure.
func (c jsonColumn) orNull(read readNode) readNode {
	return func(out *vector.Vector, node int) error {
		if row := out.Len(); read(out, node) != nil {
			c.unread.add(c.raw(node))
			out.Truncate(row)
			out.AddNull()
		}
		return nil
	}
}

// readFields says which field has failed.
type readFields func(out []*vector.Vector, node int) (field int, _ error)

// whyNoObject is for a line that begins with none. Hive ignores what follows one.
func whyNoObject(line string) error {
	err := json.NewDecoder(strings.NewReader(line)).Decode(new(json.RawMessage))
	if errors.Is(err, io.EOF) {
		return errors.New("the line is blank")
	}
	return cmp.Or(err, fmt.Errorf("found %s", excerpt(line)))
}

// fieldsByKey makes what adds an object to the fields that have a reader. Of a repeated key, the last counts.
// It counts for each field the objects that lack it.
//
//go:noinline
func fieldsByKey(tree *jsonTree, names []string, readers []readNode, absent []int) readFields {
	finder := fieldFinder{jsonTree: tree, byKey: map[string][]int{}, find: func(key string) (fields []int) {
		for i, name := range names {
			if readers[i] != nil && isKeyOf(key, name, i) {
				fields = append(fields, i)
			}
		}
		return fields
	}}
	var wanted []int
	for i, read := range readers {
		if read != nil {
			wanted = append(wanted, i)
		}
	}
	filledBy, object := make([]int, len(readers)), 0
	return func(out []*vector.Vector, node int) (int, error) {
		object++
		left, nodes := len(wanted), tree.nodes[:tree.after(node)]
		for place, member := uint(0), node+1; member < len(nodes); place, member = place+1, int(nodes[member].next) {
			for _, i := range finder.fields(member, place) {
				if filledBy[i] == object {
					out[i].Truncate(out[i].Len() - 1)
					left++
				}
				if err := readers[i](out[i], member); err != nil {
					return i, err
				}
				filledBy[i], left = object, left-1
			}
		}
		for k := 0; left > 0; k++ {
			if i := wanted[k]; filledBy[i] != object {
				out[i].AddNull()
				absent[i]++
				left--
			}
		}
		return 0, nil
	}
}

func excerpt(text string) string {
	start := fmt.Sprintf("%.40s", text)
	if len(start) < len(text) {
		start += "…"
	}
	return value.Printable(start)
}

func (j *jsonLines) reader(c jsonColumn, t types.Type) readNode {
	if t.IsPrimitive() {
		return c.quickly(t, j.scalarReader(c, t))
	}
	kind, read := j.nestedReader(c, t)
	return func(out *vector.Vector, node int) error {
		switch c.kind(node) {
		case kind:
			return read(out, node)
		case jsonNull:
			out.AddNull()
			return nil
		}
		return mismatch(c.raw(node), t)
	}
}

// nestedReader takes only a node of one kind.
func (j *jsonLines) nestedReader(c jsonColumn, t types.Type) (jsonKind, readNode) {
	switch t.Kind {
	case types.KindArray:
		return jsonArray, c.elements(j.reader(c, t.Element()))
	case types.KindMap:
		return jsonObject, c.entries(t.Key(), j.reader(c, t.Element()))
	}
	readers := make([]readNode, len(t.Members))
	for i, member := range t.Members {
		readers[i] = j.reader(c, member)
	}
	read := fieldsByKey(c.jsonTree, t.Names, readers, make([]int, len(readers)))
	return jsonObject, func(out *vector.Vector, node int) error {
		_, err := read(out.Members, node)
		out.AddMembers()
		return err
	}
}

func (j *jsonLines) scalarReader(c jsonColumn, t types.Type) readNode {
	scalar, takesString := c.scalar(t), j.loose || !t.IsInteger() && !t.IsFloating()
	rewrites := j.loose && t.IsText()
	return func(out *vector.Vector, node int) error {
		switch kind := c.kind(node); {
		case kind == jsonNull:
			out.AddNull()
			return nil
		case kind == jsonWord && rewrites, !c.isScalar(node) && j.stringifies && t.Kind == types.KindString:
			return scalar.add(out, string(c.appendCompact(nil, node)))
		case j.loose && t.Kind == types.KindBoolean && c.isScalar(node):
			out.Add(c.isTrue(node))
			return nil
		case kind != jsonWord && (kind != jsonString || !takesString):
			return mismatch(c.raw(node), t)
		case j.cloudera:
			return scalar.add(out, strings.ReplaceAll(c.text(node), "\n", `\n`))
		}
		return scalar.add(out, c.text(node))
	}
}

func mismatch(raw string, t types.Type) error {
	return fmt.Errorf("expected %s, found %s", t, excerpt(raw))
}

func (j *jsonLines) primitive(text string, t types.Type) (any, error) {
	if t.Kind != types.KindBinary || !j.base64 {
		return readJSONPrimitive(text, t, j.timestamps)
	}
	decoded, err := base64.StdEncoding.DecodeString(text)
	if err != nil {
		return nil, fmt.Errorf("expected base64, found %s; to read it as it is, give the SerDe '%s'='rawstring'",
			excerpt(text), JSONBinaryFormat)
	}
	return decoded, nil
}

// isTrue is Jackson's way with a scalar: only true, or a whole number other than 0.
func (t *jsonTree) isTrue(node int) bool {
	n, err := strconv.ParseInt(t.raw(node), 10, 64)
	return err == nil && n != 0 || value.Trim(t.text(node)) == "true"
}

func readJSONPrimitive(text string, t types.Type, timestamps timestampFormats) (any, error) {
	var v any
	switch {
	case t.Kind == types.KindBoolean:
		v = strings.EqualFold(text, "true") // as in Java, anything else is false
	case t.Kind == types.KindTimestamp:
		v = value.OrNull(timestamps.parse(text, value.ParsePlainTimestamp))
	case t.IsInteger() && strings.ContainsAny(text, "eE"):
		if f, ok := value.ParseFloat(text, 64); ok {
			v = value.OrNull(value.ParseInteger(strconv.FormatFloat(f, 'f', -1, 64), t.Bits()))
		}
	default:
		v = value.Cast(text, types.String, t)
	}
	if v == nil && t.Kind != types.KindDecimal {
		return nil, mismatch(text, t)
	}
	return v, nil
}
