package jsonpath

import (
	"bytes"
	"slices"
	"strings"

	"github.com/go-faster/jx"

	"github.com/gulisql/gulisql/internal/hive/vector"
)

// Picker finds several paths in one pass over a text, and decodes only what they lead to. It belongs to one goroutine.
type Picker struct {
	paths   []Path
	root    node
	found   []finding
	decoder jx.Decoder
	inner   jx.Decoder
	keys    [][]byte
}

// node is a place in a text that plain keys lead to.
type node struct {
	key      string
	children []*node
	below    []int // the paths that pass through it, or end at it
	stops    bool  // one of them needs the whole value here
}

// finding is the value up to which a path was followed, as its text, and the number of keys that led there.
type finding struct {
	raw  []byte
	keys int
}

// NewPicker prepares to find the paths.
func NewPicker(paths ...Path) *Picker {
	p := &Picker{paths: paths, found: make([]finding, len(paths))}
	for i, path := range paths {
		if path == nil {
			continue
		}
		at := &p.root
		at.below = append(at.below, i)
		for _, next := range path {
			if next.keyless {
				break
			}
			at = at.child(next.key)
			if at.below = append(at.below, i); next.indexes != nil {
				break
			}
		}
		at.stops = true
	}
	return p
}

func (n *node) child(key string) *node {
	place := slices.IndexFunc(n.children, func(child *node) bool { return child.key == key })
	if place < 0 {
		place, n.children = len(n.children), append(n.children, &node{key: key})
	}
	return n.children[place]
}

// Pick adds each path's value to its vector of strings, or NULL if there is none or the text is malformed.
// What follows the text's first value is ignored. The strings may share the text's memory.
func (p *Picker) Pick(text string, outs []*vector.Vector) {
	if !p.scan(text) && strings.ContainsFunc(text, func(r rune) bool { return r < ' ' || r == '\\' }) {
		p.scan(standardized(text))
	}
	for i, out := range outs {
		p.add(out, p.paths[i], p.found[i])
	}
}

func (p *Picker) scan(text string) bool {
	clear(p.found)
	p.decoder.ResetBytes(vector.Bytes(text))
	if p.visit(&p.decoder, &p.root, 0) != nil {
		clear(p.found)
		return false
	}
	return true
}

func (p *Picker) visit(d *jx.Decoder, at *node, keys int) error {
	descends := d.Next() == jx.Object && at.children != nil
	var here finding // of a repeated key, the last counts
	if at.stops || !descends {
		raw, err := d.Raw()
		if err != nil {
			return err
		}
		if here = (finding{raw, keys}); descends {
			d = jx.DecodeBytes(raw)
		}
	}
	for _, path := range at.below {
		p.found[path] = here
	}
	if !descends {
		return nil
	}
	return d.ObjBytes(func(d *jx.Decoder, key []byte) error {
		for _, child := range at.children {
			if child.key == string(key) {
				return p.visit(d, child, keys+1)
			}
		}
		return d.Skip()
	})
}

func (p *Picker) add(out *vector.Vector, path Path, f finding) {
	if f.raw == nil {
		out.AddNull()
		return
	} else if f.keys > 0 && f.keys == len(path) && path[f.keys-1].indexes == nil && p.addAsWritten(out, f.raw) {
		return
	}
	p.inner.ResetBytes(f.raw)
	v, _ := decode(&p.inner) // the scan has checked it
	if f.keys == 0 {
		v = path.inDocument(v)
	} else {
		v = path[f.keys:].follow(indexed(v, path[f.keys-1].indexes))
	}
	if text, isText := v.(string); isText {
		out.AddText(text)
	} else if v != nil {
		out.AddBytes(appendJSON(out.Buffer(), v))
	} else {
		out.AddNull()
	}
}

// addAsWritten adds a value that Hive would write just as the text has it, and reports whether this is one.
func (p *Picker) addAsWritten(out *vector.Vector, raw []byte) bool {
	switch {
	case raw[0] == 'n' || bytes.IndexByte(raw, '\\') >= 0:
		return false
	case raw[0] == '"':
		raw = raw[1 : len(raw)-1]
	case !p.isCompact(raw):
		return false
	}
	out.AddText(vector.View(raw))
	return true
}

// isCompact reports whether a well-formed value without escapes has no space, no fraction and no repeated key.
func (p *Picker) isCompact(raw []byte) bool {
	const mostKeys = 64 // in the open objects
	p.keys = p.keys[:0] // with nil where an object starts
	for i := 0; i < len(raw); i++ {
		switch c := raw[i]; {
		case c <= ' ', c == '.', (c == 'e' || c == 'E') && raw[i-1] <= '9':
			return false
		case c == '{':
			p.keys = append(p.keys, nil)
		case c == '}':
			for p.keys[len(p.keys)-1] != nil {
				p.keys = p.keys[:len(p.keys)-1]
			}
			p.keys = p.keys[:len(p.keys)-1]
		case c == '"':
			text := raw[i : i+2+bytes.IndexByte(raw[i+1:], '"')]
			if i += len(text) - 1; raw[i+1] != ':' {
				continue
			}
			for k := len(p.keys) - 1; p.keys[k] != nil; k-- {
				if len(p.keys) > mostKeys || bytes.Equal(p.keys[k], text) {
					return false
				}
			}
			p.keys = append(p.keys, text)
		}
	}
	return true
}

// Kernel gives the paths' values in its first argument: one as a string, or several as the fields of a struct.
func Kernel(paths ...Path) vector.Kernel {
	return func(rows int, args []*vector.Vector, out *vector.Vector) error {
		picker, outs := NewPicker(paths...), out.Members
		if outs == nil {
			outs = []*vector.Vector{out}
		}
		for _, text := range args[0].Texts[:rows] {
			if picker.Pick(text, outs); out.Members != nil {
				out.AddMembers()
			}
		}
		return nil
	}
}
