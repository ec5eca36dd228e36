package format

import (
	"hash/maphash"
	"math/bits"
)

// Dictionary has each different one of some values once, in the order in which they first came.
type Dictionary struct {
	Bytes   []byte
	Lengths []int32
	// Places has, for each value, which entry it is.
	Places []int32
}

// NewDictionary returns nil if more than a share of the values are different. They lie one after another in all,
// and have the given lengths, or all the same if that is nil.
func NewDictionary(all []byte, lengths []int32, count int, share float64) *Dictionary {
	// Values of which the first so many are nearly all different are not tried further.
	const sample, nearlyAll = 10_000, 9_500
	if count == 0 {
		return nil
	}
	d := &Dictionary{Places: make([]int32, 0, min(count, sample))}
	table, seed, length := entryTable{slots: make([]entrySlot, 64)}, maphash.MakeSeed(), int32(len(all)/count)
	for i := range count {
		if lengths != nil {
			length = lengths[i]
		}
		if float64(len(d.Lengths)) > share*float64(count) || i == sample && len(d.Lengths) > nearlyAll {
			return nil
		} else if i == sample {
			d.Places = append(make([]int32, 0, count), d.Places...)
		}
		d.Places, all = append(d.Places, table.place(d, all[:length], uint32(maphash.Bytes(seed, all[:length])))), all[length:]
	}
	return d
}

// entryTable is a hash table that holds no pointers, and no copies of its keys.
type entryTable struct {
	slots  []entrySlot
	starts []int // of the entries
}

type entrySlot struct {
	hash  uint32
	entry int32 // counted from 1
}

func (t *entryTable) place(d *Dictionary, text []byte, hash uint32) int32 {
	mask := uint32(len(t.slots) - 1)
	i := hash & mask
	for ; t.slots[i].entry != 0; i = (i + 1) & mask {
		if place := t.slots[i].entry - 1; t.slots[i].hash == hash && string(d.Bytes[t.starts[place]:][:d.Lengths[place]]) == string(text) {
			return place
		}
	}
	t.starts, d.Bytes, d.Lengths = append(t.starts, len(d.Bytes)), append(d.Bytes, text...), append(d.Lengths, int32(len(text)))
	if t.slots[i] = (entrySlot{hash, int32(len(d.Lengths))}); 2*len(d.Lengths) > len(t.slots) {
		t.grow()
	}
	return int32(len(d.Lengths) - 1)
}

func (t *entryTable) grow() {
	old := t.slots
	t.slots = make([]entrySlot, 2<<bits.Len(uint(len(old))))
	mask := uint32(len(t.slots) - 1)
	for _, slot := range old {
		if slot.entry != 0 {
			i := slot.hash & mask
			for t.slots[i].entry != 0 {
				i = (i + 1) & mask
			}
			t.slots[i] = slot
		}
	}
}
