package format

import (
	"bytes"
	"encoding/binary"
	"hash/maphash"
	"math/bits"
	"slices"
)

// Dictionary has each different one of some values once, in the order in which they first came.
type Dictionary struct {
	Bytes   []byte
	Lengths []int32
	// Places has, for each value, which entry it is.
	Places []int32

	table entryTable
}

// Fill reports false if more than a share of the values are different. They lie one after another in all,
// and have the given lengths, or all the same if that is nil. It uses the memory of the last call again.
func (d *Dictionary) Fill(all []byte, lengths []int32, count int, share float64) bool {
	// Values of which the first so many are nearly all different are not tried further.
	const sample, nearlyAll = 4000, 3920
	if count == 0 {
		return false
	}
	d.Bytes, d.Lengths, d.Places = d.Bytes[:0], d.Lengths[:0], slices.Grow(d.Places[:0], count)
	d.table.slots = append(d.table.slots[:0], make([]entrySlot, 64)...)
	seed, length := maphash.MakeSeed(), int32(len(all)/count)
	most, exact := int(share*float64(count)), lengths == nil && (length == 4 || length == 8)
	window := max(sample, count/64)
	windowEnd, before, inLast := window, 0, count // that is, the first has none to compare with
	for i := range count {
		if len(d.Lengths) > most || i == sample && len(d.Lengths) > nearlyAll {
			return false
		}
		if i == windowEnd {
			// If the new entries hardly get fewer, as among ids that repeat only near each other, as many will follow.
			added := len(d.Lengths) - before
			if added*100 >= inLast*85 && added*(count/window) > 2*most {
				return false
			}
			windowEnd, before, inLast = i+window, len(d.Lengths), added
		}
		if lengths != nil {
			length = lengths[i]
		}
		var key uint64
		switch {
		case !exact:
			key = maphash.Bytes(seed, all[:length])
		case length == 4:
			key = uint64(binary.LittleEndian.Uint32(all))
		default:
			key = binary.LittleEndian.Uint64(all)
		}
		d.Places, all = append(d.Places, d.table.place(d, all[:length], key, exact)), all[length:]
	}
	return true
}

// entryTable is a hash table that holds no pointers, and no copies of its strings.
type entryTable struct{ slots, old []entrySlot }

type entrySlot struct {
	key   uint64 // a number itself, or a hash
	entry int32  // counted from 1
	start uint32 // of its bytes
}

func (t *entryTable) first(key uint64) int {
	const goldenRatio = 0x9e3779b97f4a7c15
	slot, _ := bits.Mul64((key^key>>32)*goldenRatio, uint64(len(t.slots)))
	return int(slot)
}

func (t *entryTable) place(d *Dictionary, text []byte, key uint64, exact bool) int32 {
	i := t.first(key)
	for ; t.slots[i].entry != 0; i = (i + 1) & (len(t.slots) - 1) {
		slot := t.slots[i]
		if slot.key == key && (exact || bytes.Equal(d.Bytes[slot.start:][:d.Lengths[slot.entry-1]], text)) {
			return slot.entry - 1
		}
	}
	t.slots[i] = entrySlot{key, int32(len(d.Lengths) + 1), uint32(len(d.Bytes))}
	d.Bytes, d.Lengths = append(WithRoom(d.Bytes, len(text)), text...), append(d.Lengths, int32(len(text)))
	if 2*len(d.Lengths) > len(t.slots) {
		t.grow()
	}
	return int32(len(d.Lengths) - 1)
}

func (t *entryTable) grow() {
	t.old = append(t.old[:0], t.slots...)
	t.slots = append(t.slots[:0], make([]entrySlot, 4*len(t.old))...)
	for _, slot := range t.old {
		if slot.entry != 0 {
			i := t.first(slot.key)
			for t.slots[i].entry != 0 {
				i = (i + 1) & (len(t.slots) - 1)
			}
			t.slots[i] = slot
		}
	}
}
