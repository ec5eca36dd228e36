package serde

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"iter"
	"strconv"
	"strings"

	"github.com/gulisql/gulisql/internal/types"
	"github.com/gulisql/gulisql/internal/value"
)

// jsonLines is JsonSerDe: one object on each line.
type jsonLines struct {
	columns    []types.Column
	keys       []string // the key of each column
	timestamps timestampFormats
	// openx also reads numbers in quotes, objects as strings, and blank lines.
	openx, ignoreMalformed bool
}

func newHiveJSON(p properties, columns []types.Column) (codec, error) {
	return configureJSON(p, columns)
}

func newOpenxJSON(p properties, columns []types.Column) (codec, error) {
	if p.flag("dots.in.keys") {
		return nil, errors.New("dots.in.keys is not supported; name the key with 'mapping.COLUMN'='KEY'")
	}
	if strings.EqualFold(p["case.insensitive"], "false") {
		return nil, errors.New("'case.insensitive'='false' is not supported; remove it, or read the line as a string with get_json_object")
	}
	j, err := configureJSON(p, columns)
	if err != nil {
		return nil, err
	}
	j.openx, j.ignoreMalformed = true, p.flag("ignore.malformed.json")
	for i, column := range columns {
		if key, ok := p["mapping."+column.Name]; ok {
			j.keys[i] = key
		}
	}
	return j, nil
}

func configureJSON(p properties, columns []types.Column) (*jsonLines, error) {
	j := &jsonLines{columns: columns}
	for _, column := range columns {
		if column.Type.Contains(types.KindUnion) || column.Type.Contains(types.KindBinary) {
			return nil, fmt.Errorf("column %s: JsonSerDe does not support binary or uniontype; declare it a string", column.Name)
		}
		j.keys = append(j.keys, column.Name)
	}
	var err error
	j.timestamps, err = newTimestampFormats(p)
	return j, err
}

func (j *jsonLines) decoder(wanted []bool) (decodeLine, error) {
	return func(line string, row []any) error {
		for i, want := range wanted {
			if want {
				row[i] = nil
			}
		}
		object, err := firstObject(value.Mend(line))
		if err != nil {
			if j.ignoreMalformed || j.openx && strings.TrimSpace(line) == "" {
				return nil
			}
			return fmt.Errorf("JsonSerDe needs one whole JSON object on each line: %w", err)
		}
		for key, raw := range members(object) {
			for i, name := range j.keys {
				if !wanted[i] || !strings.EqualFold(key, name) {
					continue
				}
				if row[i], err = j.read(raw, j.columns[i].Type); err != nil {
					return fmt.Errorf("column %s: %w", j.columns[i].Name, err)
				}
			}
		}
		return nil
	}, nil
}

// firstObject checks the object that begins a line. Hive ignores what follows it.
func firstObject(line string) (string, error) {
	var raw json.RawMessage
	err := json.NewDecoder(strings.NewReader(line)).Decode(&raw)
	switch {
	case errors.Is(err, io.EOF):
		return "", errors.New("the line is blank")
	case err != nil:
		return "", err
	case raw[0] != '{':
		return "", fmt.Errorf("found %s", excerpt(line))
	}
	return string(raw), nil
}

func excerpt(text string) string { return value.Printable(fmt.Sprintf("%.40s", text)) }

// members gives the keys and values of an object, or the elements of an array. The JSON must be valid.
func members(raw string) iter.Seq2[string, string] {
	return func(yield func(key, raw string) bool) {
		key, start, depth := "", 1, 0
		for i := 1; i < len(raw); i++ {
			switch c := raw[i]; {
			case c == '"':
				for i++; raw[i] != '"'; i++ {
					if raw[i] == '\\' {
						i++
					}
				}
			case c == '{' || c == '[':
				depth++
			case depth > 0:
				if c == '}' || c == ']' {
					depth--
				}
			case c == ':':
				key, start = unquote(strings.TrimSpace(raw[start:i])), i+1
			case c == ',' || i == len(raw)-1:
				if member := strings.TrimSpace(raw[start:i]); member != "" && !yield(key, member) {
					return
				}
				start = i + 1
			}
		}
	}
}

// unquote is the text of a JSON string, and any other value as it is written.
func unquote(raw string) string {
	if raw[0] != '"' {
		return raw
	}
	if !strings.Contains(raw, `\`) {
		return raw[1 : len(raw)-1]
	}
	var text string
	_ = json.Unmarshal([]byte(raw), &text) // firstObject has checked it
	return text
}

func (j *jsonLines) read(raw string, t types.Type) (any, error) {
	nested := raw[0] == '{' || raw[0] == '['
	switch {
	case raw == "null":
		return nil, nil
	case t.Kind == types.KindArray && raw[0] == '[':
		return j.readArray(raw, t)
	case t.Kind == types.KindMap && raw[0] == '{':
		return j.readMap(raw, t)
	case t.Kind == types.KindStruct && raw[0] == '{':
		return j.readStruct(raw, t)
	case nested && j.openx && t.IsText():
		var compact bytes.Buffer
		err := json.Compact(&compact, []byte(raw))
		return value.FitText(compact.String(), t), err
	case nested || !t.IsPrimitive():
	case raw[0] == '"' && !j.openx && (t.IsInteger() || t.IsFloating() || t.Kind == types.KindBoolean):
	default:
		return j.readPrimitive(unquote(raw), t)
	}
	return nil, mismatch(raw, t)
}

func mismatch(raw string, t types.Type) error {
	return fmt.Errorf("expected %s, found %s", t, excerpt(raw))
}

func (j *jsonLines) readPrimitive(text string, t types.Type) (any, error) {
	var v any
	switch {
	case t.Kind == types.KindBoolean:
		v = value.OrNull(text == "true", text == "true" || text == "false")
	case t.Kind == types.KindTimestamp:
		v = j.timestamps.parse(text)
	case t.IsInteger() && strings.ContainsAny(text, "eE"):
		if f, ok := value.ParseFloat(text, 64); ok {
			v = parseInteger(strconv.FormatFloat(f, 'f', -1, 64), t.Bits())
		}
	default:
		v = value.Cast(text, types.String, t)
	}
	if v == nil && t.Kind != types.KindDecimal {
		return nil, mismatch(text, t)
	}
	return v, nil
}

func (j *jsonLines) readArray(raw string, t types.Type) (any, error) {
	elements := []any{}
	for _, member := range members(raw) {
		element, err := j.read(member, t.Element())
		if err != nil {
			return nil, err
		}
		elements = append(elements, element)
	}
	return elements, nil
}

func (j *jsonLines) readMap(raw string, t types.Type) (any, error) {
	var entries mapBuilder
	for name, member := range members(raw) {
		if j.openx {
			name = strings.ToLower(name)
		}
		key, err := j.readPrimitive(name, t.Key())
		if key == nil || err != nil {
			return nil, mismatch(name, t.Key())
		}
		place, _ := entries.place(key)
		if *place, err = j.read(member, t.Element()); err != nil {
			return nil, err
		}
	}
	return entries.done(), nil
}

func (j *jsonLines) readStruct(raw string, t types.Type) (any, error) {
	fields := make([]any, len(t.Members))
	for key, member := range members(raw) {
		for i, name := range t.Names {
			if !strings.EqualFold(key, name) {
				continue
			}
			var err error
			if fields[i], err = j.read(member, t.Members[i]); err != nil {
				return nil, err
			}
		}
	}
	return fields, nil
}
