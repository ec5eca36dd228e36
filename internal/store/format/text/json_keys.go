package text

import (
	"fmt"
	"slices"
	"strings"

	"github.com/gulisql/gulisql/internal/hive/jsonpath"
)

// Most objects have the keys of the one before, in its order. So what is learnt of a key is kept for the next line.

// knownKey has an id that no other key has had.
type knownKey struct {
	jsonpath.WrittenKey
	id   int
	hash uint32
}

// newKey adds a node for a key, and passes over that and its colon.
func (t *jsonTree) newKey(start int, known *knownKey) (end int) {
	var n jsonNode
	if c := t.at(start); c == '"' || c == '\'' {
		end, n.keyEscapes = t.quoted(start)
		n.key = span{int32(start + 1), int32(end - 1)}
	} else {
		t.liberty()
		end = t.word(start)
		n.key = span{int32(start), int32(end)}
	}
	t.lastID++
	if known.Size = 0; t.err == nil && t.at(start) == '"' && t.at(end) == ':' && !n.keyEscapes {
		known.Set(t.line[start : end+1])
		known.id, n.keyID = t.lastID, t.lastID
	}
	if t.nodes = append(t.nodes, n); !t.standard && t.err == nil {
		known.hash = hashOfKey(t.key(len(t.nodes) - 1))
	}
	return t.colon(end)
}

func (t *jsonTree) colon(i int) int {
	if i = t.skipBlanks(i); t.at(i) == ':' {
		return i + 1
	}
	if t.liberty(); t.at(i) != '=' {
		return t.expected("a colon", i)
	}
	if t.at(i+1) == '>' {
		i++
	}
	return i + 1
}

func hashOfKey(key string) (hash uint32) {
	for i := range len(key) {
		hash = hash*131 + uint32(key[i])
	}
	return hash
}

// jsonKeys finds a key that comes twice in an object: among few by their hashes, and among many by an index.
type jsonKeys struct {
	first, firstHash int
	bits             [4]uint64 // one for each hash
	index            map[string]bool
}

func (k *jsonKeys) mayHave(hash uint32) bool { return k.bits[uint8(hash)/64]>>(hash%64)&1 != 0 }

func (t *jsonTree) note(keys *jsonKeys, hash uint32) {
	t.hashes = append(t.hashes, hash)
	keys.bits[uint8(hash)/64] |= 1 << (hash % 64)
}

func (t *jsonTree) checkLastKey(keys *jsonKeys, known *knownKey) {
	const mostHashes = 128
	last := len(t.nodes) - 1
	if keys.index == nil {
		earlier := t.hashes[keys.firstHash:]
		if t.note(keys, known.hash); len(earlier) < mostHashes && !slices.Contains(earlier, known.hash) {
			return
		}
		keys.index = map[string]bool{}
		for node := keys.first; node < last; node = t.after(node) {
			keys.index[t.key(node)] = true
		}
	}
	key := t.key(last)
	if keys.index[key] {
		const text = "the key %s comes twice; 'case.insensitive'='false' keeps keys of different case apart"
		t.fail(fmt.Errorf(text, excerpt(key)))
	}
	keys.index[key] = true
}

// fieldFinder remembers which fields each key stands for.
type fieldFinder struct {
	*jsonTree
	find    func(writtenKey string) []int
	byPlace [64]foundKey
	byKey   map[string][]int
}

type foundKey struct {
	nextID int // the one after the key's, so that 0 matches none
	fields []int
}

// fields is for the member at a place in its object.
func (f *fieldFinder) fields(member int, place uint) []int {
	found := &f.byPlace[place%uint(len(f.byPlace))]
	if f.nodes[member].keyID+1 != found.nextID {
		f.learn(found, member)
	}
	return found.fields
}

func (f *fieldFinder) learn(found *foundKey, member int) {
	*found = foundKey{fields: f.lookUp(member)}
	if id := f.nodes[member].keyID; id != 0 {
		found.nextID = id + 1
	}
}

func (f *fieldFinder) lookUp(member int) []int {
	const mostKeys, longestKey = 4096, 256
	key := f.writtenKey(member)
	fields, known := f.byKey[key]
	if known {
		return fields
	}
	if fields = f.find(key); len(f.byKey) < mostKeys && len(key) <= longestKey {
		f.byKey[strings.Clone(key)] = fields
	}
	return fields
}
