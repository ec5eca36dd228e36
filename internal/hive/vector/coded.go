package vector

import (
	"slices"

	"github.com/gulisql/gulisql/internal/hive/types"
)

// Dictionary is the few short strings that many rows share. Nobody changes it, so any number of vectors may use it.
type Dictionary struct {
	// Entries ends in a NULL.
	Entries *Vector
	longest int
}

// The limits of a dictionary. Past them it saves less than it costs.
const (
	MostEntries  = 512
	longestEntry = 256
)

// NewDictionary returns nil if the texts are too many or too long. It keeps them.
func NewDictionary(t types.Type, texts []string) *Dictionary {
	if len(texts) >= MostEntries {
		return nil
	}
	d := &Dictionary{Entries: New(t)}
	for _, text := range texts {
		d.Entries.AddText(text)
		d.longest = max(d.longest, len(text))
	}
	if d.Entries.AddNull(); d.longest > longestEntry {
		return nil
	}
	return d
}

// Decode gives a coded vector its Texts, and leaves any other as it is.
func (v *Vector) Decode() {
	if v.Dictionary == nil {
		return
	}
	texts, entries := slices.Grow(v.Texts, len(v.Codes))[:len(v.Codes)], v.Dictionary.Entries.Texts
	for row, code := range v.Codes {
		texts[row] = entries[code]
	}
	v.Texts, v.Codes, v.Dictionary = texts, v.Codes[:0], nil
}
