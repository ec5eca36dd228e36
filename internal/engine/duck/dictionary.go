package duck

/*
#include <stdint.h>

// DuckDB's C interface can slice a vector, but cannot say how many entries the slices share. Only with that
// does DuckDB hash each entry once. This is Vector::Dictionary(idx_t, const SelectionVector &, idx_t).
#if defined(__APPLE__) || defined(_WIN32)
#define SET_DICTIONARY _ZN6duckdb6Vector10DictionaryEyRKNS_15SelectionVectorEy
#else
#define SET_DICTIONARY _ZN6duckdb6Vector10DictionaryEmRKNS_15SelectionVectorEm
#endif

void SET_DICTIONARY(void *vector, uint64_t entries, void *codes, uint64_t rows);

static void setDictionary(void *vector, uint64_t entries, void *codes, uint64_t rows) {
	SET_DICTIONARY(vector, entries, codes, rows);
}
*/
import "C"

import (
	"encoding/binary"
	"sync"
	"sync/atomic"
	"unsafe"

	"github.com/duckdb/duckdb-go/v2/mapping"

	"github.com/gulisql/gulisql/internal/hive/types"
	"github.com/gulisql/gulisql/internal/hive/vector"
)

// A string costs DuckDB more to hash than it costs us to read. So a column of few different strings goes to it
// as a dictionary, as it would come from Parquet.

// sourceColumn stores the batches of one column of a scan.
type sourceColumn struct {
	varied atomic.Bool // a batch had too many different strings
	fields []sourceColumn
}

func (c *sourceColumn) init(t types.Type) {
	if t.Kind == types.KindStruct {
		c.fields = make([]sourceColumn, len(t.Members))
		for i, member := range t.Members {
			c.fields[i].init(member)
		}
	}
}

func (c *sourceColumn) store(to mapping.Vector, from *vector.Vector) {
	const leastRows = vector.BatchRows / 4
	switch {
	case from.Dictionary != nil && from.Len() >= 2*from.Dictionary.Entries.Len():
		storeCoded(to, from.Dictionary.Entries, from.Codes)
	case c.fields != nil && !vector.HasNull(from.Nulls):
		storeNulls(to, from.Nulls)
		for i, member := range from.Members {
			c.fields[i].store(mapping.StructVectorGetChild(to, mapping.IdxT(i)), member)
		}
	case len(from.Texts) >= leastRows && !c.varied.Load():
		if !storeIfRepeated(to, from) {
			c.varied.Store(true)
			store(to, from)
		}
	default:
		from.Decode()
		store(to, from)
	}
}

func storeCoded(to mapping.Vector, entries *vector.Vector, codes []uint32) {
	store(to, entries)
	selection := mapping.CreateSelectionVector(mapping.IdxT(len(codes)))
	defer mapping.DestroySelectionVector(&selection)
	copy(unsafe.Slice((*uint32)(unsafe.Pointer(mapping.SelectionVectorGetDataPtr(selection))), len(codes)), codes)
	C.setDictionary(to.Ptr, C.uint64_t(entries.Len()), selection.Ptr, C.uint64_t(len(codes)))
}

// coder finds the different strings of a batch.
type coder struct {
	slots   [1 << slotBits]uint16 // the codes of the entries, which start at 1
	keys    [vector.MostEntries]textKey
	codes   [vector.BatchRows]uint32
	entries vector.Vector // the first is NULL
}

const slotBits = 12

// textKey tells all strings of up to 16 bytes apart.
type textKey struct {
	head, tail uint64
	length     int
}

var coders = sync.Pool{New: func() any { return new(coder) }}

func storeIfRepeated(to mapping.Vector, from *vector.Vector) bool {
	c := coders.Get().(*coder)
	defer coders.Put(c)
	defer c.entries.Reset()
	if !c.encode(from) {
		return false
	}
	storeCoded(to, &c.entries, c.codes[:from.Len()])
	return true
}

// encode reports whether the strings are few and short.
func (c *coder) encode(from *vector.Vector) bool {
	const longest, keyBytes = 64, 16
	const goldenRatio, otherOdd = 0x9e3779b97f4a7c15, 0xc2b2ae3d27d4eb4f
	clear(c.slots[:])
	c.entries.T = from.T
	c.entries.AddNull()
	codes := c.codes[:len(from.Texts)]
	for row, text := range from.Texts {
		key, bytes := textKey{length: len(text)}, vector.Bytes(text)
		switch n := len(bytes); {
		case n > longest:
			return false
		case n >= 8:
			key.head, key.tail = binary.LittleEndian.Uint64(bytes), binary.LittleEndian.Uint64(bytes[n-8:])
		case n >= 4:
			key.head, key.tail = uint64(binary.LittleEndian.Uint32(bytes)), uint64(binary.LittleEndian.Uint32(bytes[n-4:]))
		case n > 0:
			key.head = uint64(bytes[0]) | uint64(bytes[n/2])<<8 | uint64(bytes[n-1])<<16
		case from.Nulls[row]:
			codes[row] = 0
			continue
		}
		slot := (key.head*goldenRatio + key.tail*otherOdd) >> (64 - slotBits)
		for tries := 0; ; tries++ {
			code := c.slots[slot%uint64(len(c.slots))]
			if code == 0 {
				if code = uint16(c.entries.Len()); code == vector.MostEntries {
					return false
				}
				c.slots[slot%uint64(len(c.slots))], c.keys[code] = code, key
				c.entries.AddText(text)
			} else if c.keys[code%vector.MostEntries] != key || len(text) > keyBytes && c.entries.Texts[code] != text {
				const mostTries = 8 // as for strings that differ only in their middle
				if slot++; tries == mostTries {
					return false
				}
				continue
			}
			codes[row] = uint32(code)
			break
		}
	}
	return true
}
