package text

import (
	"errors"
	"fmt"
	"strings"

	"github.com/gulisql/gulisql/internal/hive/jsonpath"
	"github.com/gulisql/gulisql/internal/hive/vector"
)

const deepestJSON = 10000

// jsonTree parses one line after another, and builds no value. It takes the JSON of OpenX's SerDe: single quotes,
// words without quotes, = and => for a colon, a semicolon for a comma, and a comma too many.
type jsonTree struct {
	// standard refuses all those, and allows a key twice.
	standard  bool
	lowerKeys bool

	line   string
	nodes  []jsonNode // each before its members
	hashes []uint32   // of the keys of the open objects
	err    error

	// known has the keys of earlier lines, each in a slot that follows from the places of it and its parents.
	known  [256]knownKey
	lastID int
}

// jsonNode is a value, with its key if it has one.
type jsonNode struct {
	keyID               int // if not 0, that of a knownKey
	key, raw            span
	next                int32 // the node after its members
	kind                jsonKind
	keyEscapes, escapes bool
	digits              bool // if set, a word has nothing else
}

// span is some bytes of the line.
type span struct{ start, end int32 }

type jsonKind uint8

const (
	jsonNull jsonKind = iota
	jsonWord
	jsonString
	jsonArray
	jsonObject
)

// failed is returned for a place in the line. It is past the end of each.
const failed = 1 << 30

var errNotStandard = errors.New("it is not standard JSON")

// parse reads the value that begins a line, which becomes node 0.
func (t *jsonTree) parse(line string) error {
	if len(line) >= failed {
		return errLongLine
	}
	t.line, t.nodes, t.hashes, t.err = line, append(t.nodes[:0], jsonNode{}), t.hashes[:0], nil
	t.value(t.skipBlanks(0), 0, 0)
	return t.err
}

func (t *jsonTree) fail(err error) int {
	if t.err == nil {
		t.err = err
	}
	return failed
}

func (t *jsonTree) expected(what string, i int) int {
	if i >= len(t.line) {
		return t.fail(fmt.Errorf("expected %s, but the line ends", what))
	}
	return t.fail(fmt.Errorf("expected %s, found %s", what, excerpt(t.line[i:])))
}

// liberty notes what the standard does not allow.
func (t *jsonTree) liberty() {
	if t.standard {
		t.fail(errNotStandard)
	}
}

func (t *jsonTree) at(i int) byte {
	if uint(i) < uint(len(t.line)) {
		return t.line[i]
	}
	return 0
}

func isBlank(r rune) bool { return r <= ' ' }

func (t *jsonTree) skipBlanks(i int) int {
	for ; i < len(t.line) && t.line[i] <= ' '; i++ {
		if c := t.line[i]; t.standard && c != ' ' && c != '\t' && c != '\r' && c != '\n' {
			t.err = errNotStandard
		}
	}
	return i
}

// value fills the last node, and adds its members.
func (t *jsonTree) value(start, depth int, slot uint8) (end int) {
	self := len(t.nodes) - 1
	var kind jsonKind
	var escapes bool
	switch c := t.at(start); {
	case depth > deepestJSON:
		return t.fail(fmt.Errorf("it nests deeper than the limit of %d levels", deepestJSON))
	case c == '"' || c == '\'':
		kind, end = jsonString, jsonpath.SkipPlain(t.line, start+1)+1
		if c != '"' || t.at(end-1) != '"' {
			end, escapes = t.quoted(start)
		}
	case c == '{':
		kind, end = jsonObject, t.object(start, depth, slot)
	case c == '[':
		kind, end = jsonArray, t.array(start, depth, slot)
	default:
		kind, end = t.wordValue(start)
	}
	n := &t.nodes[self]
	n.kind, n.escapes, n.raw, n.next = kind, escapes, span{int32(start), int32(end)}, int32(len(t.nodes))
	return end
}

// open passes over a bracket.
func (t *jsonTree) open(i, depth int) int {
	if depth == deepestJSON {
		t.liberty()
	}
	return t.skipBlanks(i + 1)
}

// separator passes over what follows a member, up to the next one or the closer.
func (t *jsonTree) separator(i int, closer byte) int {
	i = t.skipBlanks(i)
	c := t.at(i)
	if c == closer {
		return i
	}
	if c != ',' && c != ';' {
		return t.expected("a comma or "+string(closer), i)
	}
	if i = t.skipBlanks(i + 1); c == ';' || t.at(i) == closer {
		t.liberty()
	}
	return i
}

func (t *jsonTree) array(i, depth int, slot uint8) int {
	for i = t.open(i, depth); t.err == nil && t.at(i) != ']'; {
		if t.nodes = append(t.nodes, jsonNode{}); t.at(i) == ',' {
			t.nodes[len(t.nodes)-1].next = int32(len(t.nodes))
			t.liberty()
			i = t.skipBlanks(i + 1)
		} else {
			i = t.separator(t.value(i, depth+1, slot), ']')
		}
	}
	return i + 1
}

func (t *jsonTree) object(i, depth int, slot uint8) int {
	keys := jsonKeys{first: len(t.nodes), firstHash: len(t.hashes)}
	slot *= 37
	for i = t.open(i, depth); t.err == nil; {
		if keys.index == nil && depth < deepestJSON {
			i, slot = t.usualMembers(i, slot, &keys)
		}
		if t.at(i) == '}' {
			break
		}
		slot++
		known := &t.known[slot]
		if known.Starts(t.line[i:]) {
			t.nodes = append(t.nodes, jsonNode{})
			n := &t.nodes[len(t.nodes)-1]
			n.key, n.keyID = span{int32(i + 1), int32(i + known.Size - 2)}, known.id
			i += known.Size
		} else {
			i = t.newKey(i, known)
		}
		if !t.standard && t.err == nil {
			t.checkLastKey(&keys, known)
		}
		if t.at(i) <= ' ' {
			i = t.skipBlanks(i)
		}
		if i = t.value(i, depth+1, slot); t.at(i) == ',' && t.at(i+1) == '"' {
			i++
		} else {
			i = t.separator(i, '}')
		}
	}
	t.hashes = t.hashes[:keys.firstHash]
	return i + 1
}

// usualMembers is a quick way through members that have a known key, and a plain string or digits for a value.
// It stops before any other, or at the closing brace.
func (t *jsonTree) usualMembers(i int, slot uint8, keys *jsonKeys) (int, uint8) {
	const opening = 16
	line := t.line
	for {
		known := &t.known[slot+1]
		start := i + known.Size
		if known.Size == 0 || start+2 >= len(line) || !t.standard && keys.mayHave(known.hash) {
			return i, slot
		}
		if known.Size > opening || i+opening > len(line) {
			if !known.Starts(line[i:]) {
				return i, slot
			}
		} else if !known.Opens((*[opening]byte)(vector.Bytes(line[i : i+opening]))) {
			return i, slot
		}
		if line[start] == ' ' {
			start++
		}
		kind, end := jsonString, start+1
		if c := line[start]; c == '"' {
			if end = jsonpath.SkipPlain(line, end) + 1; end > len(line) || line[end-1] != '"' {
				return i, slot
			}
		} else if kind = jsonWord; c-'1' < 9 {
			for end < len(line) && line[end]-'0' <= 9 {
				end++
			}
		} else if c != '0' {
			return i, slot
		}
		next := end
		switch rest := line[end:]; {
		case strings.HasPrefix(rest, `,"`):
			next++
		case strings.HasPrefix(rest, `, "`):
			next += 2
		case !strings.HasPrefix(rest, "}"):
			return i, slot
		}
		t.nodes = append(t.nodes, jsonNode{})
		n := &t.nodes[len(t.nodes)-1]
		n.keyID, n.key = known.id, span{int32(i + 1), int32(i + known.Size - 2)}
		n.kind, n.raw, n.next = kind, span{int32(start), int32(end)}, int32(len(t.nodes))
		if n.digits = kind == jsonWord; !t.standard {
			t.note(keys, known.hash)
		}
		if i, slot = next, slot+1; next == end {
			return i, slot
		}
	}
}

var endsWord = func() (ends [256]bool) {
	for c := range ends {
		ends[c] = c < ' ' || strings.IndexByte(`,:]}/\"[{;=#`, byte(c)) >= 0
	}
	return ends
}()

// word passes over a value or key without quotes. It may have spaces inside.
func (t *jsonTree) word(start int) int {
	line, i := t.line, start
	for i < len(line) && !endsWord[line[i]] {
		i++
	}
	if i == start || i >= len(line) {
		return t.expected("a value", start)
	}
	for line[i-1] == ' ' {
		i--
	}
	return i
}

func (t *jsonTree) wordValue(start int) (_ jsonKind, end int) {
	for end = start; t.at(end)-'0' <= 9; {
		end++
	}
	if c := t.at(end); (c == ',' || c == '}') && end > start && (end == start+1 || t.at(start) != '0') {
		return jsonWord, end
	}
	if end = t.word(start); end == failed {
		return jsonNull, end
	}
	word := t.line[start:end]
	switch {
	case word == "null", !t.standard && len(word) == len("null") && word[0] > '9' && strings.EqualFold(word, "null"):
		return jsonNull, end
	case t.standard && !isJSONNumber(word) && word != "true" && word != "false":
		t.liberty()
	}
	return jsonWord, end
}

func isJSONNumber(word string) bool {
	digits := func(i int) int {
		start := i
		for i < len(word) && word[i]-'0' <= 9 {
			i++
		}
		if i == start {
			return failed
		}
		return i
	}
	word = strings.TrimPrefix(word, "-")
	i := digits(0)
	if i > 1 && strings.HasPrefix(word, "0") {
		return false
	}
	if i < len(word) && word[i] == '.' {
		i = digits(i + 1)
	}
	if i+1 < len(word) && word[i]|0x20 == 'e' {
		if word[i+1] == '+' || word[i+1] == '-' {
			i++
		}
		i = digits(i + 1)
	}
	return i == len(word)
}

// quoted passes over a string, and reports whether it has escapes.
func (t *jsonTree) quoted(start int) (end int, escapes bool) {
	quote := t.line[start]
	if quote != '"' {
		t.liberty()
	}
	for i := start + 1; i < len(t.line); {
		if quote == '"' {
			i = min(jsonpath.SkipPlain(t.line, i), len(t.line)-1)
		}
		c := t.line[i]
		switch i++; {
		case c == quote:
			return i, escapes
		case c == '\\':
			i, escapes = t.escape(i), true
		case c < ' ':
			t.liberty()
		}
	}
	return t.fail(errors.New("a string has no closing quote")), false
}

// escape passes over what follows a backslash.
func (t *jsonTree) escape(i int) int {
	_, size := readEscape(t.line[i:])
	if size == 0 {
		return t.expected("an escape after the backslash", i)
	}
	if t.line[i] == '\'' {
		t.liberty()
	}
	return i + size
}
