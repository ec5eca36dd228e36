package avro

import (
	"encoding/binary"
	"math/bits"
	"slices"

	"github.com/gulisql/gulisql/internal/hive/vector"
	"github.com/gulisql/gulisql/internal/store/format/wire"
)

// step reads a field of a record into the vector at a place. Its read takes any value, and its form says how to
// take the usual ones more quickly.
type step struct {
	place int
	read  decode

	form form
	// If the field is a union, tagSize is 1, and tag is the byte before a usual value.
	tagSize    int
	tag        byte
	addNumbers func(*vector.Vector, []int64)
	addBytes   func(out *vector.Vector, data []byte, noted []int64)

	// noted has, for each record of a stretch, the eight bytes that start a number, or the place and size of bytes.
	noted []int64
	added int // of those
}

// unused is the place of a field that is passed over.
const unused = -1

type form uint8

const (
	anyForm form = iota
	numberForm
	doubleForm
	bytesForm
)

var forms = map[string]form{
	"int": numberForm, "long": numberForm, "double": doubleForm, "string": bytesForm, "bytes": bytesForm,
}

// expect gives the step the form of a stored type, or of its first choice that has one. It returns that, or nil.
func (s *step) expect(stored *schema) *schema {
	if stored.kind == "union" {
		i := slices.IndexFunc(stored.members, func(choice *schema) bool { return forms[choice.kind] != anyForm })
		if i < 0 || i >= 64 {
			return nil
		}
		stored, s.tagSize, s.tag = stored.members[i], 1, byte(2*i)
	}
	if s.form = forms[stored.kind]; s.form == anyForm {
		return nil
	}
	return stored
}

type steps []step

// mostBytes ends a stretch of records, so that a batch cannot grow far past its size.
const mostBytes = 256 << 10

// read takes one or more records, at most so many, and says how many. It first notes their usual values, in a loop
// that makes no call, and then adds those a column at a time.
func (all steps) read(in *wire.Bytes, out []*vector.Vector, most int) (records int) {
	for i := range all {
		if s := &all[i]; s.place != unused && len(s.noted) < most {
			s.noted = make([]int64, most)
		}
	}
	data, at := *in, 0
	for next := 0; records < most && (at < mostBytes || next > 0); {
		if at, records, next = all.note(data, at, records, next, most); next < 0 {
			break
		}
		s := &all[next]
		var column *vector.Vector
		if *in = data[at:]; s.place != unused {
			column = out[s.place]
			s.flush(column, data, records)
			s.added++
		}
		s.read(in, column)
		if at, next = len(data)-len(*in), next+1; next == len(all) {
			records, next = records+1, 0
		}
	}
	for i := range all {
		if s := &all[i]; s.place != unused {
			s.flush(out[s.place], data, records)
			s.added = 0
		}
	}
	*in = data[at:]
	return records
}

// note goes on from a field of a record, up to an unusual value, whose field it gives. That is -1 at the end.
func (all steps) note(data []byte, at, record, field, most int) (_, _, _ int) {
	for {
		for ; field < len(all); field++ {
			s := &all[field]
			if s.form == anyForm || at+9 > len(data) {
				return at, record, field
			}
			next := data[at : at+9 : at+9]
			word, start := binary.LittleEndian.Uint64(next), at
			if s.tagSize != 0 { // a jump is quicker here than a sum, which the next read would wait for
				if byte(word) != s.tag {
					return at, record, field
				}
				word, start = binary.LittleEndian.Uint64(next[1:]), at+1
			}
			noted := int64(word)
			switch s.form {
			case numberForm:
				stops := ^word & 0x8080808080808080
				if stops == 0 {
					return at, record, field
				}
				at = start + 1 + bits.TrailingZeros64(stops)>>3
			case doubleForm:
				at = start + 8
			default:
				size := int(word & 0xff >> 1)
				if start++; word&0x80 != 0 {
					size, start = size&0x3f|int(word>>8&0xff)<<6, start+1
				}
				if word&1 != 0 || word&0x8080 == 0x8080 || size > len(data)-start {
					return at, record, field
				}
				noted, at = int64(start)<<16|int64(size), start+size
			}
			if record < len(s.noted) {
				s.noted[record] = noted
			}
		}
		if record, field = record+1, 0; record == most || at >= mostBytes {
			return at, record, -1
		}
	}
}
