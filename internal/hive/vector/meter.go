package vector

import (
	"errors"
	"math"

	"github.com/gulisql/gulisql/internal/hive/types"
)

// BatchBytes is the Size at which a source ends a batch, however few its rows.
const BatchBytes = 1 << 20

// elementBytes is about what an element of an array or a map takes, apart from its text.
const elementBytes = 32

// Size is about the bytes of the vector's strings and elements. Unlike its other cells, they can be any number.
func (v *Vector) Size() (bytes int) {
	for _, text := range v.Texts {
		bytes += len(text)
	}
	if v.Dictionary != nil {
		bytes += len(v.Codes) * v.Dictionary.longest
	}
	if v.Form() == RangeForm {
		bytes += elementBytes * v.Members[0].Len()
	}
	for _, member := range v.Members {
		bytes += member.Size()
	}
	return bytes
}

// Size is that of all its vectors.
func (b *Batch) Size() (bytes int) {
	for _, column := range b.Columns {
		if column != nil {
			bytes += column.Size()
		}
	}
	return bytes
}

// RowsWithin is how many rows like the batch's make a batch of about that Size.
func (b *Batch) RowsWithin(bytes int) int {
	return min(max(bytes*b.Rows/(b.Size()+1), 1), BatchRows)
}

// IsFull reports whether a source has added enough rows. It counts bytes only for a batch of Splits or Pull.
func (b *Batch) IsFull() bool {
	return b.Rows == BatchRows || b.meter != nil && b.meter.used >= BatchBytes
}

// newMeteredBatch has vectors for the wanted columns, or for all if that is nil.
func newMeteredBatch(columns []types.Column, wanted []bool) *Batch {
	b := &Batch{Columns: make([]*Vector, len(columns)), meter: &meter{Budget: Budget{Most: math.MaxInt}}}
	for i, column := range columns {
		if wanted == nil || wanted[i] {
			b.Columns[i] = New(column.Type)
			b.Columns[i].countOn(b.meter)
		}
	}
	return b
}

// ErrTooLarge says that a kernel's results would pass their Budget.
var ErrTooLarge = errors.New("the results are too large")

// Budget bounds the Size of the results of one call of a kernel.
type Budget struct {
	Most int
	// Take, if set, is asked for each further megabyte or more, and may refuse.
	Take func(bytes int) bool
}

// Run calls a kernel, and stops it wherever it passes the budget.
func (b Budget) Run(kernel Kernel, rows int, args []*Vector, out *Vector) (err error) {
	m := &meter{Budget: b}
	out.countOn(m)
	defer func() {
		if out.countOn(nil); m.passed {
			_, err = recover(), ErrTooLarge
		}
	}()
	return kernel(rows, args, out)
}

// meter counts the Size that is added to some vectors.
type meter struct {
	Budget
	used, taken int
	passed      bool
	_           [24]byte // fills a cache line, since threads write to meters that were made one after another
}

func (v *Vector) countOn(m *meter) {
	v.meter = m
	for _, member := range v.Members {
		member.countOn(m)
	}
}

func (v *Vector) count(bytes int) {
	if m := v.meter; m != nil {
		if m.used += bytes; m.used > m.taken {
			m.take(m.used)
		}
	}
}

func (m *meter) take(total int) {
	const installment = 1 << 20
	asks := m.Take != nil && total > installment // an ordinary batch does not
	if total > m.Most || asks && !m.Take(total+installment-m.taken) {
		m.passed = true
		panic(ErrTooLarge)
	}
	m.taken = min(total+installment, m.Most)
}

// Expect stops a kernel whose budget has no room for that many more bytes. It comes before a value is built that
// can be far larger than the arguments.
func (v *Vector) Expect(bytes int) {
	if m := v.meter; m != nil && m.used+bytes > m.taken {
		m.take(m.used + bytes)
	}
}

// ExpectElements is Expect for an array or a map.
func (v *Vector) ExpectElements(count int) { v.Expect(elementBytes * count) }

// Room is the most bytes that Expect could allow.
func (v *Vector) Room() int {
	if v.meter == nil {
		return math.MaxInt
	}
	return v.meter.Most - v.meter.used
}

// RoomForElements is Room for an array or a map.
func (v *Vector) RoomForElements() int { return v.Room() / elementBytes }
