package etl

import (
	"bytes"
	"encoding/binary"
	"math"
	"slices"
)

var le = binary.LittleEndian

// Definition levels in a list.
const (
	emptyList = iota
	nullItem
	presentItem
)

// A page gathers a column's values as their lines are parsed, while those are in the CPU's cache.
type page struct {
	values            []byte
	numbers           []int32 // places in the dictionary, or the lengths of the values
	repeated, defined []byte  // levels, in a list
	rows, nulls       int
}

func (w *columnWriter) add(v *value) error {
	switch w.typ {
	case stringType:
		w.addString(v.text)
	case listType:
		w.addList(v.text)
	case int32Type:
		w.values = le.AppendUint32(w.values, uint32(v.integer))
		w.integers.add(v.integer)
	case int64Type:
		w.values = le.AppendUint64(w.values, uint64(v.integer))
		w.integers.add(v.integer)
	case doubleType:
		w.addDouble(v.real)
	}
	if w.rows++; len(w.values)+4*len(w.numbers)+len(w.defined) >= pageSize {
		return w.closePage()
	}
	return nil
}

func (w *columnWriter) addString(text []byte) {
	switch w.storage {
	case dictionary:
		place, known := w.stringPlaces[string(text)]
		if !known {
			place = int32(len(w.stringPlaces))
			w.stringPlaces[string(text)], w.entries = place, appendPlain(w.entries, text)
		}
		w.numbers = append(w.numbers, place)
	case neighbours:
		w.numbers, w.values = append(w.numbers, int32(len(text))), append(w.values, text...)
	default:
		w.values = appendPlain(w.values, text)
	}
}

func appendPlain(to, text []byte) []byte {
	return append(le.AppendUint32(to, uint32(len(text))), text...)
}

// addDouble always uses a dictionary: the only doubles are ratings.
func (w *columnWriter) addDouble(f float64) {
	bits := math.Float64bits(f)
	place, known := w.doublePlaces[bits]
	if !known {
		place = int32(len(w.doublePlaces))
		w.doublePlaces[bits], w.entries = place, le.AppendUint64(w.entries, bits)
		w.doubles.add(f)
	}
	w.numbers = append(w.numbers, place)
}

func (w *columnWriter) addList(text []byte) {
	first := len(w.repeated)
	if len(text) == 0 {
		w.addLevel(emptyList)
	} else if w.storage != neighbours || !w.addIDs(text) {
		for more := true; more; {
			var item []byte
			if item, text, more = cut(text, w.separator); w.storage == neighbours && isDamaged(item) {
				w.addLevel(nullItem)
			} else {
				w.addLevel(presentItem)
				w.addString(item)
			}
		}
	}
	w.repeated[first] = 0
}

func (p *page) addLevel(defined byte) {
	p.repeated, p.defined = append(p.repeated, 1), append(p.defined, defined)
	if defined != presentItem {
		p.nulls++
	}
}

const (
	idLength = 11
	mostIDs  = 20 // in a line of the crawls
)

// The lengths and levels of a full list of ids.
var (
	idLengths  = slices.Repeat([]int32{idLength}, mostIDs)
	idRepeated = slices.Repeat([]byte{1}, mostIDs)
	idDefined  = slices.Repeat([]byte{presentItem}, mostIDs)
)

// addIDs adds a list that is as the crawls have them, where no tab needs a search. It leaves any other list alone.
func (p *page) addIDs(text []byte) bool {
	n := (len(text) + 1) / (idLength + 1)
	if n > mostIDs || len(text) != n*(idLength+1)-1 || bytes.Count(text, tab) != n-1 {
		return false
	}
	values := slices.Grow(p.values, n*idLength)[:len(p.values)+n*idLength]
	for to := values[len(p.values):]; ; to, text = to[idLength:], text[idLength+1:] {
		id := (*[idLength]byte)(text)
		if mayBeDamaged(id[:]) {
			return false
		}
		if *(*[idLength]byte)(to) = *id; len(text) == idLength {
			break
		} else if text[idLength] != '\t' {
			return false
		}
	}
	p.values, p.numbers = values, append(p.numbers, idLengths[:n]...)
	p.repeated, p.defined = append(p.repeated, idRepeated[:n]...), append(p.defined, idDefined[:n]...)
	return true
}
